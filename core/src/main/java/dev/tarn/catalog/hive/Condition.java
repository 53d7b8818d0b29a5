package dev.tarn.catalog.hive;

import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A parsed filter. */
sealed interface Condition {
    /** @param operator AND or OR */
    record Joined(String operator, List<Condition> parts) implements Condition {}

    /** @param operator as SQL writes it; only IN and NOT IN have several values */
    record Comparison(String key, String operator, List<Literal> values) implements Condition {}

    record Literal(String text, boolean quoted) {}

    /** Flattens parts with the same operator, and turns a choice of values for one key into IN. */
    static Condition join(String operator, List<Condition> conditions) {
        List<Condition> parts = new ArrayList<>();
        Map<String, List<Literal>> choices = new LinkedHashMap<>();
        for (Condition condition : conditions) {
            for (Condition part :
                    condition instanceof Joined joined && joined.operator().equals(operator)
                            ? joined.parts()
                            : List.of(condition)) {
                if (operator.equals("OR") && part instanceof Comparison test && test.isChoice()) {
                    choices.computeIfAbsent(test.key(), key -> new ArrayList<>())
                            .addAll(test.values());
                } else {
                    parts.add(part);
                }
            }
        }
        choices.forEach((key, values) -> parts.add(new Comparison(key, values.size() == 1 ? "=" : "IN", values)));
        return parts.size() == 1 ? parts.get(0) : new Joined(operator, parts);
    }

    default boolean isChoice() {
        return this instanceof Comparison test
                && (test.operator().equals("=") || test.operator().equals("IN"));
    }

    /** In lower case. */
    default Set<String> keys() {
        return this instanceof Joined joined
                ? joined.parts().stream().flatMap(part -> part.keys().stream()).collect(Collectors.toSet())
                : Set.of(Names.fold(((Comparison) this).key()));
    }
}
