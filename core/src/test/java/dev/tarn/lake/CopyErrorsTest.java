package dev.tarn.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.scenario.S3Server;
import dev.tarn.session.Credential;
import dev.tarn.session.Session;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CopyErrorsTest extends LakeTestBase {
    private static final String ERRORS =
            "SELECT file_name, line_number, `row_number`, column_name FROM TABLE(copy_errors('t')) ORDER BY 1, 2";
    private static final String HISTORY = "SELECT file_path, file_state, records_loaded_count, records_rejected_count"
            + " FROM sys.copy_errors_history ORDER BY 1";

    @BeforeEach
    void writeFiles() throws IOException {
        lake.rows("CREATE TABLE t (id INT NOT NULL, name VARCHAR(4), day DATE)"
                + " PARTITION BY RANGE(id) (PARTITION p VALUES LESS THAN ('100'))");
        lake.write("in/bad.csv", """
                id,name,day
                1,"a
                b",01/02/2025

                2,abcdef,
                3,abcéf,
                4,too,many,fields
                5,"a"b,
                100,far,
                6,ok,13/02/2025
                """);
        lake.write("in/good.csv", "NAME;id;day\ng;7;\n");
        lake.write("in/open.csv", "id,name,day\n8,a,\n9,\"never closed,\n");
    }

    @Test
    void continueDropsBadRowsAndRecordsEach() {
        assertThat(lake.rows("COPY INTO t FROM '@lake/in' (ON_ERROR 'continue')"))
                .containsExactly("3|6");
        assertThat(lake.rows("SELECT id, day FROM t ORDER BY id"))
                .containsExactly("1|2025-02-01", "6|2025-02-13", "7|null");
        assertThat(lake.rows(HISTORY))
                .containsExactly("lake/in/bad.csv|PARTIALLY_LOADED|2|5", "lake/in/open.csv|SKIPPED|0|1");
        assertThat(lake.rows(ERRORS))
                .containsExactly(
                        "lake/in/bad.csv|5|2|name",
                        "lake/in/bad.csv|6|3|name",
                        "lake/in/bad.csv|7|4|null",
                        "lake/in/bad.csv|8|5|null",
                        "lake/in/bad.csv|9|6|null",
                        "lake/in/open.csv|null|null|null");
        assertThat(String.join("\n", lake.rows("SELECT error FROM TABLE(copy_errors('t'))")))
                .contains("'abcéf', which is too long", "4 fields", "closing quote", "no partition", "never ends");
    }

    @Test
    void skipFileLoadsOnlyFaultlessFiles() {
        assertThat(lake.rows("COPY INTO t FROM '@lake/in' (ON_ERROR 'skip_file')"))
                .containsExactly("1|6");
        assertThat(lake.rows("SELECT id FROM t")).containsExactly("7");
        assertThat(lake.rows(HISTORY)).containsExactly("lake/in/bad.csv|SKIPPED|0|5", "lake/in/open.csv|SKIPPED|0|1");
    }

    @Test
    void abortAndCleanFilesLeaveNoRecord() {
        assertRefused("COPY INTO t FROM '@lake/in' (ON_ERROR 'abort')", "line 7 of 'lake/in/bad.csv'");
        assertThat(lake.rows("COPY INTO t FROM '@lake/in/good.csv' (ON_ERROR 'continue')"))
                .containsExactly("1|0");
        assertThat(lake.rows(HISTORY)).isEmpty();
        assertThat(lake.rows(ERRORS)).isEmpty();
    }

    @Test
    void theLatestJobIsShownUnlessOneIsNamed() {
        assertThat(lake.rows("COPY INTO t FROM '@lake/in/open.csv' (ON_ERROR 'continue')"))
                .containsExactly("0|1");
        String first = lake.rows("SELECT job_id FROM sys.copy_errors_history").get(0);
        lake.rows("COPY INTO t FROM '@lake/in/bad.csv' (ON_ERROR 'skip_file')");
        assertThat(lake.rows(ERRORS)).hasSize(5);
        assertThat(lake.rows("SELECT file_name FROM TABLE(copy_errors('default.t', '" + first + "', true))"))
                .containsExactly("lake/in/open.csv");
        assertRefused("SELECT * FROM TABLE(copy_errors('t', 'other'))", "job id 'other'");
        assertRefused("SELECT * FROM TABLE(copy_errors(1))", "wrong arguments");
    }

    @Test
    void usersSeeOnlyTheirOwnErrors() {
        lake.rows("CREATE USER ann IDENTIFIED BY 'secret'");
        lake.rows("GRANT SELECT_PRIV ON lake.*.* TO ann");
        lake.rows("COPY INTO t FROM '@lake/in/bad.csv' (ON_ERROR 'continue')");
        try (Session ann = lake.warehouse.login("ann", "127.0.0.1", Credential.password("secret"))) {
            assertThatThrownBy(() -> ann.execute(ERRORS)).hasMessageContaining("LOAD_PRIV");
            lake.rows("GRANT LOAD_PRIV ON `default`.t TO ann");
            assertThat(ann.execute(ERRORS).next()).isFalse();
            assertThat(ann.execute(HISTORY).next()).isFalse();
            ann.execute("COPY INTO t FROM '@lake/in/open.csv' (ON_ERROR 'continue')");
            assertThat(ann.execute(ERRORS).next()).isTrue();
        }
        assertThat(lake.rows("SELECT user_name FROM sys.copy_errors_history ORDER BY 1"))
                .containsExactly("'ann'@'%'", "'root'@'%'");
    }

    @Test
    void filesOnS3AreSortedAlike() {
        try (S3Server s3 = new S3Server()) {
            lake.rows(s3.createCatalog("s3", "s3://bucket/root"));
            s3.put("root/in/a.csv", "id\n1\nx\n");
            s3.put("root/in/b.csv", "id\n2\n");
            s3.put("root/in/c.txt", "id\n3\n");
            assertThat(lake.rows("COPY INTO t FROM '@s3/in' REGEX '.*csv' (ON_ERROR 'continue')"))
                    .containsExactly("2|1");
            assertThat(lake.rows(ERRORS)).containsExactly("s3/in/a.csv|3|2|id");
        }
    }

    @Test
    void jsonLinesGoOnAfterAMalformedLineButAnArrayCannot() throws IOException {
        lake.write("json/a.jsonl", "{\"id\": 1}\n{\"id\": 2, \n\n7\n{\"id\": \"x\"}\n{\"id\": 3}\n{\"id\"");
        lake.write("json/b.json", "[{\"id\": 4},\n{\"id\": }]");
        lake.write("json/c.json", "[{\"id\": 5},\n{\"name\": \"none\"}]");
        assertThat(lake.rows("COPY INTO t FROM '@lake/json' (ON_ERROR 'continue')"))
                .containsExactly("3|6");
        assertThat(lake.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "3", "5");
        assertThat(lake.rows(ERRORS))
                .containsExactly(
                        "lake/json/a.jsonl|2|2|null",
                        "lake/json/a.jsonl|4|3|null",
                        "lake/json/a.jsonl|5|4|id",
                        "lake/json/a.jsonl|7|6|null",
                        "lake/json/b.json|null|null|null",
                        "lake/json/c.json|2|2|id");
    }

    @Test
    void parquetIsSkippedByTheFile() throws IOException {
        lake.rows("CREATE TABLE lake.p.a AS SELECT 1 AS id");
        lake.rows("CREATE TABLE lake.p.b AS SELECT 100 AS id");
        lake.write("p/c.parquet", "not Parquet at all");
        assertRefused("COPY INTO t FROM '@lake/p' (ON_ERROR 'continue')", "for Parquet");
        assertThat(lake.rows("COPY INTO t FROM '@lake/p' (ON_ERROR 'skip_file')"))
                .containsExactly("1|2");
        assertThat(lake.rows("SELECT id FROM t")).containsExactly("1");
    }

    @Test
    void everyBadRowIsCountedThoughNotAllAreKept() throws IOException {
        lake.write("many.csv", "id,name\n" + "1,a\nx,b\n".repeat(20_000));
        assertThat(lake.rows("COPY INTO t FROM '@lake/many.csv' (ON_ERROR 'continue')"))
                .containsExactly("20000|20000");
        assertThat(lake.rows("SELECT count(*), min(line_number), max(line_number) FROM TABLE(copy_errors('t'))"))
                .containsExactly("10000|3|20001");
    }

    @Test
    void aPreviewShowsFittedRowsAndWritesNothing() throws IOException {
        lake.rows("SET copy_into_preview_rows = 2");
        assertThat(lake.rows("COPY INTO t FROM '@lake/in' (ON_ERROR 'continue')"))
                .containsExactly("1|a\nb|2025-02-01", "6|ok|2025-02-13");
        assertThat(lake.rows("COPY INTO t FROM '@lake/in/good.csv'")).containsExactly("7|g|null");
        lake.write("late.csv", "id\n" + "1\n".repeat(5000) + "100\n");
        assertRefused("COPY INTO t FROM '@lake/late.csv'", "line 5002 of", "no partition");
        assertThat(lake.rows("SELECT count(*) FROM t")).containsExactly("0");
        assertThat(lake.rows(HISTORY)).isEmpty();
    }
}
