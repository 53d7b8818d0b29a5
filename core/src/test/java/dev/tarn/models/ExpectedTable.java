package dev.tarn.models;

import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the table must hold, kept in the plainest way: a list of rows, each a map from column to number. */
final class ExpectedTable {
    static final List<String> KEYS = List.of("p", "k");
    static final String DELETE_SIGN = "__DORIS_DELETE_SIGN__";
    static final String SEQUENCE = "s";

    /** The aggregation counts only in an AGGREGATE table. */
    record Value(String name, String aggregation, Long fallback) {}

    final Shape shape;
    final List<Value> values = new ArrayList<>(List.of(
            new Value("a", "SUM", null),
            new Value("b", "REPLACE_IF_NOT_NULL", 7L),
            new Value("c", "REPLACE", null),
            new Value(SEQUENCE, "MAX", null)));
    final List<Map<String, Long>> rows = new ArrayList<>();

    /** The table's own columns that each rollup has. */
    final Map<String, List<String>> rollups = new HashMap<>();

    boolean keysAreSwapped;

    ExpectedTable(Shape shape) {
        this.shape = shape;
    }

    String declaration(Value value) {
        return value.name() + " BIGINT" + (shape == Shape.AGGREGATE ? " " + value.aggregation() : "")
                + (value.fallback() == null ? "" : " DEFAULT '" + value.fallback() + "'");
    }

    List<String> columns() {
        return Stream.concat(KEYS.stream(), values.stream().map(Value::name)).toList();
    }

    /** The columns that a DELETE may filter on. */
    List<String> deletable() {
        return (shape == Shape.AGGREGATE ? KEYS : columns())
                .stream()
                        .filter(column ->
                                shape.isUnique() || rollups.values().stream().allMatch(held -> held.contains(column)))
                        .toList();
    }

    synchronized void insert(Map<String, Long> given) {
        Map<String, Long> row = new HashMap<>();
        values.forEach(value -> row.put(value.name(), value.fallback()));
        row.putAll(given);
        Map<String, Long> old = shape == Shape.DUPLICATE ? null : find(row);
        if (old == null) {
            rows.add(row);
        } else if (shape == Shape.AGGREGATE) {
            values.forEach(
                    value -> old.put(value.name(), aggregate(value, old.get(value.name()), row.get(value.name()))));
        } else if (!shape.hasSequence() || Values.compare(row.get(SEQUENCE), old.get(SEQUENCE)) >= 0) {
            old.clear();
            old.putAll(row);
        }
    }

    synchronized void updatePartly(Map<String, Long> given) {
        Map<String, Long> old = find(given);
        Map<String, Long> row = new HashMap<>();
        if (old != null && isLive(old)) {
            row.putAll(old);
        } else if (old != null && shape.hasSequence()) {
            row.put(SEQUENCE, old.get(SEQUENCE));
        }
        row.putAll(given);
        insert(row);
    }

    synchronized void delete(Predicate<Map<String, Long>> condition) {
        if (shape == Shape.MERGE_ON_WRITE_WITH_SEQUENCE) {
            live(condition).forEach(row -> row.put(DELETE_SIGN, 1L));
        } else {
            rows.removeIf(row -> isLive(row) && condition.test(row));
        }
    }

    /** The rows themselves, which the caller may change. */
    synchronized List<Map<String, Long>> live(Predicate<Map<String, Long>> condition) {
        return rows.stream().filter(ExpectedTable::isLive).filter(condition).toList();
    }

    List<Map<String, Long>> copyOfRows() {
        return rows.stream().<Map<String, Long>>map(HashMap::new).toList();
    }

    void restore(List<Map<String, Long>> copy) {
        rows.clear();
        rows.addAll(copy);
    }

    static List<Long> key(Map<String, Long> row) {
        return Arrays.asList(row.get("p"), row.get("k"));
    }

    private Map<String, Long> find(Map<String, Long> row) {
        return rows.stream()
                .filter(other -> key(other).equals(key(row)))
                .findAny()
                .orElse(null);
    }

    private static boolean isLive(Map<String, Long> row) {
        return row.getOrDefault(DELETE_SIGN, 0L) == 0;
    }

    private static Long aggregate(Value value, Long old, Long added) {
        if (value.aggregation().equals("REPLACE") || old == null) {
            return added;
        }
        if (added == null) {
            return old;
        }
        return switch (value.aggregation()) {
            case "SUM" -> old + added;
            case "MIN" -> Math.min(old, added);
            case "MAX" -> Math.max(old, added);
            default -> added;
        };
    }
}
