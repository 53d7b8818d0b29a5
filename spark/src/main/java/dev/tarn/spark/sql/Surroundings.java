package dev.tarn.spark.sql;

import dev.tarn.spark.connect.Requirement;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;

/** What an expression needs from the query around it. */
public interface Surroundings {
    String column(Symbol symbol);

    /** With its operands. */
    String subquery(Scalar.Subquery subquery);

    void require(Requirement requirement);
}
