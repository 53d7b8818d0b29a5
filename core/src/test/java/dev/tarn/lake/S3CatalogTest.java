package dev.tarn.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.scenario.S3Server;
import dev.tarn.session.Session;
import dev.tarn.session.Workbench;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class S3CatalogTest extends S3TestBase {
    /** 10 MB of text, which takes two parts. */
    static final String LARGE =
            "STORE AS (type => 'text') AS SELECT number, repeat('x', 1000) AS x FROM numbers('number' = '10000')";

    @Test
    void dremiosReferenceStatementWritesOneObject() {
        lake.rows("CREATE VIEW `ops-action` AS SELECT 1 AS id, 'a, b' AS note UNION ALL SELECT 2, NULL");
        List<String> summary = lake.rows("""
                CREATE TABLE "s3"."91733d30-d1d2-46bf-8f2b-3c34d587a96c" STORE AS (type => 'text', fieldDelimiter => ',', lineDelimiter => '
                ') WITH SINGLE WRITER AS SELECT * FROM (
                SELECT * FROM "ops-action"
                ) LIMIT 1000000""");

        String key = "root/91733d30-d1d2-46bf-8f2b-3c34d587a96c/0_0_0.txt";
        assertThat(s3.keys()).containsExactly(key);
        assertThat(s3.get(key)).isEqualTo("id,note\n1,\"a, b\"\n2,\n".getBytes(UTF_8));
        assertThat(summary).singleElement().asString().startsWith("0_0|2|s3://bucket/" + key + "|null|null|20|");
        assertThat(lake.rows("SELECT id + 1, note FROM s3.`91733d30-d1d2-46bf-8f2b-3c34d587a96c`"))
                .containsExactly("2|a, b", "3|null");
    }

    @Test
    void aFolderListsOneLevel() {
        lake.rows("CREATE TABLE s3.`a b`.c STORE AS (type => 'text') WITH SINGLE WRITER AS SELECT 1 AS n");
        Workbench workbench = new Workbench(lake.session);

        assertThat(workbench.files("s3", List.of()).toList()).hasToString("[[a b, folder, 0, null]]");
        assertThat(workbench.files("s3", List.of("a b", "c")).toList().toString())
                .startsWith("[[0_0_0.txt, file, 4, ");
    }

    @Test
    void aLargeFileGoesInPartsThroughPassingFaults() {
        AtomicInteger parts = new AtomicInteger();
        s3.observe((operation, request) -> {
            if (operation.equals("uploadMultipartPart") && parts.incrementAndGet() == 1) {
                throw S3Server.refusal(500, "InternalError");
            }
        });
        lake.rows("CREATE TABLE s3.t " + LARGE);

        assertThat(parts).hasValue(3);
        assertThat(s3.openUploads()).isEmpty();
        assertThat(lake.rows("SELECT count(DISTINCT number), sum(length(x)) FROM s3.t"))
                .containsExactly("10000|10000000");
    }

    @Test
    void aQueryThatFailsLateLeavesNothing() {
        assertRefused(
                "CREATE TABLE s3.t AS SELECT number + 9223372036854625807 AS n FROM numbers('number' = '200000')",
                "range");
        assertBucketIsEmpty();
    }

    @Test
    void aRefusedLastWriteLeavesNothingAndShowsNoSecret() {
        s3.observe((operation, request) -> {
            if (operation.equals("completeMultipartUpload")
                    || (operation.equals("putBlob") && request.contains("k=2"))) {
                throw S3Server.refusal(403, "AccessDenied");
            }
        });
        for (String rest : List.of(LARGE, "PARTITION BY (k) AS SELECT number AS k FROM numbers('number' = '3')")) {
            assertThatThrownBy(() -> lake.rows("CREATE TABLE s3.t " + rest))
                    .hasMessageContainingAll("s3://bucket/root/t/", "AccessDenied")
                    .hasMessageNotContaining(S3Server.SECRET_KEY);
            assertBucketIsEmpty();
        }
    }

    @Test
    void aCancelledUploadIsAborted() {
        s3.observe((operation, request) -> {
            if (operation.equals("uploadMultipartPart")) {
                lake.session.cancel();
            }
        });
        assertThatThrownBy(() -> lake.rows("CREATE TABLE s3.t " + LARGE))
                .isInstanceOfSatisfying(
                        TarnException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.CANCELLED));
        assertBucketIsEmpty();
    }

    @Test
    void aServerThatStallsIsGivenUpAtOnceAfterACancelAndIsUsedWhenItReturns() {
        lake.rows("CREATE TABLE s3.t AS SELECT 7 AS k");
        lake.rows(s3.createCatalog("hasty", "s3://bucket/root")
                .replace("'type'", "'s3.connection.request.timeout' = '300', 'type'"));
        CountDownLatch returned = new CountDownLatch(1);
        AtomicInteger tries = new AtomicInteger();
        s3.observe((operation, request) -> {
            if (operation.equals("getBlob")) {
                tries.incrementAndGet();
                lake.session.cancel();
                Uninterruptibles.awaitUninterruptibly(returned);
            }
        });
        assertRefused("SELECT * FROM hasty.t", "cancelled");
        assertThat(tries).hasValue(1);
        returned.countDown();
        s3.observe((operation, request) -> {});
        assertThat(lake.rows("SELECT * FROM hasty.t")).containsExactly("7");
    }

    @Test
    void whatAKilledProcessUploadedIsNeverReadAndThenCleared() throws Exception {
        String create =
                "CREATE TABLE s3.t PARTITION BY (k) STORE AS (type => 'text') AS SELECT number = 0 AS k, number,"
                        + " repeat('x', 1000) AS x FROM numbers('number' = '10000')";
        CountDownLatch killed = new CountDownLatch(1);
        s3.observe((operation, request) -> {
            if (operation.equals("completeMultipartUpload")) {
                boolean unused = Uninterruptibles.awaitUninterruptibly(killed, 30, TimeUnit.SECONDS);
                throw S3Server.refusal(503, "SlowDown");
            }
        });
        Process writer = lake.inAnotherProcess(create);
        try {
            while (writer.isAlive() && (s3.keys().isEmpty() || s3.openUploads().isEmpty())) {
                Thread.sleep(20);
            }
        } finally {
            writer.destroyForcibly().waitFor();
            killed.countDown();
        }
        s3.observe((operation, request) -> {});
        assertThat(s3.keys()).hasSize(1);
        assertThat(s3.openUploads()).hasSize(1);
        assertRefused("SELECT * FROM s3.t", "no file to read");

        lake.rows(create);
        assertThat(lake.rows("SELECT count(*), count(DISTINCT number) FROM s3.t"))
                .containsExactly("10000|10000");
        assertThat(s3.keys()).hasSize(2);
        assertThat(s3.openUploads()).isEmpty();
    }

    @Test
    void readersSeeTheOldRowsUntilAReplacementIsCommitted() {
        String query = " TABLE s3.t PARTITION BY (k) AS SELECT number AS k, %d AS v FROM numbers('number' = '2')";
        lake.rows("CREATE" + query.formatted(1));
        List<String> seen = Collections.synchronizedList(new ArrayList<>());
        s3.observe((operation, request) -> {
            if (operation.equals("putBlob") || operation.equals("removeBlob")) {
                try (Session reader = lake.warehouse.session()) {
                    seen.add(operation
                            + reader.execute("SELECT count(*), sum(v) FROM s3.t")
                                    .toList());
                }
            }
        });
        lake.rows("CREATE OR REPLACE" + query.formatted(5));

        assertThat(seen)
                .containsExactly("putBlob[[2, 2]]", "putBlob[[2, 2]]", "removeBlob[[2, 10]]", "removeBlob[[2, 10]]");
        assertThat(s3.keys()).containsExactly("root/t/k=0/1_0_0.parquet", "root/t/k=1/1_0_1.parquet");
    }

    @Test
    void dropDeletesOnlyWhatTarnWrote() {
        lake.rows("CREATE TABLE s3.t AS SELECT 1 AS n");
        s3.put("root/t2/theirs.csv", "n\n1\n");
        s3.put("root/t/theirs.csv", "n\n1\n");
        assertRefused("DROP TABLE s3.t", "Tarn did not write its file 'theirs.csv'");
        assertRefused("CREATE OR REPLACE TABLE s3.t AS SELECT 2 AS n", "Tarn did not write its file");
        assertRefused("DROP TABLE s3.t2", "no table that Tarn wrote");
        assertRefused(
                "CREATE OR REPLACE TABLE s3.t2 AS SELECT 1 AS n", "Folder already exists at path: s3://bucket/root/t2");

        s3.client().deleteObject(delete -> delete.bucket(S3Server.BUCKET).key("root/t/theirs.csv"));
        lake.rows("DROP TABLE s3.t");
        assertThat(s3.keys()).containsExactly("root/t2/theirs.csv");
        assertRefused("SELECT * FROM s3.t", "'s3/t' does not exist");
    }

    @Test
    void awkwardPartitionValuesStayInsideTheTarget() {
        lake.rows("CREATE VIEW v AS SELECT NULL AS k UNION ALL SELECT "
                + String.join(
                        " UNION ALL SELECT ",
                        "''",
                        "'__HIVE_DEFAULT_PARTITION__'",
                        "'a/b'",
                        "'a b'",
                        "'A b'",
                        "'a+b'",
                        "'北京'",
                        "'..'",
                        "'../../x'"));
        lake.rows("CREATE TABLE s3.t PARTITION BY (k) AS SELECT * FROM v");

        assertThat(s3.keys()).hasSize(10).allMatch(key -> key.matches("root/t/k=[^/]*/0_0_\\d.parquet"));
        assertThat(lake.rows("SELECT * FROM s3.t")).containsExactlyInAnyOrderElementsOf(lake.rows("SELECT * FROM v"));
        lake.rows("DROP TABLE s3.t");
        assertBucketIsEmpty();
    }

    @Test
    void dremiosErrors() {
        lake.rows(s3.createCatalog("server", "s3://"));
        lake.rows(s3.createCatalog("ro", "s3://bucket").replace("'type'", "'read_only' = 'true', 'type'"));
        lake.rows(s3.createCatalog("wrong", "s3://bucket").replace(S3Server.SECRET_KEY, "other"));
        String query = " AS SELECT 1 AS n";

        assertRefused("CREATE TABLE server.made" + query, "Creating buckets is not supported (name: made)");
        assertRefused(
                "CREATE TABLE server.nothing.t" + query,
                "Cannot create the table because 'nothing' bucket does not exist");
        assertRefused("SELECT * FROM server.nothing.t", "'nothing' bucket does not exist");
        assertRefused("CREATE TABLE ro.t" + query, "Schema [ro] is immutable");
        assertRefused("CREATE TABLE s3.`../t`" + query, "directory traversal");
        assertRefused("SELECT * FROM s3.`..`.t", "directory traversal");
        assertRefused("CREATE TABLE wrong.t" + query, "SignatureDoesNotMatch");
        assertRefused(
                "CREATE CATALOG c PROPERTIES ('type' = 's3', 'path' = 's3://bucket')", "'s3.access_key' is missing");
        assertBucketIsEmpty();
        assertThat(String.join("", lake.rows("SHOW CATALOGS")))
                .contains("s3://bucket/root")
                .doesNotContain(S3Server.SECRET_KEY);

        lake.rows("CREATE TABLE server.bucket.root.t" + query);
        assertRefused("CREATE TABLE s3.t" + query, "already exists");
        assertThat(lake.rows("SELECT n FROM ro.root.t")).containsExactly("1");
    }

    @Test
    void anObjectIsFetchedOnceUntilItChanges() {
        AtomicInteger fetches = new AtomicInteger();
        s3.observe((operation, request) -> fetches.addAndGet(operation.equals("getBlob") ? 1 : 0));
        s3.put("root/in/year=2024/a.csv", "n\n1\n");
        s3.put("root/in/_SUCCESS", "");
        assertThat(lake.rows("SELECT * FROM s3.`in`")).containsExactly("1|2024");
        assertThat(lake.rows("SELECT * FROM s3.`in`")).containsExactly("1|2024");
        assertThat(fetches).hasValue(1);

        s3.put("root/in/year=2024/a.csv", "n\n2\n");
        assertThat(lake.rows("SELECT * FROM s3.`in`")).containsExactly("2|2024");

        lake.rows("SET GLOBAL file_cache_bytes = 0");
        lake.rows("SELECT * FROM s3.`in`");
        assertThat(lake.rows("SELECT * FROM s3.`in` a JOIN s3.`in` b USING (n)"))
                .containsExactly("2|2024|2024");
        assertThat(fetches).hasValue(3);
    }

    @Test
    void aListingGoesOnPastItsFirstPage() {
        IntStream.range(0, 1000).forEach(i -> s3.put("root/in/." + i, ""));
        s3.put("root/in/last.csv", "n\n1\n");
        assertThat(lake.rows("SELECT * FROM s3.`in`")).containsExactly("1");
    }
}
