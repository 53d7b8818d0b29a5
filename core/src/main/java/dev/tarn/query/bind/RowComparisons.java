package dev.tarn.query.bind;

import dev.tarn.syntax.tree.Expression;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;

/** Spells out a comparison of rows, such as {@code (a, b) < (1, 2)}, column by column. */
final class RowComparisons {
    private RowComparisons() {}

    static Expression expand(Expression.Call call) {
        Expression first = call.arguments().get(0);
        List<Expression> others = call.arguments().subList(1, call.arguments().size());
        Position place = call.position();
        return switch (call.function()) {
            case "=", "<=>" -> join("and", pairs(call.function(), first, others.get(0)), place);
            case "<>" -> join("or", pairs("<>", first, others.get(0)), place);
            case "in" ->
                join(
                        "or",
                        others.stream()
                                .map(row -> join("and", pairs("=", first, row), place))
                                .toList(),
                        place);
            case "<", "<=", ">", ">=" -> ordered(call.function(), first, others.get(0), place);
            default -> throw misplaced(place);
        };
    }

    static List<Expression> members(Expression value) {
        return value instanceof Expression.Row row ? row.values() : List.of(value);
    }

    static TarnException misplaced(Position position) {
        return new TarnException(
                ErrorCode.COLUMN_COUNT,
                "A row of several values cannot stand here",
                position,
                "Compare it with a row of the same length, or use one value.");
    }

    private static Expression ordered(String operator, Expression left, Expression right, Position place) {
        List<Expression> equal = pairs("=", left, right);
        List<Expression> strict = pairs(operator.substring(0, 1), left, right);
        Expression result = pairs(operator, left, right).get(equal.size() - 1);
        for (int i = equal.size() - 2; i >= 0; i--) {
            result = join("or", List.of(strict.get(i), join("and", List.of(equal.get(i), result), place)), place);
        }
        return result;
    }

    private static List<Expression> pairs(String operator, Expression left, Expression right) {
        if (members(left).size() != members(right).size()) {
            throw misplaced((left instanceof Expression.Row ? left : right).position());
        }
        List<Expression> tests = new ArrayList<>();
        for (Expression member : members(left)) {
            tests.add(new Expression.Call(
                    member.position(), operator, List.of(member, members(right).get(tests.size()))));
        }
        return tests;
    }

    private static Expression join(String operator, List<Expression> tests, Position place) {
        return tests.size() == 1 ? tests.get(0) : new Expression.Call(place, operator, tests);
    }
}
