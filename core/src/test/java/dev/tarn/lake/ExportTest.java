package dev.tarn.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Session;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ExportTest extends LakeTestBase {
    private static final String AWKWARD = "SELECT 'Oslo, NO' AS `city, country`, '\"6\" nail' AS b, 'x\\ny' AS c,"
            + " '' AS d, NULL AS e, '#1' AS f, CAST(1e10 AS DOUBLE) AS g, true AS h";
    private static final String NUMBERS = "SELECT number FROM numbers('number' = '200000')";
    /** It runs far longer than a test takes to stop it, and writes nothing meanwhile. */
    private static final String SLOW =
            "CREATE TABLE lake.t AS SELECT sum(number % 7) AS number FROM numbers('number' = '4000000000')";

    @Test
    void textIsQuotedOnlyWhereItMustBe() throws IOException {
        String row = "\"Oslo, NO\",\"\"\"6\"\" nail\",\"x\ny\",\"\",,\"#1\",1.0E10,true";
        String header = "\"city, country\",b,c,d,e,f,g,h";
        assertThat(export("a", "txt", "'text'", AWKWARD)).isEqualTo(header + "\n" + row + "\n");
        assertThat(export("b", "csv", "'TEXT', lineDelimiter => '\\r\\n', outputExtension => 'csv'", AWKWARD))
                .isEqualTo(header + "\r\n" + row + "\r\n");
        assertThat(export("c", "txt", "'text', bom => true", AWKWARD)).isEqualTo("\uFEFF" + header + "\n" + row + "\n");
        assertThat(export(
                        "d",
                        "txt",
                        "'text', fieldDelimiter => '||', lineDelimiter => '<>', header => false",
                        "SELECT 'a|' AS a, 'b,' AS b, '<' AS c"))
                .isEqualTo("\"a|\"||b,||\"<\"<>");
    }

    @Test
    void jsonIsPrettyUnlessToldOtherwise() throws IOException {
        assertThat(export("a", "json", "'json'", "SELECT 1.50 AS n, DATE '2024-03-01' AS `a\"b`"))
                .isEqualTo("{\n  \"n\" : 1.50,\n  \"a\\\"b\" : \"2024-03-01\"\n}\n");
        assertThat(export("b", "json", "'json', prettyPrint => false", AWKWARD))
                .isEqualTo("{\"city, country\":\"Oslo, NO\",\"b\":\"\\\"6\\\" nail\",\"c\":\"x\\ny\",\"d\":\"\","
                        + "\"e\":null,\"f\":\"#1\",\"g\":1.0E10,\"h\":true}\n");
    }

    @Test
    void aSingleWriterKeepsTheQuerysOrder() throws IOException {
        List<String> descending = LongStream.range(0, 200_000)
                .mapToObj(i -> Long.toString(199_999 - i))
                .toList();
        String query = NUMBERS + " ORDER BY number DESC";
        assertThat(export("a", "txt", "'text', header => false", query).lines().toList())
                .isEqualTo(descending);
        lake.rows("CREATE TABLE lake.b WITH SINGLE WRITER AS " + query);
        assertThat(lake.rows("SELECT * FROM lake.b")).isEqualTo(descending);
    }

    @Test
    void parallelWritersGoOnInNewFilesWithEveryRowOnce() {
        lake.rows("SET ctas_max_file_bytes = 1000000");
        assertThat(lake.rows("CREATE TABLE lake.t AS SELECT number FROM numbers('number' = '1000000')"))
                .hasSizeGreaterThan(2);
        assertThat(lake.rows("SELECT count(*), count(DISTINCT number) FROM lake.t"))
                .containsExactly("1000000|1000000");
    }

    @Test
    void manyRowsOfTextKeepTheirOrderOnlyIfAsked() throws IOException {
        String rest = " AS SELECT number FROM numbers('number' = '1000000')";
        lake.rows("CREATE TABLE lake.mixed STORE AS (type => 'text')" + rest);
        lake.rows(
                "CREATE TABLE lake.sorted STORE AS (type => 'text', header => false)" + rest + " ORDER BY number DESC");
        assertThat(lake.rows("SELECT count(*), count(DISTINCT number) FROM lake.mixed"))
                .containsExactly("1000000|1000000");
        assertThat(Files.readAllLines(lake.root.resolve("sorted/0_0_0.txt")).stream()
                        .mapToInt(Integer::parseInt)
                        .toArray())
                .isEqualTo(IntStream.range(0, 1_000_000).map(n -> 999_999 - n).toArray());
    }

    @Test
    void aQueryThatFailsLateLeavesNothing() throws IOException {
        String overflowing = "SELECT number * 61489146912365 AS n, number % 2 AS k FROM numbers('number' = '200000')";
        for (String clauses : List.of("", "PARTITION BY (k)", "STORE AS (type => 'text', bom => true)")) {
            assertRefused("CREATE TABLE lake.deep.t " + clauses + " AS " + overflowing, "out of range");
            assertThat(lake.entries()).isEmpty();
        }
        lake.rows("CREATE TABLE lake.deep.t AS " + NUMBERS);
        assertThat(lake.rows("SELECT count(*) FROM lake.deep.t")).containsExactly("200000");
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aQueryThatFailsWhileParquetIsBeingWrittenAlwaysReturns() {
        for (int attempt = 0; attempt < 40; attempt++) {
            assertRefused(
                    "CREATE TABLE lake.t AS SELECT number + 9223372036854625807 AS n FROM numbers('number' = '200000')",
                    "range");
        }
    }

    @Test
    void ofTwoAtOnceOneWins() throws Exception {
        CyclicBarrier start = new CyclicBarrier(2);
        ExecutorService threads = Executors.newFixedThreadPool(2);
        try {
            List<Future<String>> outcomes = threads.invokeAll(List.of(() -> race(start), () -> race(start)));
            assertThat(List.of(outcomes.get(0).get(), outcomes.get(1).get()))
                    .containsExactlyInAnyOrder("won", "A table or view with given name [lake.t] already exists");
        } finally {
            threads.shutdown();
        }
        assertThat(lake.rows("SELECT count(*), count(DISTINCT number) FROM lake.t"))
                .containsExactly("200000|200000");
    }

    private String race(CyclicBarrier start) throws Exception {
        try (Session session = lake.warehouse.session()) {
            start.await();
            session.execute("CREATE TABLE lake.t AS " + NUMBERS).close();
            return "won";
        } catch (TarnException refusal) {
            return refusal.reason();
        }
    }

    @Test
    void aCancelledStatementLeavesNothing() throws Exception {
        CompletableFuture<List<String>> running = CompletableFuture.supplyAsync(() -> lake.rows(SLOW));
        while (!running.isDone() && lake.entries().isEmpty()) {
            Thread.sleep(10);
        }
        lake.session.cancel();
        assertThat(running.handle((rows, failure) -> failure).get()).hasMessageContaining("cancelled");
        assertThat(lake.entries()).isEmpty();
    }

    @Test
    void aKilledStatementCanBeRunAgain() throws Exception {
        Process writer = lake.inAnotherProcess(SLOW);
        try {
            while (writer.isAlive() && lake.entries().isEmpty()) {
                Thread.sleep(10);
            }
            assertRefused("CREATE TABLE lake.t AS " + NUMBERS, "already exists", "writing it now");
        } finally {
            writer.destroyForcibly().waitFor();
        }
        assertRefused("SELECT * FROM lake.t", "does not exist");
        lake.rows("CREATE TABLE lake.t AS " + NUMBERS);
        assertThat(lake.rows("SELECT count(*), count(DISTINCT number) FROM lake.t"))
                .containsExactly("200000|200000");
        assertThat(lake.entries()).containsExactly("t");
    }

    @Test
    void aFolderThatOthersChangedIsNeitherMisreadNorDropped() throws IOException {
        export("t", "txt", "'text', header => false", "SELECT 1 AS n");
        Path added = lake.write("t/more.txt", "2\n");
        assertRefused("SELECT * FROM lake.t", "lies beside other files", "TABLE(");
        assertRefused("DROP TABLE lake.t", "did not write its file 'more.txt'");
        Files.delete(added);
        lake.rows("DROP TABLE lake.t");
        assertThat(lake.entries()).isEmpty();
    }

    private String export(String name, String extension, String format, String query) throws IOException {
        lake.rows("CREATE TABLE lake." + name + " STORE AS (type => " + format + ") WITH SINGLE WRITER AS " + query);
        return Files.readString(lake.root.resolve(name + "/0_0_0." + extension));
    }
}
