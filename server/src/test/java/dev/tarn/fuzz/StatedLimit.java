package dev.tarn.fuzz;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A stated limit on SQL, with a script of any size that tests it. The table {@code t} has the row {@code k = 1}.
 *
 * @param most a size that works
 * @param past a size that is refused: the next one, where the limit counts just what the script does
 * @param slow whether it takes seconds to try
 */
record StatedLimit(String name, int most, int past, String refusal, boolean slow, IntFunction<String> script) {
    private static final String NESTS = "nests more than 200 levels";
    private static final String CHAINS = "chains more than 500";
    private static final String PARTS = "more than 100000 parts";
    private static final String SELECTS = "more than 5000 SELECTs";
    private static final String MADE = "more than 128 MB of values";

    static List<StatedLimit> all() {
        return List.of(
                quick("nested calls", 200, NESTS, n -> "SELECT " + nest(n, "nullif(%s, 7)", "k") + " FROM t"),
                quick("nested queries", 200, NESTS, n -> nest(n, "SELECT k + 1 AS k FROM (%s) s", "SELECT k FROM t")),
                slow("operators", 500, CHAINS, n -> "SELECT true" + " XOR k".repeat(n) + " FROM t"),
                slow(
                        "joins",
                        499,
                        CHAINS,
                        n -> "SELECT 1 FROM t a" + list(n, "", " LEFT JOIN t a%1$d ON a.k = a%1$d.k")),
                slow(
                        "terms of AND",
                        15_000,
                        16_500,
                        "memory to parse",
                        n -> "SELECT k FROM t WHERE " + list(n, " AND ", "k <> %d")),
                slow(
                        "rows in IN",
                        10_000,
                        11_000,
                        "memory to parse",
                        n -> "SELECT k FROM t WHERE (k, k) IN (" + list(n, ",", "(%d,1)") + ")"),
                slow(
                        "values in IN",
                        30_000,
                        33_000,
                        "memory to parse",
                        n -> "SELECT k FROM t WHERE k IN (" + list(n, ",", "%d") + ")"),
                quick(
                        "rows of VALUES",
                        125_000,
                        132_000,
                        "memory to parse",
                        n -> "INSERT INTO sink VALUES " + list(n, ",", "(%d)")),
                quick(
                        "BETWEEN in BETWEEN",
                        7,
                        15,
                        PARTS,
                        n -> "SELECT " + nest(n, "(%s BETWEEN false AND true)", "k > 0") + " FROM t"),
                slow("UNION", 5000, SELECTS, n -> list(n, " UNION ALL ", "SELECT %d")),
                slow("views that double", 10, SELECTS, n -> views(n, "SELECT k FROM @ UNION ALL SELECT k FROM @")),
                quick("views on views", 63, "more than 64 other views", n -> views(n, "SELECT k + 1 AS k FROM @")),
                slow(
                        "a chain of common tables",
                        1000,
                        4_000,
                        "too deep for the engine",
                        n -> with(n, "SELECT k + 1 AS k FROM @")),
                quick(
                        "common tables that double",
                        100,
                        3_000,
                        SELECTS,
                        n -> with(n, "SELECT k FROM @ UNION SELECT k FROM @")),
                slow("types that double", 12, "more than 10000 parts", n -> with(n, "SELECT struct(k, k) AS k FROM @")),
                quick("nested types", 64, "more than 64 levels", n -> "SELECT " + nest(n, "[%s]", "k") + " FROM t"),
                slow(
                        "columns of a SELECT",
                        10_000,
                        "more than 10000 columns",
                        n -> "SELECT " + list(n, ",", "k") + " FROM t"),
                slow("columns of a table", 4096, "at most 4096 columns", n -> """
                        CREATE TABLE wide (%s); INSERT INTO wide (c1) VALUES (1); SELECT * FROM wide; DROP TABLE wide FORCE
                        """.formatted(list(n, ",", "c%d INT"))),
                quick(
                        "grouping sets",
                        8,
                        13,
                        "more than 4096 grouping sets",
                        n -> "SELECT 1 FROM t GROUP BY CUBE(" + list(n, ",", "k + %d") + ")"),
                quick("stepped partitions", 4096, "more than 4096 partitions", n -> """
                        CREATE TABLE p (k INT) PARTITION BY RANGE (k) (FROM (0) TO (%d) INTERVAL 1) DISTRIBUTED BY HASH (k) BUCKETS 1;
                        DROP TABLE p FORCE""".formatted(n)),
                slow("automatic partitions", 2000, "at most 2000", n -> """
                        DROP TABLE IF EXISTS a FORCE; CREATE TABLE a (k INT NOT NULL) AUTO PARTITION BY LIST (k) ();
                        INSERT INTO a SELECT number FROM numbers('number' = '%d')""".formatted(n)),
                quick("repeat", 65_536, MADE, n -> batch("length(repeat(chr, " + n + "))")),
                quick("lpad", 65_536, MADE, n -> batch("length(lpad(chr, " + n + ", '.'))")),
                quick(
                        "replace",
                        256,
                        MADE,
                        n -> batch("length(replace(repeat(chr, 256), chr, repeat('x', " + n + ")))")),
                quick("one long text", 128 << 20, MADE, n -> "SELECT length(space(k * " + n + ")) FROM t"),
                quick("array_repeat", 8192, MADE, n -> batch("size(array_repeat(ascii(chr), " + n + "))")),
                quick(
                        "one long array",
                        1_000_000,
                        "from 0 to 1000000",
                        n -> "SELECT size(array_range(k * " + n + ")) FROM t"));
    }

    @Override
    public String toString() {
        return name;
    }

    private static StatedLimit quick(String name, int most, String refusal, IntFunction<String> script) {
        return quick(name, most, most + 1, refusal, script);
    }

    private static StatedLimit quick(String name, int most, int past, String refusal, IntFunction<String> script) {
        return new StatedLimit(name, most, past, refusal, false, script);
    }

    private static StatedLimit slow(String name, int most, String refusal, IntFunction<String> script) {
        return slow(name, most, most + 1, refusal, script);
    }

    private static StatedLimit slow(String name, int most, int past, String refusal, IntFunction<String> script) {
        return new StatedLimit(name, most, past, refusal, true, script);
    }

    private static String list(int count, String separator, String item) {
        return IntStream.rangeClosed(1, count).mapToObj(item::formatted).collect(Collectors.joining(separator));
    }

    private static String nest(int depth, String outer, String core) {
        return depth == 0 ? core : outer.formatted(nest(depth - 1, outer, core));
    }

    /** In each query, {@code @} is the one before. */
    private static String with(int count, String query) {
        return IntStream.range(0, count)
                .mapToObj(i -> ", c" + (i + 1) + " AS (" + query.replace("@", "c" + i) + ")")
                .collect(Collectors.joining("", "WITH c0 AS (SELECT k FROM t)", " SELECT count(k) FROM c" + count));
    }

    private static String views(int count, String query) {
        return IntStream.range(0, count)
                .mapToObj(i -> "CREATE OR REPLACE VIEW v" + (i + 1) + " AS " + query.replace("@", "v" + i) + ";")
                .collect(Collectors.joining(
                        "", "CREATE OR REPLACE VIEW v0 AS SELECT k FROM t;", "SELECT max(k) FROM v" + count));
    }

    /** Computes the value for as many rows as the engine takes at a time. */
    private static String batch(String value) {
        return "SELECT max(%s) FROM (SELECT CAST(number %% 10 AS STRING) AS chr FROM numbers('number' = '2048')) n"
                .formatted(value);
    }
}
