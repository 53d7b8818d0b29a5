package dev.tarn.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random conditions give the same rows with pruning as without. */
class PruningPropertyTest {
    private static final long SEED = 20250301;
    private static final Map<String, List<String>> VALUES = new TreeMap<>(Map.of(
            "a", List.of("-1", "0", "1", "2", "3", "4"),
            "d", List.of("'2024-12-31'", "'2025-01-01'", "'2025-01-31'", "'2025-02-01'"),
            "s", List.of("''", "'a'", "'ab'", "'b'", "'é'", "'😀'", "'ｚ'"),
            "t", List.of("'2025-01-01 00:00:00'", "'2025-01-01 23:59:59.9'", "'2025-01-02 00:00:00'"),
            "m", List.of("-0.5", "0", "1.25", "1.26"),
            "g", List.of("-10", "9", "100", "99999999999999999999999"),
            "f", List.of("0", "1.5", "cast('NaN' AS DOUBLE)", "cast('-inf' AS DOUBLE)")));
    private static final List<String> ODD_CONDITIONS = List.of(
            "a %s 1.5",
            "a %s -0.5",
            "a %s '2'",
            "a %s 1 + 1",
            "a %s 3000000000",
            "m %s 1.255",
            "m %s 1",
            "year(d) %s 2025",
            "date(t) %s '2025-01-01'",
            "d %s '2025-01-31 12:00:00'",
            "t %s '2025-01-01 23:59:59.95'",
            "d %s date_add('2025-01-30', 1)",
            "cast(m AS INT) %s 1",
            "cast(a AS STRING) %s '10'",
            "cast(s AS CHAR(1)) %s 'a'");

    private final Random random = new Random(SEED);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"""
        PARTITION BY RANGE(a, d) (PARTITION p0 VALUES LESS THAN ("1"), PARTITION p1 VALUES LESS THAN ("1", "2025-01-31"),
        PARTITION p2 VALUES LESS THAN ("3", "2025-01-01"), PARTITION p3 VALUES LESS THAN (MAXVALUE)) DISTRIBUTED BY HASH(s) BUCKETS 5""", """
        PARTITION BY LIST(a) (PARTITION p0 VALUES IN ("-1", "4"), PARTITION p1 VALUES IN (NULL, "0"),
        PARTITION p2 VALUES IN ("1", "2", "3")) DISTRIBUTED BY HASH(d, m) BUCKETS 7""", "DISTRIBUTED BY HASH(g) BUCKETS 3"})
    void pruningNeverChangesAnAnswer(String layout) {
        compareAnswers(") " + layout, 1);
    }

    /** Three rows stay in the catalog, and 120 make a file. */
    @ParameterizedTest
    @ValueSource(ints = {1, 40})
    void filtersNeverChangeAnAnswer(int copies) {
        compareAnswers("""
                , INDEX by_f (f), INDEX by_a (a) USING BITMAP, INDEX grams (s) USING NGRAM_BF PROPERTIES ("gram_size" = "1"))
                PROPERTIES ("bloom_filter_columns" = "d, s, t, m, g", "disable_auto_compaction" = "true")""", copies);
    }

    private void compareAnswers(String layout, int copies) {
        try (Warehouse warehouse = Warehouse.open(folder)) {
            Session pruned = warehouse.session();
            Session whole = warehouse.session();
            whole.execute("SET enable_shortcuts = false");
            pruned.execute(
                    "CREATE TABLE r (a INT, d DATE, s VARCHAR(8), t DATETIME(1), m DECIMAL(5,2), g LARGEINT, f DOUBLE, id INT"
                            + layout);
            load(pruned, copies);
            int narrowed = 0;
            for (int i = 0; i < 150; i++) {
                String query = "SELECT id FROM r WHERE " + condition(2) + " ORDER BY id";
                assertThat(pruned.execute(query).toList())
                        .as("seed %d: %s", SEED, query)
                        .isEqualTo(whole.execute(query).toList());
                narrowed += pruned.execute("EXPLAIN " + query)
                                .toList()
                                .equals(whole.execute("EXPLAIN " + query).toList())
                        ? 0
                        : 1;
            }
            assertThat(narrowed).as("queries that were pruned").isGreaterThan(75);
        }
    }

    private void load(Session session, int copies) {
        for (int batch = 0; batch < 12; batch++) {
            StringJoiner rows = new StringJoiner(", ");
            for (int row = 0; row < 3; row++) {
                rows.add(VALUES.keySet().stream()
                        .map(this::value)
                        .collect(Collectors.joining(", ", "(", ", " + (batch * 3 + row) + ")")));
            }
            session.execute("INSERT INTO r (" + String.join(", ", VALUES.keySet()) + ", id) VALUES "
                    + String.join(", ", Collections.nCopies(copies, rows.toString())));
        }
    }

    private String condition(int depth) {
        String column = pick(List.copyOf(VALUES.keySet()));
        String operator = pick(List.of("=", "=", "<>", "<", "<=", ">", ">=", "<=>"));
        return switch (random.nextInt(depth == 0 ? 8 : 16)) {
            case 0, 1 -> column + " " + operator + " " + value(column);
            case 2 -> value(column) + " " + operator + " " + column;
            case 3 -> column + " IN (" + value(column) + ", " + value(column) + ")";
            case 4 -> column + " IS NULL";
            case 5 ->
                "s LIKE " + pick(List.of("'a%'", "'a_'", "'%b'", "'é%'", "'😀%'", "'b'", "'%😀%'", "'%a%b'", "'_'"));
            case 6, 7 -> pick(ODD_CONDITIONS).formatted(operator);
            case 8, 9 -> "NOT (" + condition(depth - 1) + ")";
            case 10, 11 -> "(" + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
            default -> "(" + condition(depth - 1) + " AND " + condition(depth - 1) + ")";
        };
    }

    private String value(String column) {
        return random.nextInt(10) == 0 ? "NULL" : pick(VALUES.get(column));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
