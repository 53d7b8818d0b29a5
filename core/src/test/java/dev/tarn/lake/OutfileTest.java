package dev.tarn.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.scenario.S3Server;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutfileTest extends S3TestBase {
    private static final String FAILING = "SELECT number + 9223372036854625807 FROM numbers('number' = '200000')";

    @Test
    void textIsDorissButQuotedWhereItMustBe() {
        String values = "NULL, '', '\\\\N', 'a\\tb', true";
        lake.rows("SELECT 1, " + values + into("engine/", ""));
        lake.rows("SELECT 'x', " + values + into("rows/", ""));

        assertThat(s3.keys().stream().map(key -> new String(s3.get(key), UTF_8)))
                .containsExactly("1\t\\N\t\t\"\\N\"\t\"a\tb\"\t1\n", "x\t\\N\t\t\"\\N\"\t\"a\tb\"\t1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {",", "||"})
    void severalFilesKeepTheOrderAndOneMarkerFollowsThem(String separator) {
        List<String> writes = Collections.synchronizedList(new ArrayList<>());
        s3.observe((operation, request) -> {
            if (operation.equals("putBlob")) {
                writes.add(request.contains("SUCCESS") ? "marker" : "file");
            }
        });
        List<String> summary = lake.rows(
                "SELECT number, repeat('line\\n\"', 1000) AS x FROM numbers('number' = '1000') ORDER BY number DESC"
                        + into(
                                        "out/p_",
                                        "'max_file_size' = '5MB', 'success_file_name' = 'SUCCESS', 'column_separator' = '"
                                                + separator + "',")
                                .replace("PROPERTIES", "FORMAT AS csv_with_names PROPERTIES"));

        assertThat(summary.get(0)).startsWith("2|1000|").contains("|s3://bucket/out/p_");
        // The test server may answer an empty upload before the client has finished it, and the client then sends it
        // again.
        assertThat(String.join(" ", writes)).matches("file file( marker)+");
        assertThat(s3.keys()).hasSize(3).contains("out/p_SUCCESS").allMatch(key -> s3.get(key).length <= 5 << 20);
        assertThat(lake.rows(
                        "SELECT number FROM s3('uri' = 's3://bucket/out/p_*.csv', 'format' = 'csv_with_names', 'column_separator' = '%s', %s) WHERE length(x) = 6000"
                                .formatted(separator, s3.propertiesSql())))
                .isEqualTo(
                        IntStream.range(0, 1000).mapToObj(i -> "" + (999 - i)).toList());
    }

    @Test
    void aFailedQueryWritesNoMarkerAndDeletesNothing() {
        String target = into("out/", "'delete_existing_files' = 'true', 'success_file_name' = '_SUCCESS',");
        assertRefused(FAILING + target, "range");
        assertBucketIsEmpty();

        lake.rows("SELECT 1" + target);
        List<String> earlier = s3.keys();
        assertRefused(FAILING + target, "range");
        s3.observe((operation, request) -> {
            if (operation.equals("putBlob")) {
                throw S3Server.refusal(403, "AccessDenied");
            }
        });
        assertRefused("SELECT 2" + target, "AccessDenied");
        assertThat(s3.keys()).hasSize(2).isEqualTo(earlier);
    }

    @Test
    void aParallelExportHasEveryRowOnceAndOnlyOlderFilesGo() throws IOException {
        lake.rows(
                "CREATE TABLE t DISTRIBUTED BY HASH (number) BUCKETS 4 AS SELECT number FROM numbers('number' = '5000')");
        for (String name : List.of("out/e_old.csv", "out/other.csv", "out/e_folder/e_kept.csv")) {
            s3.put(name, "-1\n");
            lake.write(name, "-1\n");
        }
        String properties = " PROPERTIES ('parallelism' = '4', 'delete_existing_files' = 'true')";
        lake.rows("EXPORT TABLE t TO 's3://bucket/out/e_'" + properties + " WITH S3 (" + s3.propertiesSql() + ")");
        lake.rows("EXPORT TABLE t TO 'file://" + lake.root + "/out/e_'" + properties);

        String rows = "SELECT count(*), count(DISTINCT c1) FROM %s, 'format' = 'csv')";
        assertThat(lake.rows(
                        rows.formatted("s3('uri' = '" + s3.endpoint() + "/bucket/out/e_*', " + s3.propertiesSql())))
                .containsExactly("5000|5000");
        assertThat(lake.rows(rows.formatted("local('file_path' = '" + lake.root + "/out/e_*'")))
                .containsExactly("5000|5000");
        assertThat(s3.keys()).hasSize(3).contains("out/other.csv", "out/e_folder/e_kept.csv");
        assertThat(lake.root.resolve("out").toFile().list()).hasSize(3).contains("other.csv", "e_folder");
        assertThat(lake.rows("SHOW EXPORT")).hasSize(2).noneMatch(row -> row.contains(S3Server.SECRET_KEY));
    }

    @Test
    void noMessageShowsAKeyAndNoPathReachesTheWarehouse() {
        assertThatThrownBy(() -> lake.rows(
                        "INSERT INTO s3('uri' = 's3://bucket/a', 'format' = 'csv', 's3.secretkey' = 'hunter2', "
                                + s3.propertiesSql() + ") SELECT 1"))
                .hasMessageContaining("Did you mean 's3.secret_key'?")
                .hasMessageNotContaining("hunter2");
        assertRefused(
                "SELECT 1 INTO OUTFILE 'file://" + lake.data + "/' PROPERTIES ('delete_existing_files' = 'true')",
                "the warehouse's own files");
    }

    private String into(String prefix, String properties) {
        return " INTO OUTFILE 's3://bucket/" + prefix + "' PROPERTIES (" + properties + s3.propertiesSql() + ")";
    }
}
