package dev.tarn.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import dev.tarn.session.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One session's hand in a trial. Actors that run at once have slices of the keys, so their order does not matter.
 *
 * @param slices the actor writes only keys whose k leaves {@code slice} when divided by this; NULL belongs to slice 0
 */
record Actor(Session session, ExpectedTable expected, Random random, int slice, int slices, Queue<String> log) {
    private static final int PARTITIONS = 3;
    private static final int KEYS = 40;

    /** The same test in SQL and in Java. */
    record Condition(String sql, Predicate<Map<String, Long>> test) {}

    void run(String sql) {
        log.add(sql);
        session.execute(sql).close();
    }

    /** A few rows or, less often, too many for the catalog to keep. */
    List<Map<String, Long>> rows(List<String> values) {
        List<Map<String, Long>> rows = new ArrayList<>();
        for (int left = random.nextInt(6) == 0 ? 120 : 1 + random.nextInt(5); left > 0; left--) {
            Map<String, Long> row = new LinkedHashMap<>();
            row.put("p", (long) random.nextInt(PARTITIONS));
            row.put(
                    "k",
                    slice == 0 && random.nextInt(12) == 0
                            ? null
                            : Long.valueOf(random.nextInt(KEYS / slices) * (long) slices + slice));
            values.forEach(name ->
                    row.put(name, name.equals(ExpectedTable.DELETE_SIGN) ? Long.valueOf(random.nextInt(2)) : number()));
            rows.add(row);
        }
        return rows;
    }

    void insert(List<Map<String, Long>> rows) {
        write("INSERT INTO t", rows);
    }

    void write(String command, List<Map<String, Long>> rows) {
        run(command + " (" + String.join(", ", rows.get(0).keySet()) + ") VALUES "
                + rows.stream()
                        .map(row ->
                                row.values().stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")")))
                        .collect(Collectors.joining(", ")));
    }

    /** A test of one of these columns, within the actor's slice. */
    Condition condition(List<String> columns) {
        String column = columns.get(random.nextInt(columns.size()));
        long limit = random.nextInt(column.equals("k") ? KEYS : column.equals("p") ? PARTITIONS : 10);
        Condition test = switch (random.nextInt(4)) {
            case 0 -> new Condition(column + " IS NULL", row -> row.get(column) == null);
            case 1 -> new Condition(column + " > " + limit, row -> row.get(column) != null && row.get(column) > limit);
            default -> new Condition(column + " = " + limit, row -> Objects.equals(row.get(column), limit));
        };
        return slices == 1
                ? test
                : new Condition(
                        test.sql() + " AND coalesce(k, 0) % " + slices + " = " + slice,
                        test.test().and(row -> Objects.requireNonNullElse(row.get("k"), 0L) % slices == slice));
    }

    /** Compares the rows of its slice that pass a random test, and with one slice all rows, with shortcuts on and off. */
    void check() {
        Condition some = condition(expected.columns());
        for (boolean shortcuts : List.of(false, true)) {
            session.execute("SET enable_shortcuts = " + shortcuts).close();
            check(some);
            if (slices == 1) {
                check(new Condition("true", row -> true));
            }
        }
        if (slices == 1 && !expected.rollups.isEmpty()) {
            RollupChecks.check(this);
        }
    }

    private void check(Condition condition) {
        List<String> columns = expected.columns();
        List<List<Object>> wanted = expected.live(condition.test()).stream()
                .map(row -> Arrays.asList(columns.stream().map(row::get).toArray()))
                .toList();
        String sql = "SELECT " + String.join(", ", columns) + " FROM t WHERE " + condition.sql();
        assertThat(HashMultiset.create(session.execute(sql).toList())).as(sql).isEqualTo(HashMultiset.create(wanted));
    }

    private Long number() {
        return random.nextInt(5) == 0 ? null : Long.valueOf(random.nextInt(10));
    }
}
