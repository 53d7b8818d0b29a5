package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;

/** Calls that the binder expands itself, because their arguments are not values. Their entries only describe them. */
final class SpecialForms {
    private SpecialForms() {}

    static void define(Entries table) {
        table.add(
                        "array_map(f lambda, arrays array...) array",
                        "The lambda's result for each place in the arrays, as in `array_map((x, y) -> x + y, a, b)`.")
                .bind(SpecialForms::misplaced);
        table.add(
                        "array_first(f lambda, arrays array...) element",
                        "The first element of the first array for which the lambda is true.")
                .bind(SpecialForms::misplaced);
        table.add("array_last(f lambda, arrays array...) element", "The last such element.")
                .bind(SpecialForms::misplaced);
        table.add(
                        "grouping grouping_id(keys any...) bigint",
                        "A bit for each GROUP BY item, the last one lowest: 1 where the row's grouping set leaves it out.")
                .bind(SpecialForms::misplaced);
    }

    private static Scalar misplaced(CallSite call) {
        throw new TarnException(ErrorCode.INVALID_STATEMENT, call.name() + " cannot stand here", "Use it in a query.");
    }
}
