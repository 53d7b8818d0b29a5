package dev.tarn.bench.spark;

import static dev.tarn.bench.spark.TwinWrites.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.EngineSql;
import dev.tarn.session.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A CTAS into a catalog of files gives the same folder on Spark as in Tarn. */
class SparkExportTest {
    private static final String EVERY_TYPE = """
            SELECT number AS n, number > 1 AS flag, CAST(number AS TINYINT) AS tiny, CAST(number AS INT) AS whole,
              CAST(number - 2 AS LARGEINT) * 1000000000000000000000 AS large, CAST(number / 8 AS DECIMAL(3,3)) AS fraction,
              CAST(-number AS DECIMAL(30,2)) AS wide, CAST(number / 10 AS FLOAT) AS single,
              CAST(elt(number + 1, 'NaN', '1e10', '-0.5') AS DOUBLE) AS twice, CAST(20240228 + number AS DATE) AS day,
              CAST('1969-12-31 23:59:59.25' AS DATETIME(3)) AS moment, CAST('-01:02:03' AS TIME) AS span,
              CAST(concat('10.0.0.', number) AS IPV4) AS ip, X'00FF0A' AS bytes, CAST('{"a": [1]}' AS JSON) AS document,
              elt(number + 1, 'a,"b"\\n\\tc', '', '#é') AS `the "text"`, NULL AS nothing, [number, NULL] AS list,
              map('k', CAST(number AS LARGEINT)) AS pairs, named_struct('a b', number, 'c', ['x']) AS members
            FROM numbers("number" = "4") ORDER BY n""";

    @TempDir
    Path directory;

    private TwinWrites twins;

    @BeforeEach
    void open() {
        twins = new TwinWrites(directory, SharedCluster.url());
    }

    @AfterEach
    void close() {
        twins.close();
    }

    @Test
    void writesAFolderForEachValue() throws IOException {
        create(
                "PARTITION BY (kind) LOCALSORT BY (n) STORE AS (type => 'text')",
                "SELECT 9 - number AS n, elt(number % 4, 'a/b', 'é', '') AS kind FROM numbers('number' = '20')");

        assertThat(contents("spark")).hasSize(4).isEqualTo(contents("tarn"));
    }

    @Test
    @Tag("full")
    void writesEveryTypeInEveryFormat() throws IOException {
        for (String format : List.of(
                "'text'",
                "'text', fieldDelimiter => '||', quote => '''', escape => '\\\\', bom => true",
                "'json'",
                "'json', prettyPrint => true",
                "'arrow'",
                "'parquet'")) {
            create("STORE AS (type => " + format + ") WITH SINGLE WRITER", EVERY_TYPE);

            assertThat(read("spark")).as(format).isEqualTo(read("tarn"));
            if (!format.equals("'parquet'")) {
                assertThat(contents("spark").values())
                        .containsExactlyElementsOf(contents("tarn").values());
            }
        }
        assertThat(parquetSchema("spark")).isEqualTo(parquetSchema("tarn"));
    }

    @Test
    @Tag("full")
    void keepsTheOrderOfTheQueryAcrossFilesOfTheWantedSize() throws IOException {
        run(twins.spark, "SET ctas_max_file_bytes = 100000");

        create("", "SELECT number AS n, md5(number) AS noise FROM numbers('number' = '20000') ORDER BY n DESC");

        assertThat(contents("spark")).hasSizeGreaterThan(2);
        List<List<Object>> files =
                run(twins.spark, "CREATE TABLE files.more AS SELECT number AS n FROM numbers('number' = '0')");
        assertThat(files)
                .singleElement()
                .satisfies(file -> assertThat(file.get(1)).isEqualTo(0L));
        assertThat(run(twins.local, "SELECT count(n) FROM files.more")).containsExactly(List.of(0L));
        assertThat(read("spark")).isEqualTo(read("tarn"));
    }

    @Test
    @Tag("full")
    void keepsEqualValuesInOneBucketAndLeavesNothingOfAFailure() throws IOException {
        create("DISTRIBUTE BY (kind)", "SELECT number % 3 AS kind, number FROM numbers('number' = '3000')");
        assertThat(contents("spark")).hasSize(3);
        Map<String, String> before = contents("");

        assertThatThrownBy(
                        () -> run(
                                twins.spark,
                                "CREATE OR REPLACE TABLE files.spark AS SELECT map(nullif(number, 7), 1) AS m FROM numbers('number' = '9')"))
                .hasMessageContaining("NULL key");

        assertThat(contents("")).isEqualTo(before);
    }

    private void create(String clauses, String query) {
        run(twins.local, "CREATE OR REPLACE TABLE files.tarn " + clauses + " AS " + query);
        run(twins.spark, "CREATE OR REPLACE TABLE files.spark " + clauses + " AS " + query);
    }

    private List<String> read(String folder) {
        List<String> lines = new ArrayList<>();
        try (Result rows = twins.local.execute("SELECT * FROM files." + folder)) {
            lines.add(rows.fields().toString());
            while (rows.next()) {
                lines.add(IntStream.range(0, rows.fields().size())
                        .mapToObj(rows::text)
                        .collect(Collectors.joining("|")));
            }
        }
        return lines;
    }

    private List<?> parquetSchema(String folder) {
        return twins.engine()
                .execute("SELECT name, type, duckdb_type FROM parquet_schema("
                        + EngineSql.text(root().resolve(folder) + "/*.parquet") + ") WHERE column_id > 0");
    }

    /** By their paths in the folder, hidden files too. */
    private Map<String, String> contents(String folder) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        Path top = root().resolve(folder);
        try (Stream<Path> paths = Files.walk(top)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(top.relativize(file).toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }

    private Path root() {
        return directory.resolve("data/files");
    }
}
