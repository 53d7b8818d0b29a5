package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark keeps its own tables, views and functions in Tarn's metastore, and Tarn reads and writes the same rows. */
@Tag("full")
@ExtendWith(Engines.Shared.class)
class SparkMetastoreTest {
    private static final String COLUMNS =
            "id BIGINT, Label STRING, price DECIMAL(9, 2), ratio DOUBLE, seen TIMESTAMP, ok BOOLEAN";
    private static final String NESTED =
            ", tags ARRAY<STRING>, counts MAP<STRING, INT>, place STRUCT<x: INT, y: STRING>";

    /** Twelve partitions, whose values include a NULL and what a path must escape. */
    private static final String ROWS = """
            SELECT id, if(id %% 9 = 0, NULL, concat('naïve "', id, '"')), id / 4, id / 3,
                TIMESTAMP '2026-01-01 10:00:00.125' + make_interval(0, 0, 0, CAST(id AS INT)), id %% 2 = 0 %s,
                date_add(DATE '2026-03-01', CAST(id %% 3 AS INT)),
                array('north', 'a/b c', 'x=1%%', NULL)[CAST(id %% 4 AS INT)]
            FROM range(120)""";

    private static final String NESTED_VALUES =
            ", array('a', string(id)), map('k', CAST(id AS INT)), named_struct('x', 1, 'y', nullif(string(id), '5'))";

    private final Engines engines;

    SparkMetastoreTest(Engines engines) {
        this.engines = engines;
    }

