package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Call;
import dev.tarn.query.plan.Scalar.Traits;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.stream.IntStream;

/** Logic and comparisons. Their SQL stays plain, so that the engine can push it down to the files. */
final class PredicateOperators {
    private PredicateOperators() {}

    static void define(Entries table) {
        table.add("and(terms boolean...) boolean").bind(call -> call.infix("AND"));
        table.add("or(terms boolean...) boolean").bind(call -> call.infix("OR"));
        table.add("xor(a boolean, b boolean) boolean").sql("$a <> $b");
        table.add("not(a boolean) boolean").sql("NOT $a");
        table.add("is_null(a any) boolean!").sql("$a IS NULL");
        table.add("is_true(a boolean) boolean!").sql("coalesce($a, false)");
        table.add("is_false(a boolean) boolean!").sql("coalesce(NOT $a, false)");
        for (String operator : List.of("=", "<>", "<", "<=", ">", ">=")) {
            table.add(operator + "(a any, b any) boolean")
                    .bind(call -> aligned(call).infix(operator));
        }
        table.add("<=>(a any, b any) boolean!").bind(call -> aligned(call).infix("IS NOT DISTINCT FROM"));
        table.add("in(a any, list any...) boolean").bind(call -> aligned(call).sql("$a IN ($list)"));
        table.add("between(a any, low any, high any) boolean").bind(PredicateOperators::between);
        table.add("like(s text, pattern text) boolean").bind(call -> LikePatterns.like(call, "\\"));
        table.add("like(s text, pattern text, escape text) boolean").bind(LikePatterns::likeWithEscape);
        table.add("case(branches any...) common?").bind(PredicateOperators::choice);
    }

    static CallSite aligned(CallSite call) {
        return call.with(new ComparedOperands(call.functions()).align(call.arguments()));
    }

    private static Scalar between(CallSite call) {
        return call.call(
                "and",
                call.call(">=", call.argument(0), call.argument(1)),
                call.call("<=", call.argument(0), call.argument(2)));
    }

    /** The arguments are conditions and values in turn, then the value for ELSE. */
    private static Scalar choice(CallSite call) {
        int last = call.arguments().size() - 1;
        List<Scalar> values = IntStream.rangeClosed(0, last)
                .filter(i -> i % 2 == 1 || i == last)
                .mapToObj(call::argument)
                .toList();
        DataType type = CommonTypes.holding(values);
        List<Scalar> branches = IntStream.rangeClosed(0, last)
                .mapToObj(i ->
                        call.functions().cast(call.argument(i), i % 2 == 1 || i == last ? type : DataType.BOOLEAN))
                .toList();
        boolean nullable = IntStream.rangeClosed(0, last)
                .anyMatch(i -> (i % 2 == 1 || i == last) && branches.get(i).nullable());
        return new Call(call.name(), branches, type, new Traits(nullable, false), (sql, engine) -> {
            StringBuilder text = new StringBuilder("CASE");
            for (int i = 0; i < last; i += 2) {
                text.append(" WHEN ").append(sql.get(i)).append(" THEN ").append(sql.get(i + 1));
            }
            return text + " ELSE " + sql.get(last) + " END";
        });
    }
}
