package dev.tarn.bench.oracle;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One SELECT. Each change gives another. */
record Select(
        boolean distinct, List<Term> items, String from, List<String> keys, Map<Clause, List<String>> conditions) {
    enum Clause {
        WHERE,
        HAVING,
        QUALIFY
    }

    static Select of(List<Term> items, Source from) {
        return new Select(false, items, from.sql(), List.of(), Map.of(Clause.WHERE, Term.texts(from.conditions())));
    }

    static String name(int item) {
        return "o" + item;
    }

    Select distinct(boolean on) {
        return new Select(on, items, from, keys, conditions);
    }

    Select selecting(List<Term> others) {
        return new Select(distinct, others, from, keys, conditions);
    }

    Select groupedBy(List<String> more) {
        return new Select(
                distinct,
                items,
                from,
                Stream.concat(keys.stream(), more.stream()).toList(),
                conditions);
    }

    Select and(Clause clause, String condition) {
        Map<Clause, List<String>> all = new HashMap<>(conditions);
        all.merge(
                clause,
                List.of(condition),
                (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
        return new Select(distinct, items, from, keys, all);
    }

    String sql() {
        String list = IntStream.range(0, items.size())
                .mapToObj(i -> items.get(i).sql() + " AS " + name(i))
                .collect(Collectors.joining(", "));
        return (distinct ? "SELECT DISTINCT " : "SELECT ") + list + " FROM " + from + clause(Clause.WHERE)
                + (keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys)) + clause(Clause.HAVING)
                + clause(Clause.QUALIFY);
    }

    Query query() {
        return new Query(sql(), items, false);
    }

    private String clause(Clause clause) {
        List<String> parts = conditions.getOrDefault(clause, List.of());
        return parts.isEmpty() ? "" : " " + clause + " " + String.join(" AND ", parts);
    }
}
