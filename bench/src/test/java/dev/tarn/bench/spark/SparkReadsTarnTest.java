package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark reads Tarn's own tables, as Iceberg tables, by both routes. */
@Tag("full")
@ExtendWith(Engines.Shared.class)
class SparkReadsTarnTest {
    private static final String UNCOMPACTED =
            " DISTRIBUTED BY HASH (k) BUCKETS 2 PROPERTIES ('disable_auto_compaction' = 'true'";

    /** @param value of {@code n}, a whole number from 0 */
    private record Sample(String type, String value, String fallback) {
        boolean isTextOutside() {
            return type.equals("LARGEINT") || needsCopy();
        }

        /** Tarn's results hold a moment with a zone as text. Both sessions are in UTC. */
        String comparable(String column) {
            if (type.startsWith("TIMESTAMPTZ")) {
                return "CAST(" + column + " AS DATETIME(6))";
            }
            return isTextOutside() ? "CAST(" + column + " AS STRING)" : column;
        }

        boolean needsCopy() {
            return List.of("IPV4", "IPV6", "DECIMAL(50, 2)").contains(type);
        }
    }

    private static final List<Sample> SCALARS = List.of(
            new Sample("BOOLEAN", "n % 2 = 0", "1"),
            new Sample("TINYINT", "n % 256 - 128", "-7"),
            new Sample("SMALLINT", "n * 7 - 32768", "300"),
            new Sample("INT", "n * 400000 - 2147483648", "70000"),
            new Sample("BIGINT", "9223372036854775807 - n * 1000000007", "-5000000000"),
            new Sample("LARGEINT", "CAST('-170141183460469231731687303715884105728' AS LARGEINT) + n", "12"),
            new Sample("FLOAT", "n / 8 - 1", "1.5"),
            new Sample("DOUBLE", "n / 3 - 1", "-2.25"),
            new Sample("DECIMAL(4, 2)", "n * 0.01 - 0.03", "1.5"),
            new Sample("DECIMAL(18, 4)", "n * 1234567.0001 - 3000000", "-1.25"),
            new Sample("DECIMAL(38, 10)", "(n - 2) * 12345678901234567890.0123456789", "3.125"),
            new Sample("DATE", "days_add(DATE '0001-01-01', n * 700)", "2024-02-29"),
            new Sample("DATETIME", "seconds_add(TIMESTAMP '1969-12-31 23:59:57', n)", "2024-03-01 10:15:00"),
            new Sample("DATETIME(3)", "days_add(TIMESTAMP '1500-01-01 00:00:00.123', n * 99)", "1960-03-01 10:15:00.5"),
            new Sample("DATETIME(6)", "microseconds_sub(TIMESTAMP '9999-12-31 23:59:59.999999', n)", "2024-03-01"),
            new Sample("TIMESTAMPTZ(3)", "concat(2000 + n, '-01-01 10:00:00.25+02:00')", "2024-03-01 10:15:00+00:00"),
            new Sample("DECIMAL(50, 2)", "concat(n - 2, repeat('7', 42), '.5')", "1.5"),
            new Sample("CHAR(8)", "concat('c', n)", "ab"),
            new Sample("VARCHAR(200)", "concat(repeat('é', 40), n)", ""),
            new Sample("STRING", "concat(if(n % 2 = 0, '😀', 'ｚ'), n)", "it is"),
            new Sample("IPV4", "concat('10.', n % 200, '.0.', n DIV 200)", "127.0.0.1"),
            new Sample("IPV6", "concat('2001:db8::', n)", "::1"));

    private final Engines engines;

    SparkReadsTarnTest(Engines engines) {
        this.engines = engines;
    }

