package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Call;
import dev.tarn.query.plan.Scalar.Traits;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;

final class ConditionFunctions {
    private ConditionFunctions() {}

    static void define(Entries table) {
        table.add(
                        "if(test boolean, then common, otherwise common) then",
                        "`then` where the test is true, and else `otherwise`.")
                .bind(call -> call.functions().scalar("case", call.arguments()));
        table.add("coalesce(values common...) values", "The first value that is not NULL.")
                .bind(ConditionFunctions::firstPresent);
        table.add("ifnull nvl(value common, otherwise common) value", "The value, or `otherwise` where it is NULL.")
                .bind(ConditionFunctions::firstPresent);
        // The engine's own uses =, which is not safe for every type: see EngineSql.compared.
        table.add("nullif(value common, other common) value?", "The value, or NULL where it equals the other.")
                .sql("CASE WHEN $value IS NOT DISTINCT FROM $other THEN NULL ELSE $value END");
        table.add("greatest(values any...) common", "The greatest value, or NULL if any is NULL.")
                .bind(ConditionFunctions::extreme);
        table.add("least(values any...) common", "The least value, or NULL if any is NULL.")
                .bind(ConditionFunctions::extreme);
        table.add("is_not_null_pred(value any) boolean!", "Whether the value is not NULL.")
                .bind(call -> call.call("not", call.call("is_null", call.argument(0))));
        table.add("isnull is_null_pred(value any) boolean!", "Whether the value is NULL.")
                .bind(call -> call.call("is_null", call.argument(0)));
        table.add("ignore(values any...) boolean!", "False, whatever the values.")
                .bind(call -> new Scalar.Constant(false, DataType.BOOLEAN));
        table.add("null_or_empty(s text) boolean!", "Whether the text is NULL or empty.")
                .sql("coalesce($s = '', true)");
        table.add("not_null_or_empty(s text) boolean!", "Whether the text has any characters.")
                .sql("coalesce($s <> '', false)");
        table.add("nullable(value any) value?", "The value, in a type that allows NULL.")
                .sql("$value");
        table.add("non_nullable(value any) value!", "The value; NULL fails the statement.")
                .sql("coalesce($value, "
                        + EngineSql.failure(
                                ErrorCode.INVALID_ARGUMENT,
                                "'non_nullable was given NULL'",
                                "Filter such rows out first.")
                        + ")");
    }

    private static Scalar firstPresent(CallSite call) {
        boolean nullable = call.arguments().stream().allMatch(Scalar::nullable);
        return new Call(
                "coalesce",
                call.arguments(),
                call.resultType(),
                new Traits(nullable, false),
                (sql, engine) -> "coalesce(" + String.join(", ", sql) + ")");
    }

    /** The engine's own would skip NULLs. */
    private static Scalar extreme(CallSite call) {
        return call.in(CommonTypes.holding(call.arguments()))
                .render((sql, engine) -> "CASE WHEN %s IS NOT NULL THEN %s(%s) END"
                        .formatted(String.join(" IS NOT NULL AND ", sql), call.name(), String.join(", ", sql)));
    }
}
