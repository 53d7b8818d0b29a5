package dev.tarn.spark.sql;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.spark.connect.Requirement;

/** What an expression needs from the query around it. */
public interface Surroundings {
    String column(Symbol symbol);

    /** With its operands. */
    String subquery(Scalar.Subquery subquery);

    void require(Requirement requirement);
}