    @BeforeAll
    static void createDatabase(Engines engines) {
        engines.tarn("CREATE DATABASE own");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            duplicate      | DUPLICATE | ""      | ""                                            | 3153
            aggregate      | AGGREGATE | SUM     | ""                                            | 2252
            merge_on_write | UNIQUE    | ""      | ""                                            | 2252
            merge_on_read  | UNIQUE    | ""      | , 'enable_unique_key_merge_on_write' = 'false' | 2252
            """)
    void eachModelAfterUpsertsDeletesANewColumnAndRenames(
            String name, String model, String aggregation, String properties, int rows) {
        String table = "own." + name;
        String replace = aggregation.isEmpty() ? "" : "REPLACE";
        engines.tarn(
                "CREATE TABLE %s (k INT NOT NULL, v BIGINT %s, s STRING %s) %s KEY (k) PARTITION BY RANGE (k) (%s)%s%s)"
                        .formatted(
                                table,
                                aggregation,
                                replace,
                                model,
                                "PARTITION low VALUES LESS THAN (1000), PARTITION high VALUES LESS THAN (9000)",
                                UNCOMPACTED,
                                properties),
                "INSERT INTO " + table + " SELECT n, n, concat('first ', n) FROM " + numbers(2000));
        assertBothRoutes(table, "*", 2000);
        engines.tarn(
                "INSERT INTO " + table + " SELECT n + 1000, 1, 'second' FROM " + numbers(1500),
                "INSERT INTO " + table + " VALUES (1001, 5, NULL), (8000, NULL, 'inline')",
                "DELETE FROM " + table + " WHERE k % 10 = 3",
                "ALTER TABLE " + table + " ADD COLUMN added INT " + replace + " NOT NULL DEFAULT '42'",
                "INSERT INTO " + table + " VALUES (8001, 1, 'new', 7)",
                "ALTER TABLE " + table + " RENAME COLUMN s Words",
                "ALTER TABLE " + table + " RENAME " + name + "_2");

        String renamed = table + "_2";
        assertBothRoutes(renamed, "*", rows);
        assertBothRoutes(renamed + " WHERE added = 42", "k, Words", rows - 1);
        assertBothRoutes(renamed, "count(*), count(v), min(k), max(v), max(added)", 1);
        engines.tarn("SET GLOBAL iceberg_view_format_version = 2");
        assertBothRoutes(renamed, "*", rows);
        engines.tarn("SET GLOBAL iceberg_view_format_version = 3", "OPTIMIZE TABLE " + renamed);
        assertBothRoutes(renamed, "*", rows);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void tombstonesAndHiddenColumnsNeverShow(boolean mergeOnWrite) {
        String table = "own.tombstones_" + mergeOnWrite;
        String insert = "INSERT INTO " + table + " (k, v, __DORIS_SEQUENCE_COL__, __DORIS_DELETE_SIGN__) ";
        engines.tarn(
                "CREATE TABLE %s (k INT, v INT) UNIQUE KEY (k)%s, 'function_column.sequence_type' = 'int', %s = '%s')"
                        .formatted(table, UNCOMPACTED, "'enable_unique_key_merge_on_write'", mergeOnWrite),
                insert + "SELECT n, n, 5, n % 4 = 0 FROM " + numbers(1000));
        assertBothRoutes(table, "*", 750);
        engines.tarn(insert + "VALUES (0, 1, 4, 0), (1, 1, 6, 1), (4, 1, 6, 0)");
        assertBothRoutes(table, "*", 750);
        engines.tarn("OPTIMIZE TABLE " + table);
        assertBothRoutes(table, "*", 750);
    }

    /** Few distinct values give dictionaries and Bloom filters, and many give the other encodings. */
    @ParameterizedTest
    @CsvSource({"few, 5, false", "many, 5000, false", "copied, 5, true"})
    void everyScalarTypeKeepsItsValuesUnderFilters(String name, int distinct, boolean copied) {
        String table = "own.scalars_" + name;
        List<Sample> samples =
                SCALARS.stream().filter(sample -> copied || !sample.needsCopy()).toList();
        engines.tarn(
                "CREATE TABLE " + table + " (k INT, " + each(samples, (column, sample) -> column + " " + sample.type())
                        + ") DUPLICATE KEY (k)" + UNCOMPACTED + ")",
                "INSERT INTO %s SELECT k, %s FROM (SELECT n AS k, nullif(n %% %d, 4) AS n FROM %s) source"
                        .formatted(table, each(samples, (column, sample) -> sample.value()), distinct, numbers(5000)));

        assertValuesAndFilters(table, samples, 5000);
    }

    @Test
    void everyScalarTypeHasItsDefaultInOlderFiles() {
        List<Sample> samples =
                SCALARS.stream().filter(sample -> !sample.needsCopy()).toList();
        engines.tarn(
                "CREATE TABLE own.defaults (k INT) DUPLICATE KEY (k)" + UNCOMPACTED + ")",
                "INSERT INTO own.defaults SELECT n FROM " + numbers(500),
                "ALTER TABLE own.defaults ADD COLUMN ("
                        + each(
                                samples,
                                (column, sample) ->
                                        column + " " + sample.type() + " DEFAULT '" + sample.fallback() + "'")
                        + ")",
                "INSERT INTO own.defaults SELECT n + 500, " + each(samples, (column, sample) -> sample.value())
                        + " FROM " + numbers(500));

        assertValuesAndFilters("own.defaults", samples, 1000);
    }

    @Test
    void widenedDroppedAndAddedColumns() {
        engines.tarn(
                "CREATE TABLE own.changed (k INT, a TINYINT, b INT, c INT, gone INT) DUPLICATE KEY (k)" + UNCOMPACTED
                        + ")",
                "INSERT INTO own.changed SELECT n, n % 5, n, n, n FROM " + numbers(1000),
                "ALTER TABLE own.changed MODIFY COLUMN a BIGINT",
                "ALTER TABLE own.changed MODIFY COLUMN b BIGINT",
                "ALTER TABLE own.changed DROP COLUMN gone",
                "ALTER TABLE own.changed ADD COLUMN gone STRING",
                "INSERT INTO own.changed VALUES (-1, 5000000000, 5000000000, 1, 'back')");
        assertBothRoutes("own.changed", "*", 1001);
        assertBothRoutes("own.changed WHERE a = 3 AND b < 5000000000 AND gone IS NULL", "*", 200);

        engines.tarn(
                "ALTER TABLE own.changed MODIFY COLUMN c LARGEINT",
                "ALTER TABLE own.changed ADD COLUMN list ARRAY<INT> DEFAULT '[]'");
        assertBothRoutes("own.changed", "k, CAST(c AS STRING), list", 1001);
    }

    @Test
    void nestedValuesWithNullsAtEveryLevel() {
        engines.tarn(
                """
                CREATE TABLE own.nested (k INT, a ARRAY<ARRAY<SMALLINT>>, m MAP<STRING, ARRAY<DATE>>,
                    s STRUCT<Name: STRING, parts: ARRAY<STRUCT<x: DECIMAL(9, 2), y: DATETIME(3)>>, z: INT>)
                DUPLICATE KEY (k)""" + UNCOMPACTED + ")",
                """
                INSERT INTO own.nested SELECT n, if(n % 7 = 0, NULL, array(array(n, NULL), NULL, array())),
                    if(n % 5 = 0, NULL, map(concat('k', n), array(DATE '2024-01-01'), NULL, NULL)),
                    if(n % 3 = 0, NULL, struct(nullif(n % 2, 0), array(struct(n / 4, '2024-01-01 10:00:00.5'), NULL), n))
                FROM""" + " " + numbers(500),
                "INSERT INTO own.nested VALUES (-1, [], map(), struct(NULL, NULL, NULL))",
                "DELETE FROM own.nested WHERE k = 11");

        assertBothRoutes("own.nested", "*", 500);
        engines.assertSameRows(
                "SELECT struct_element(s, 'z'), map_keys(m) FROM own.nested WHERE struct_element(s, 'z') > 495",
                "SELECT s.z, m.key FROM rest.own.nested WHERE s.z > 495",
                3);
    }

    @Test
    void jsonSketchesAndNestedAddressesAndWideNumbersAreText() {
        engines.tarn(
                "CREATE TABLE own.texts (k INT, j JSON REPLACE, b BITMAP BITMAP_UNION, h HLL HLL_UNION,"
                        + " a ARRAY<IPV4> REPLACE, l ARRAY<LARGEINT> REPLACE, d ARRAY<DECIMAL(50, 2)> REPLACE) AGGREGATE KEY (k)"
                        + UNCOMPACTED + ")",
                "INSERT INTO own.texts SELECT 1, '{\"a\": [1]}', to_bitmap(n), hll_hash(n), ['10.0.0.1', NULL], [7], [-1.5] FROM "
                        + numbers(300));

        List<Object> row =
                engines.spark("SELECT j, a, l, d, b, h FROM rest.own.texts").get(0);

        assertThat(row).startsWith("{\"a\":[1]}", Arrays.asList("10.0.0.1", null), List.of("7"), List.of("-1.50"));
        assertThat(engines.tarn("SELECT bitmap_count(bitmap_from_base64('%s')), hll_cardinality(hll_from_base64('%s'))"
                        .formatted(row.get(4), row.get(5))))
                .isEqualTo(engines.tarn("SELECT 300, hll_cardinality(h) FROM own.texts"));
    }

    @Test
    void notANumberAndZerosPassFiltersAsInTarn() {
        engines.tarn(
                "CREATE TABLE own.floats (k INT, d DOUBLE) DUPLICATE KEY (k)" + UNCOMPACTED + ")",
                "INSERT INTO own.floats SELECT n, if(n = 0, CAST('NaN' AS DOUBLE), n) FROM " + numbers(200),
                "INSERT INTO own.floats SELECT n, CAST('-0.0' AS DOUBLE) FROM " + numbers(200),
                "INSERT INTO own.floats SELECT n, CAST('-Infinity' AS DOUBLE) FROM " + numbers(200));

        assertBothRoutes("own.floats", "*", 600);
        assertBothRoutes("own.floats WHERE d > 1000", "*", 1);
        assertBothRoutes("own.floats WHERE d <= 0", "*", 400);
    }

    /** The file has several row groups, which the engine copies side by side. */
    @Test
    void deletedPositionsHoldInALargeCopy() {
        engines.tarn(
                "CREATE TABLE own.large (k INT, a IPV4) DUPLICATE KEY (k)" + UNCOMPACTED + ")",
                "INSERT INTO own.large SELECT n, '10.0.0.1' FROM " + numbers(400_000),
                "DELETE FROM own.large WHERE k % 1000 <> 0");

        assertBothRoutes("own.large", "k", 400);
    }

    @Test
    void sparkCannotChangeTheTable() {
        engines.tarn("CREATE TABLE own.kept AS SELECT n FROM " + numbers(200));

        for (String route : Engines.ROUTES) {
            for (String change : List.of(
                    "INSERT INTO %s VALUES (1)",
                    "DELETE FROM %s WHERE n = 1",
                    "ALTER TABLE %s ADD COLUMN more INT",
                    "ALTER TABLE %s RENAME TO own.taken",
                    "DROP TABLE %s",
                    "DROP TABLE %s PURGE")) {
                assertThatThrownBy(() -> engines.spark(change.formatted(route + ".own.kept")), change)
                        .hasMessageMatching("(?s).*(Tarn|GC is disabled).*");
            }
        }
        assertBothRoutes("own.kept", "*", 200);
    }

    /** Every column's value in the row k = 1 is looked for, which goes through bounds, dictionaries and filters. */
    private void assertValuesAndFilters(String table, List<Sample> samples, int rows) {
        String shown = each(samples, (column, sample) -> sample.comparable(column));
        assertBothRoutes(table, "k, " + shown, rows);
        List<Object> texts = engines.tarn(
                        "SELECT " + each(samples, (column, sample) -> "CAST(" + column + " AS STRING)") + " FROM "
                                + table + " WHERE k = 1")
                .get(0);
        List<String> counts = new ArrayList<>();
        for (int i = 0; i < samples.size(); i++) {
            boolean ordered = !samples.get(i).isTextOutside();
            for (String test : ordered ? List.of("= ?", "<> ?", "<= ?", "IS NOT NULL") : List.of("= ?")) {
                String condition = "c" + i + " " + test.replace("?", literal(texts.get(i), samples.get(i)));
                counts.add("SELECT 'c" + i + " " + test + "', count(*) FROM %1$s" + table + " WHERE " + condition);
            }
        }
        String all = String.join(" UNION ALL ", counts);
        engines.assertSameRows(all.formatted(""), forSpark(all.formatted("rest.")), counts.size());
    }

    private static String forSpark(String sql) {
        return sql.replaceAll("AS DATETIME(\\(\\d\\))?", "AS TIMESTAMP_NTZ")
                .replace("AS TIMESTAMPTZ(3)", "AS TIMESTAMP");
    }

    private static String literal(Object text, Sample sample) {
        boolean isText = sample.isTextOutside() || sample.type().matches(".*(CHAR|STRING).*");
        return isText ? "'" + text + "'" : "CAST('" + text + "' AS " + sample.type() + ")";
    }

    private void assertBothRoutes(String from, String columns, int rows) {
        for (String route : Engines.ROUTES) {
            engines.assertSameRows(
                    "SELECT " + columns + " FROM " + from,
                    forSpark("SELECT " + columns + " FROM " + route + "." + from),
                    rows);
        }
    }

    private static String each(List<Sample> samples, BiFunction<String, Sample, String> sql) {
        return IntStream.range(0, samples.size())
                .mapToObj(i -> sql.apply("c" + i, samples.get(i)))
                .collect(Collectors.joining(", "));
    }

    private static String numbers(int count) {
        return "(SELECT number AS n FROM numbers('number' = '" + count + "')) numbers";
    }
}
