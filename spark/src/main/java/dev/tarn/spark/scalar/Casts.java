package dev.tarn.spark.scalar;

import dev.tarn.engine.CastSql;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Doris's casts. Spark's own serve where they agree with {@link Conversions} on every value, and that does the rest. */
final class Casts {
    private final Executors executors;

    Casts(Executors executors) {
        this.executors = executors;
    }

    /** A number that is text on Spark. */
    static boolean isWide(DataType type) {
        return type.is(Kind.LARGEINT) || type.is(Kind.DECIMAL256);
    }

    String cast(String sql, DataType from, DataType to) {
        if (from.equals(to) || (from.isText() && to.isText())) {
            return sql;
        }
        if (from.is(Kind.NULL)) {
            return Literals.of(null, to);
        }
        if (from.is(Kind.ARRAY) && to.is(Kind.ARRAY)) {
            return "transform(" + sql + ", part -> " + cast("part", from.child(0), to.child(0)) + ")";
        }
        String own = isWide(from) || isWide(to) ? null : bySpark(sql, from, to);
        return own == null ? executors.standIn("cast", List.of(from), to, List.of(sql)) : own;
    }

    private static @Nullable String bySpark(String sql, DataType from, DataType to) {
        if (from.is(Kind.BOOLEAN)) {
            return bySparkIf(
                    to.isNumeric() || to.isText(), SparkSql.typed(sql, DataType.TINYINT), DataType.TINYINT, to);
        }
        if (from.isNumeric() && to.is(Kind.BOOLEAN)) {
            return "(" + sql + " <> 0)";
        }
        if (from.isNumeric() && to.isFloating()) {
            return SparkSql.typed(SparkSql.typed(sql, DataType.DOUBLE), to);
        }
        if (from.isFloating()) {
            // Spark takes 2^63 for the greatest BIGINT.
            String bounded = "CASE WHEN %1$s < 9223372036854775808D THEN CAST(%1$s AS DOUBLE) END".formatted(sql);
            return bySparkIf(to.isInteger(), bounded, from, to);
        }
        boolean agrees = (from.isNumeric() && (to.isNumeric() || to.isText()))
                || (from.is(Kind.DATE) && to.isText())
                || (from.isText() && to.is(Kind.VARBINARY))
                || (from.isMoment() && to.isMoment() && from.isDate() == to.isDate() && !CastSql.canFail(from, to));
        return bySparkIf(agrees, sql, from, to);
    }

    private static @Nullable String bySparkIf(boolean agrees, String sql, DataType from, DataType to) {
        if (!agrees) {
            return null;
        }
        return CastSql.canFail(from, to)
                ? "try_cast(" + sql + " AS " + SparkSql.type(to) + ")"
                : SparkSql.typed(sql, to);
    }
}
