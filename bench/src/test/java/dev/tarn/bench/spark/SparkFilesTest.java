package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Untidy files, old timestamps, and the tables that Tarn creates: Spark and Tarn must read each alike. */
@Tag("full")
@ExtendWith(Engines.Shared.class)
class SparkFilesTest {
    private static final String COLUMNS =
            "n INT, s STRING, ok BOOLEAN, x DOUBLE, price DECIMAL(5, 2), day DATE, seen TIMESTAMP";
    private static final List<String> TEXT = List.of(
            "1,plain,true,1.5,1.25,2024-01-02,2024-01-02 03:04:05",
            "+2, spaced ,TRUE,1e3,1.255,2024-1-2,2024-01-02 03:04:05.123456",
            "3.9,,1,NaN,1234.5,20240102,later",
            " 4,\\N,yes,-Infinity,1e1,,",
            "99999999999,\"a,b\",false,x,x,x,x",
            "6,\"say \\\"hi\\\"\"",
            "7,\"two \"\"quotes\"\" here\",false",
            "8,\"\",false,1,1,2024-01-02,2024-01-02 03:04:05,more,fields",
            "9,mid\"dle\"s,false",
            "10,back\\slash,false",
            "11,dates,false, 2.5 ,.5,2024-01-02,2024-01-02 03:04:05.1234567");
    private static final List<String> JSON = List.of(
            "{\"n\":1,\"s\":\"a\\tb\",\"ok\":true,\"x\":1,\"price\":1.255,\"day\":\"2024-01-02\",\"seen\":\"2024-01-02T03:04:05.678+02:00\"}",
            "{'n':2,'s':{\"k\":[1,2.5]},\"x\":NaN,\"price\":\"1.5\",\"seen\":86400}",
            "{\"n\":\"3\",\"s\":4,\"ok\":\"true\",\"x\":\"1.5\"}",
            "{\"N\":4,\"n\":4.5,\"s\":true,\"x\":\"-Infinity\",\"price\":12345}",
            "[{\"n\":5},{\"n\":6,\"n\":7}]",
            "not JSON");

    private final Engines engines;

    SparkFilesTest(Engines engines) {
        this.engines = engines;
    }

    @BeforeAll
    static void createDatabase(Engines engines) {
        engines.tarn(
                "CREATE DATABASE untidy",
                "CREATE CATALOG untidy_files PROPERTIES ('type' = 'filesystem', 'path' = '" + engines.folder("untidy")
                        + "')");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            lazy    ; 12 ; ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE
            escaped ; 12 ; ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\\\' STORED AS TEXTFILE
            opencsv ; 12 ; ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' STORED AS TEXTFILE
            csv     ; 11 ; USING csv
            doubled ; 10 ; USING csv OPTIONS (escape '\\042', header 'true', nullValue 'x')
            json    ; 7  ; USING json
            """)
    void untidyText(String name, int rows, String format) throws IOException {
        Path folder = Files.createDirectories(engines.folder("untidy").resolve(name));
        Files.writeString(folder.resolve("part"), String.join("\r\n", name.equals("json") ? JSON : TEXT) + "\n\n");
        String columns = name.equals("opencsv") ? "a STRING, b STRING, c STRING" : COLUMNS;
        engines.spark("CREATE TABLE untidy.%s (%s) %s LOCATION '%s'".formatted(name, columns, format, folder));
        assertSame("untidy." + name, rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "text", "json"})
    void aTableOfTarnsMaking(String format) {
        String table = "untidy.made_" + format;
        engines.tarn(
                """
                CREATE TABLE %s (t TINYINT, v VARCHAR(2), f FLOAT, wide DECIMAL(30, 4), seen DATETIME(6), a ARRAY<STRING>,
                    m MAP<STRING, ARRAY<INT>>, r STRUCT<x: INT, y: DATE>, p INT)
                ENGINE = hive PARTITION BY LIST (p) () PROPERTIES ('file_format' = '%s')""".formatted(table, format),
                "INSERT INTO " + table + " (p) VALUES (1), (2)",
                "INSERT OVERWRITE TABLE " + table + " " + """
                 SELECT -1, 'éé', 0.1, 12345678901234567890.1234, '2024-01-02 03:04:05.678', ['a', NULL], map('k', [1, 2]),
                    named_struct('x', 1, 'y', '2024-01-02'), 1""");
        assertSame(table, 2);
    }

    @Test
    void eachFormOfTimestampInAnotherZone() {
        engines.spark("CREATE TABLE untidy.times (moment TIMESTAMP, clock TIMESTAMP_NTZ, day DATE) USING parquet");
        for (String form : List.of("TIMESTAMP_MICROS", "TIMESTAMP_MILLIS", "INT96")) {
            engines.spark(
                    "SET spark.sql.parquet.outputTimestampType = " + form,
                    "INSERT INTO untidy.times VALUES (TIMESTAMP '1500-06-01 12:00:00.5', TIMESTAMP_NTZ '2024-06-01 12:00:00', DATE '0001-01-01'),"
                            + " (TIMESTAMP '2024-06-01 12:00:00.5', NULL, NULL)");
        }
        assertSame("untidy.times", 6);
        try {
            engines.tarn(
                    "SET time_zone = 'America/New_York'",
                    "INSERT INTO untidy.times VALUES ('2024-01-01 00:00:00', '2024-01-01 00:00:00', NULL)");
            engines.spark("REFRESH TABLE untidy.times");
            engines.assertSameRows(
                    "SELECT moment, clock FROM untidy.times WHERE day IS NULL",
                    "SELECT from_utc_timestamp(moment, 'America/New_York'), clock FROM untidy.times WHERE day IS NULL",
                    4);
        } finally {
            engines.tarn("SET time_zone = 'UTC'");
        }
    }

    @Test
    void daysOfTheJulianCalendarAreRefused() {
        engines.spark(
                "CREATE TABLE untidy.julian (day DATE) USING parquet",
                "SET spark.sql.parquet.datetimeRebaseModeInWrite = LEGACY",
                "INSERT INTO untidy.julian VALUES (DATE '2024-01-01')");
        assertSame("untidy.julian", 1);
        engines.spark(
                "INSERT INTO untidy.julian VALUES (DATE '1000-01-01')",
                "RESET spark.sql.parquet.datetimeRebaseModeInWrite");
        assertThatThrownBy(() -> engines.tarn("SELECT * FROM untidy.julian")).hasMessageContaining("Julian calendar");
    }

    private void assertSame(String table, int rows) {
        engines.assertSameRows("SELECT * FROM " + table, "SELECT * FROM " + table, rows);
    }
}
