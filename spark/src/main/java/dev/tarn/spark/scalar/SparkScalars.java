package dev.tarn.spark.scalar;

import dev.tarn.query.function.CallContext;
import dev.tarn.query.plan.Scalar;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.spark.sql.Surroundings;
import dev.tarn.types.DataType;

/** Prints expressions, each in a form that is safe beside any operator and has its type's form in Spark. */
public final class SparkScalars {
    private final Surroundings around;

    public SparkScalars(CallContext call, Surroundings around) {
        this.around = around;
    }

    public String render(Scalar value) {
        if (value instanceof Scalar.Reference reference) {
            return around.column(reference.symbol());
        }
        if (value instanceof Scalar.Subquery subquery) {
            return around.subquery(subquery);
        }
        throw SparkSql.unsupported("An expression");
    }

    /** Doris's cast. */
    public String cast(String sql, DataType from, DataType to) {
        if (from.equals(to)) {
            return sql;
        }
        throw SparkSql.unsupported("A cast from " + from + " to " + to);
    }
}