    @BeforeAll
    static void createDatabase(Engines engines) {
        engines.spark("CREATE DATABASE theirs COMMENT 'made by Spark'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            source_parquet ; true  ; USING parquet
            source_json    ; true  ; USING json
            source_csv     ; false ; USING csv
            hive_parquet   ; true  ; STORED AS PARQUET
            hive_text      ; true  ; STORED AS TEXTFILE
            hive_delimited ; false ; ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' NULL DEFINED AS 'none' STORED AS TEXTFILE
            """)
    void aPartitionedTableFromCreateToDrop(String name, boolean nested, String format) {
        String table = "theirs." + name;
        engines.spark(
                "CREATE TABLE %s (%s, day DATE, region STRING) %s PARTITIONED BY (day, region)"
                        .formatted(table, COLUMNS + (nested ? NESTED : ""), format),
                "INSERT INTO " + table + " " + ROWS.formatted(nested ? NESTED_VALUES : ""));
        assertThat(engines.spark("SHOW PARTITIONS " + table)).hasSize(12);
        assertSameByRegion(table, 120);
        assertSameByRegion(table + " WHERE day > DATE '2026-03-02' AND region = 'a/b c'", 10);
        assertSameByRegion(table + " WHERE region LIKE 'no%' OR region IN ('x=1%', 'south')", 60);
        assertSameByRegion(table + " WHERE region IS NULL", 30);

        String renamed = table + "_2";
        engines.spark(
                "ALTER TABLE " + table + " ADD COLUMNS (added INT)",
                "INSERT OVERWRITE " + table
                        + " PARTITION (day = '2026-03-01', region = 'north') (id, added) VALUES (-1, 1)",
                "ALTER TABLE " + table + " DROP PARTITION (day = '2026-03-02')",
                "ALTER TABLE " + table + " ADD PARTITION (day = '2026-04-01', region = 'empty')",
                "ALTER TABLE " + table + " PARTITION (day = '2026-03-03', region = 'north')"
                        + " RENAME TO PARTITION (day = '2026-03-03', region = 'south')",
                "ALTER TABLE " + table + " SET TBLPROPERTIES ('team' = 'sales')",
                "ALTER TABLE " + table + " RENAME TO " + renamed,
                "ANALYZE TABLE " + renamed + " PARTITION (day, region) COMPUTE STATISTICS");
        assertSameByRegion(renamed, 71);
        assertSameByRegion(renamed + " WHERE region = 'south'", 10);

        engines.tarn(
                "INSERT INTO " + renamed + " SELECT * FROM " + renamed + " WHERE day = '2026-03-03'",
                "INSERT INTO " + renamed
                        + " (id, label, added, day, region) VALUES (-2, 'Tarn', 2, '2026-05-01', 'n:e#w')");
        engines.spark("REFRESH TABLE " + renamed);
        assertSameByRegion(renamed, 112);
        assertSameByRegion(renamed + " WHERE region = 'n:e#w'", 1);

        Path location = locationOf(renamed);
        assertThat(location).isNotEmptyDirectory();
        engines.spark("DROP TABLE " + renamed);
        assertThat(location).doesNotExist();
        assertThatThrownBy(() -> engines.tarn("SELECT * FROM " + renamed)).hasMessageContaining("does not exist");
    }

    /** Without partitions, since Spark itself fails on a partitioned table with this SerDe. */
    @Test
    void aTableWithHivesJsonSerDe() {
        engines.spark(
                "CREATE TABLE theirs.hive_json (" + COLUMNS + NESTED + ", day DATE, region STRING)"
                        + " ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe' STORED AS TEXTFILE",
                "INSERT INTO theirs.hive_json " + ROWS.formatted(NESTED_VALUES));
        assertSame("theirs.hive_json", 120);

        engines.tarn("INSERT INTO theirs.hive_json SELECT * FROM theirs.hive_json");

        assertSame("theirs.hive_json", 240);
    }

    /** Each route also reads, and writes to, what the other made. */
    @ParameterizedTest
    @CsvSource({"rest, thrift, 3", "thrift, rest, 2"})
    void anIcebergTableFromCreateToDrop(String route, String otherRoute, int format) {
        String table = "theirs.iceberg_" + route;
        String made = route + "." + table;
        engines.spark(
                "CREATE TABLE %s (%s, day DATE, region STRING) USING iceberg PARTITIONED BY (month(day), region) %s"
                        .formatted(
                                made,
                                COLUMNS + NESTED,
                                "TBLPROPERTIES ('format-version' = '" + format
                                        + "', 'write.delete.mode' = 'merge-on-read')"),
                "INSERT INTO " + made + " " + ROWS.formatted(NESTED_VALUES),
                "DELETE FROM " + made + " WHERE id % 10 = 1",
                "ALTER TABLE " + made + " RENAME COLUMN Label TO title",
                "ALTER TABLE " + made + " ADD COLUMN added INT",
                "UPDATE " + otherRoute + "." + table + " SET added = 1 WHERE region = 'north'",
                "ALTER TABLE " + made + " RENAME TO " + table + "_2");
        engines.tarn("INSERT INTO " + table + "_2 (id, title, day, region) VALUES (-1, 'Tarn', '2026-05-01', 'south')");

        for (String each : Engines.ROUTES) {
            engines.assertSameRows("SELECT * FROM " + table + "_2", "SELECT * FROM " + each + "." + table + "_2", 109);
            assertThat(engines.spark("SELECT * FROM " + each + "." + table + "_2.snapshots"))
                    .hasSize(4);
        }
        Path file = Path.of(engines.spark("SELECT file_path FROM " + made + "_2.data_files")
                .get(0)
                .get(0)
                .toString()
                .replaceFirst("^file:", ""));
        assertThat(file).exists();
        engines.spark("DROP TABLE " + made + "_2 PURGE");
        assertThat(file).doesNotExist();
        assertThatThrownBy(() -> engines.tarn("SELECT * FROM " + table + "_2")).hasMessageContaining("does not exist");
    }

    @Test
    void theRestCatalogStagesACreateOrReplace() {
        engines.spark(
                "CREATE NAMESPACE rest.staged",
                "CREATE TABLE rest.staged.t USING iceberg AS SELECT id FROM range(3)",
                "CREATE OR REPLACE TABLE rest.staged.t USING iceberg AS SELECT id, string(id) AS text FROM range(5)");

        engines.assertSameRows("SELECT * FROM staged.t", "SELECT * FROM rest.staged.t", 5);
        assertThat(engines.spark("SHOW TABLES IN thrift.staged")).containsExactly(List.of("staged", "t", false));
        engines.spark("DROP TABLE rest.staged.t", "DROP NAMESPACE rest.staged");
        assertThat(engines.tarn("SHOW DATABASES LIKE 'staged'")).isEmpty();
    }

    @Test
    void anExternalTableKeepsItsFiles() {
        Path lake = engines.folder("lake");
        engines.tarn(
                "CREATE CATALOG lake PROPERTIES ('type' = 'filesystem', 'path' = '" + lake + "')",
                "CREATE TABLE lake.sales PARTITION BY (shop) AS SELECT number AS id, number % 3 AS shop FROM numbers('number' = '30')");
        engines.spark(
                "CREATE EXTERNAL TABLE theirs.sales (id BIGINT) PARTITIONED BY (shop INT) STORED AS PARQUET LOCATION '"
                        + lake.resolve("sales") + "'",
                "MSCK REPAIR TABLE theirs.sales");
        assertSame("theirs.sales WHERE shop <> 1", 20);

        engines.spark("DROP TABLE theirs.sales");

        assertThat(engines.tarn("SELECT * FROM lake.sales")).hasSize(30);
    }

    @Test
    void sparkReadsTheTablesThatTarnCreates() {
        engines.tarn(
                "CREATE EXTERNAL TABLE theirs.by_tarn (id INT, words STRING, day DATE) ENGINE = hive PARTITION BY LIST (day) ()",
                "INSERT INTO theirs.by_tarn VALUES (1, 'one', '2026-01-01'), (2, NULL, '2026-01-02')",
                "CREATE EXTERNAL TABLE theirs.iceberg_by_tarn (id INT, words STRING) ENGINE = iceberg",
                "INSERT INTO theirs.iceberg_by_tarn VALUES (1, 'one')");

        assertSame("theirs.by_tarn", 2);
        for (String route : Engines.ROUTES) {
            engines.assertSameRows(
                    "SELECT * FROM theirs.iceberg_by_tarn", "SELECT * FROM " + route + ".theirs.iceberg_by_tarn", 1);
        }
    }

    @Test
    void functionsAndViews() {
        String udf = " AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDF%s'";
        engines.spark(
                "CREATE FUNCTION theirs.recased" + udf.formatted("Upper"),
                "CREATE FUNCTION theirs.twice(x INT) RETURNS INT RETURN x * 2",
                "CREATE VIEW theirs.answers AS SELECT theirs.recased('Ab') AS text, theirs.twice(21) AS number");
        assertThat(engines.spark("SELECT * FROM theirs.answers")).containsExactly(List.of("AB", 42L));
        assertThat(engines.tarn("SELECT FUNC_NAME FROM sys.FUNCS ORDER BY 1"))
                .containsExactly(List.of("recased"), List.of("twice"));

        engines.spark(
                "CREATE OR REPLACE FUNCTION theirs.recased" + udf.formatted("Lower"),
                "ALTER VIEW theirs.answers AS SELECT theirs.recased('Ab')  AS text",
                "DROP FUNCTION theirs.twice");
        assertThat(engines.spark("SELECT * FROM theirs.answers")).containsExactly(List.of("ab"));
        assertThat(engines.spark("SHOW USER FUNCTIONS IN theirs"))
                .containsExactly(List.of("spark_catalog.theirs.recased"));

        engines.spark("DROP VIEW theirs.answers", "DROP FUNCTION theirs.recased");
        assertThat(engines.tarn("SELECT * FROM sys.FUNCS")).isEmpty();
    }

    @Test
    void aDatabaseIsAlteredAndDroppedWithWhatItHolds() {
        engines.spark(
                "CREATE DATABASE brief",
                "ALTER DATABASE brief SET DBPROPERTIES ('team' = 'sales')",
                "CREATE TABLE brief.t USING parquet AS SELECT id FROM range(4)",
                "TRUNCATE TABLE brief.t",
                "INSERT INTO brief.t VALUES (9)");
        assertSame("brief.t", 1);
        assertThat(engines.spark("DESCRIBE DATABASE EXTENDED brief")).contains(List.of("Properties", "((team,sales))"));
        Path location = locationOf("brief.t");

        engines.spark("DROP DATABASE brief CASCADE");

        assertThat(location.getParent()).doesNotExist();
        assertThat(engines.tarn("SHOW DATABASES LIKE 'brief'")).isEmpty();
    }

    /** As a folder of Parquet files, it would give deleted and replaced rows too. */
    @Test
    void withoutIcebergSparkDescribesTarnsTableButNeitherReadsNorDropsIt() {
        engines.tarn("CREATE TABLE theirs.own AS SELECT number FROM numbers('number' = '200')");

        assertThat(engines.spark("DESCRIBE theirs.own").get(0)).startsWith("number", "bigint");
        assertThatThrownBy(() -> engines.spark("SELECT * FROM theirs.own")).isInstanceOf(Spark.Failure.class);
        assertThatThrownBy(() -> engines.spark("DROP TABLE theirs.own")).hasMessageContaining("Tarn");
        assertThat(engines.tarn("SELECT * FROM theirs.own")).hasSize(200);
    }

    private void assertSame(String from, int rows) {
        engines.assertSameRows("SELECT * FROM " + from, "SELECT * FROM " + from, rows);
    }

    /** Through one of Hive's SerDes, Spark shows a NULL partition value as its folder's name. Hive and Tarn show NULL. */
    private void assertSameByRegion(String from, int rows) {
        engines.assertSameRows(
                "SELECT * FROM " + from,
                "SELECT * EXCEPT (region), nullif(region, '__HIVE_DEFAULT_PARTITION__') FROM " + from,
                rows);
    }

    private Path locationOf(String table) {
        return engines.spark("DESCRIBE EXTENDED " + table).stream()
                .filter(row -> "Location".equals(row.get(0)))
                .map(row -> Path.of(URI.create(row.get(1).toString())))
                .findFirst()
                .orElseThrow();
    }
}
