package dev.tarn.catalog.hive;

import dev.tarn.catalog.hive.Condition.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Prints conditions as SQL. Every value becomes a parameter, collected in the order of printing. */
final class FilterSql {
    private final List<Object> arguments = new ArrayList<>();

    List<Object> arguments() {
        return arguments;
    }

    String render(Condition condition, Function<Comparison, String> comparison) {
        return condition instanceof Condition.Joined joined
                ? join(
                        joined.operator(),
                        joined.parts().stream()
                                .map(part -> render(part, comparison))
                                .toList())
                : comparison.apply((Comparison) condition);
    }

    String compare(String subject, KeyType type, Comparison test) {
        if (test.operator().equals("LIKE")) {
            if (type.isNumber()) {
                throw HiveException.other("LIKE needs a key of text, which '" + test.key() + "' is not", "");
            }
            // Spark and Hive send regular expressions, and other clients SQL's wildcards.
            String pattern = type.value(test.key(), test.values().get(0)).toString();
            arguments.add(pattern.replace("!", "!!").replace(".*", "%").replace('.', '_'));
            return subject + " LIKE ? ESCAPE '!'";
        }
        List<Object> values = test.values().stream()
                .map(literal -> type.value(test.key(), literal))
                .toList();
        arguments.add(test.operator().endsWith("IN") ? values : values.get(0));
        return switch (test.operator()) {
            case "IN" -> subject + " IN (?...)";
            case "NOT IN" -> "NOT (" + subject + " IN (?...))";
            default -> subject + " " + test.operator() + " ?";
        };
    }

    /** As a balanced tree, since SQLite limits the depth of an expression. */
    static String join(String operator, List<String> parts) {
        int half = parts.size() / 2;
        return half == 0
                ? parts.get(0)
                : "(" + join(operator, parts.subList(0, half)) + " " + operator + " "
                        + join(operator, parts.subList(half, parts.size())) + ")";
    }
}
