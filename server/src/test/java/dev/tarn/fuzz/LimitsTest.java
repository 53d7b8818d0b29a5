package dev.tarn.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.google.common.collect.Iterables;
import com.google.common.net.HostAndPort;
import com.google.common.primitives.Bytes;
import dev.tarn.cli.ChildServer;
import dev.tarn.syntax.ScriptSplitter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Both sides of the limits in the manual, against one server with 1 GB, which must outlive them all. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
    private static final int MB = 1 << 20;

    private Path data;
    private ChildServer server;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        data = folder.resolve("data");
        server = new ChildServer(data, Map.of("TARN_MEMORY_LIMIT", "1GB", "TARN_METASTORE_PORT", "0"));
        run("""
                CREATE TABLE t (k INT); INSERT INTO t VALUES (1); OPTIMIZE TABLE t;
                CREATE TABLE sink (k INT); CREATE TABLE texts (k INT, s STRING)""");
    }

    @AfterEach
    void theServerStillAnswers() throws SQLException {

        assertThat(server.number("SELECT k FROM t")).isOne();
    }

    @AfterAll
    void stop() {
        server.close();
        assertThat(server.log()).doesNotContain("Exception in thread", "met a bug");
    }

    static Stream<StatedLimit> quickLimits() {
        return StatedLimit.all().stream().filter(limit -> !limit.slow());
    }

    static Stream<StatedLimit> slowLimits() {
        return StatedLimit.all().stream().filter(StatedLimit::slow);
    }

    @ParameterizedTest
    @MethodSource("quickLimits")
    void belowItWorksAndPastItIsRefused(StatedLimit limit) throws SQLException {
        run(limit.script().apply(limit.most()));
        assertThatThrownBy(() -> run(limit.script().apply(limit.past()))).hasMessageContaining(limit.refusal());
    }

    @Tag("full")
    @ParameterizedTest
    @MethodSource("slowLimits")
    void theSameForLargeLimits(StatedLimit limit) throws SQLException {
        belowItWorksAndPastItIsRefused(limit);
    }

    @Test
    void aStatementHasA128thOfTheMemory() throws SQLException {
        assertThat(server.number("SELECT @@max_allowed_packet")).isBetween(7L * MB, 8L * MB);
        assertThat(server.number("SELECT length('" + "x".repeat(7 * MB) + "')")).isEqualTo(7 * MB);
        assertThatThrownBy(() -> server.run("SELECT '" + "x".repeat(8 * MB) + "'"))
                .hasMessageContaining("above the limit");
    }

    @Test
    void aConditionTooLongToOptimizeKeepsItsMeaning() throws SQLException {
        String others =
                IntStream.range(2, 600).mapToObj(" OR k + 1 = -%d"::formatted).collect(Collectors.joining());
        assertThat(server.number("SELECT count(*) FROM t WHERE k = 1" + others)).isOne();
        assertThat(server.number("SELECT count(*) FROM t WHERE NOT (k = 2" + others + ")"))
                .isOne();
        assertThat(server.number("SELECT count(*) FROM t WHERE NOT (k = NULL" + others + ")"))
                .isZero();
    }

    @Test
    void callsOnCallsCannotMultiplyAValueWithoutEnd() throws SQLException {
        String seed = "(SELECT concat('x', k) AS s FROM t) AS seed";
        assertThat(server.number("SELECT length(" + "hex(".repeat(20) + "s" + ")".repeat(20) + ") FROM " + seed))
                .isEqualTo(2 * MB);
        for (String query : List.of(
                "SELECT length(" + "hex(".repeat(40) + "'x'" + ")".repeat(40) + ")",
                "SELECT length(s) FROM " + "(SELECT concat(s, s, s) AS s FROM ".repeat(30) + seed + ") AS d".repeat(30),
                "SELECT size(a) FROM " + "(SELECT array_concat(a, a, a, a) AS a FROM ".repeat(20)
                        + "(SELECT array(repeat('x', 1000 * k)) AS a FROM t) AS seed" + ") AS d".repeat(20),
                "WITH RECURSIVE r(s) AS (SELECT CAST('x' AS STRING) UNION ALL SELECT concat(s, s) FROM r)"
                        + " SELECT max(length(s)) FROM r",
                "SELECT length(concat(" + "s, ".repeat(500)
                        + "s)) FROM (SELECT repeat('x', 9000000 * k) AS s FROM t) AS d",
                IntStream.range(0, 100)
                        .mapToObj("reverse(repeat('x', 50000000 * k + %d))"::formatted)
                        .collect(Collectors.joining(", ", "SELECT ", " FROM t")))) {
            assertThatThrownBy(() -> run(query))
                    .as(query.substring(0, 50))
                    .hasMessageMatching("(?s).*(would make more than|more memory than the limit).*");
        }
    }

    @Test
    void aLongReplacementCountsOnlyWhereItIsMade() throws SQLException {
        assertThat(server.number("SELECT sum(length(regexp_replace(concat(number, repeat('ab ', 340)), '^[0-9]+', '"
                        + "y".repeat(100) + "'))) FROM numbers('number' = '3000')"))
                .isEqualTo(3000 * 1120);
    }

    @Test
    void aNameHasNoMorePartsThanLevels() {
        assertThatThrownBy(() -> run("SELECT k" + ".k".repeat(20_000) + " FROM t"))
                .hasMessageContaining("nests more than");
    }

    @Test
    void headersAndRowsOverHttp() throws IOException {
        assertThat(load("comment: " + "x".repeat(120_000), "1\ta".getBytes(UTF_8)))
                .contains("\"Success\"");
        assertThat(load("comment: " + "x".repeat(128 << 10), new byte[0])).startsWith("HTTP/1.1 431");
        assertThat(load("format: csv", row(7_999_000))).contains("\"Success\"");
        assertThat(load("format: csv", row(8_001_000))).contains("longer than 8000000 bytes");
        assertThat(load("format: json", "[".repeat(MB).getBytes(UTF_8))).contains("\"Fail\"");
    }

    @Test
    @Tag("full")
    void compressedDataGrowsOnlySoFar() throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        byte[] blanks = " ".repeat(70 * MB).getBytes(UTF_8);
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(blanks);
        }
        assertThat(load("compress_type: gz", packed.toByteArray())).contains("more than 1000 times its size");

        Path files = Files.createDirectories(data.resolve("files"));
        Files.write(files.resolve("past.json.zst"), Zstd.compress(blanks));
        assertThatThrownBy(() -> run("SELECT * FROM files.`past.json.zst`"))
                .hasMessageContaining("more than 1000 times");
        Files.write(
                files.resolve("below.json.zst"),
                Zstd.compress(Bytes.concat(Arrays.copyOf(blanks, 63 * MB), "{\"k\":7}".getBytes(UTF_8))));
        assertThat(server.number("SELECT k FROM files.`below.json.zst`")).isEqualTo(7);
    }

    @Test
    void thriftMessagesThatAreHugeOrEndlesslyNested() throws IOException {
        byte[] struct = {12, 0, 99};
        byte[] nested = Bytes.concat(Collections.nCopies(1000, struct).toArray(byte[][]::new));
        assertThat(exchange("Metastore", thriftCall(nested))).containsIgnoringCase("depth");
        assertThat(exchange("Metastore", thriftCall(textOfLength(101 * MB)))).contains("--metastore-max-message");
        assertThat(exchange("Metastore", thriftCall(textOfLength(99 * MB)))).doesNotContain("--metastore-max-message");
    }

    @Test
    void connections() throws IOException {
        List<Socket> clients = new ArrayList<>();
        try {
            String greeting;
            do {
                clients.add(connect("MySQL"));
                byte[] bytes = new byte[256];
                greeting = new String(
                        bytes, 0, Iterables.getLast(clients).getInputStream().read(bytes), UTF_8);
            } while (greeting.contains("mysql_native_password") && clients.size() <= 1024);
            assertThat(greeting).contains("Too many connections: the limit is 1024");
            assertThat(clients).hasSizeGreaterThan(1000);
        } finally {
            for (Socket client : clients) {
                client.shutdownOutput();
                client.getInputStream().readAllBytes();
                client.close();
            }
        }
    }

    private static byte[] row(int bytes) {
        return ("1\t" + "x".repeat(bytes)).getBytes(UTF_8);
    }

    private static byte[] thriftCall(byte[] arguments) {
        byte[] name = "get_database".getBytes(UTF_8);
        return Bytes.concat(
                ByteBuffer.allocate(8).putInt(0x8001_0001).putInt(name.length).array(), name, new byte[4], arguments);
    }

    /** A first field that states its length, and has none of its bytes. */
    private static byte[] textOfLength(int length) {
        return ByteBuffer.allocate(7).put(new byte[] {11, 0, 1}).putInt(length).array();
    }

    private String load(String header, byte[] body) throws IOException {
        String head =
                "PUT /api/default/texts/_stream_load HTTP/1.1\r\nHost: localhost\r\nAuthorization: Basic cm9vdDo=\r\n"
                        + "Content-Length: " + body.length + "\r\n" + header + "\r\n\r\n";
        return exchange("HTTP", Bytes.concat(head.getBytes(UTF_8), body));
    }

    private String exchange(String protocol, byte[] request) throws IOException {
        try (Socket socket = connect(protocol)) {
            socket.getOutputStream().write(request);
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private Socket connect(String protocol) throws IOException {
        return new Socket(
                InetAddress.getLoopbackAddress(),
                HostAndPort.fromString(server.address(protocol)).getPort());
    }

    private void run(String script) throws SQLException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            for (ScriptSplitter.Piece piece : ScriptSplitter.split(script)) {
                statement.execute(piece.text());
            }
        }
    }
}
