package dev.tarn.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cli.TestServer;
import dev.tarn.mysql.Program;
import dev.tarn.mysql.WithServer;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzopHadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamLoadTest extends WithServer {
    static String create(String table) {
        return "CREATE TABLE " + table + " (k INT, v VARCHAR(9)) DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1";
    }

    private long count(String table) {
        return (Long) server.sql("SELECT count(*) FROM " + table).get(0).get(0);
    }

    /** A load that has sent one row of its two. */
    static Socket halfSent(TestServer server, String table, String headers) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.httpPort());
        socket.getOutputStream()
                .write(("PUT /api/default/" + table
                                + "/_stream_load HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                                + "Authorization: Basic cm9vdDo=\r\nContent-Length: 8\r\n" + headers + "\r\n1\ta\n")
                        .getBytes(UTF_8));
        return socket;
    }

    @Test
    void theReplyHasDorisFieldsAndTheLogIsForItsUser(@TempDir Path folder) throws Exception {
        server.sql(
                create("t"),
                "CREATE USER ann IDENTIFIED BY 'a'",
                "CREATE USER bob",
                "GRANT LOAD_PRIV ON `default`.t TO ann",
                "GRANT LOAD_PRIV ON `default`.t TO bob");
        Curl ann = new Curl(server, "ann:a");
        Path headers = Files.writeString(
                folder.resolve("headers"), "comment: é\nwhere: v <> 'é'\nmax_filter_ratio: 0.5\nlabel: first\n");
        Path body = Files.writeString(folder.resolve("body"), "1\ta\n2\té\nx\tb\n");
        Curl.Reply reply = ann.call(
                "/api/default/t/_stream_load",
                "-T",
                body.toString(),
                "-H",
                "@" + headers,
                "-H",
                "Expect: 100-continue",
                "--expect100-timeout",
                "600");
        assertThat(reply.body().replaceAll("\\s|\"", ""))
                .matches("\\{TxnId:\\d+,Label:first,Comment:é,TwoPhaseCommit:false,Status:Success,Message:OK,"
                        + "NumberTotalRows:3,NumberLoadedRows:1,NumberFilteredRows:1,NumberUnselectedRows:1,LoadBytes:13,"
                        + "(\\w+TimeMs:\\d+,){7}ErrorURL:.*,FirstErrorMsg:.*}");
        String log = reply.get("ErrorURL").substring(ann.origin().length());
        assertThat(ann.call(log).body())
                .startsWith("Reason: Cannot load line 3: column 'k' is int and cannot take 'x'");
        assertThat(new Curl(server).call(log).body()).startsWith("Reason:");
        assertThat(new Curl(server, "bob:").call(log).get("msg")).contains("Access denied");
        assertThat(ann.call("/api/_load_error_log?file=../catalog.db").status()).isEqualTo(404);
        assertThat(ann.load("t", "1\ta", "wher: k = 1").get("Message")).contains("Did you mean 'where'");
        assertThat(ann.load("t", "1\ta", "where: k = 1", "Where: k = 2").get("Message"))
                .contains("several values");
        assertThat(ann.load("t", "1\ta", "Column-Separator: ,").get("Message")).contains("Unknown load option");
        assertThat(ann.load("t", "1\ta", "group_commit: async_mode", "X-Trace: 1")
                        .get("GroupCommit"))
                .isEqualTo("true");
        assertThat(count("t")).isEqualTo(2);
    }

    @Test
    void bodiesMayBeCompressedOrChunked(@TempDir Path folder) throws Exception {
        server.sql(create("packed"));
        Curl curl = new Curl(server);
        byte[] rows = "1\ta\n".repeat(1000).getBytes(UTF_8);
        Map<String, String> codecs = Map.of(
                "compress_type: GZ",
                "gz",
                "Content-Encoding: gzip",
                "gz",
                "compress_type: bz2",
                "bzip2",
                "compress_type: lz4",
                "lz4-framed",
                "compress_type: deflate",
                "deflate",
                "compress_type: LZOP",
                "lzop",
                "compress_type: lz4_block",
                "lz4_block",
                "compress_type: snappy_block",
                "snappy_block");
        for (Map.Entry<String, String> codec : codecs.entrySet()) {
            Path file = pack(folder, codec.getValue(), rows, 1);
            assertThat(curl.load("packed", "@" + file, codec.getKey(), "Transfer-Encoding: chunked")
                            .get("Message"))
                    .isEqualTo("OK");
            byte[] whole = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(whole, whole.length - 5));
            assertThat(curl.load("packed", "@" + file, codec.getKey()).get("Status"))
                    .isEqualTo("Fail");
        }
        assertThat(curl.load("packed", "@" + pack(folder, "gz", rows, 1)).get("Message"))
                .contains("Set compress_type");
        assertThat(curl.load("packed", "@" + pack(folder, "gz", new byte[1 << 20], 70), "compress_type: gz")
                        .get("Message"))
                .contains("more than 1000 times");
        assertThat(curl.load("packed", "1\ta", "compress_type: rar").get("Message"))
                .contains("'rar' is not supported");
        assertThat(count("packed")).isEqualTo(8000);
    }

    private static OutputStream packing(String codec, OutputStream target) throws IOException {
        return switch (codec) {
            case "lzop" -> new LzopHadoopStreams().createOutputStream(target);
            case "lz4_block" -> new Lz4HadoopStreams().createOutputStream(target);
            case "snappy_block" -> new SnappyHadoopStreams().createOutputStream(target);
            default -> new CompressorStreamFactory().createCompressorOutputStream(codec, target);
        };
    }

    private static Path pack(Path folder, String codec, byte[] content, int times) throws IOException {
        Path file = folder.resolve(codec);
        try (OutputStream out = packing(codec, Files.newOutputStream(file))) {
            for (int i = 0; i < times; i++) {
                out.write(content);
            }
        }
        return file;
    }

    @Test
    void aBodyThatIsCutOffOrKilledLoadsNothing() throws Exception {
        server.sql(create("cut"));
        Curl curl = new Curl(server);
        try (Socket socket = halfSent(server, "cut", "label: cut\r\n")) {
            while (!curl.state("cut").equals("PREPARE")) {
                Thread.sleep(10);
            }
            assertThat(curl.load("cut", "1\ta", "label: cut").get("ExistingJobStatus"))
                    .isEqualTo("RUNNING");
            socket.shutdownOutput();
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("did not arrive whole");
        }
        assertThat(curl.state("cut")).isEqualTo("ABORTED");
        try (Socket socket = halfSent(server, "cut", "timeout: 1\r\n")) {
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("Fail", "timeout");
        }
        assertThat(count("cut")).isZero();
    }

    @Test
    void labelsAndPreparedLoadsSurviveARestart(@TempDir Path data) throws Exception {
        String prepared;
        try (TestServer first = new TestServer(data)) {
            first.sql(create("t"), "INSERT INTO t WITH LABEL inserted VALUES (0, 'z')");
            Curl curl = new Curl(first);
            curl.load("t", "1\ta", "label: done");
            prepared = curl.load("t", "2\tb", "label: kept", "two_phase_commit: true")
                    .get("TxnId");
            curl.load("t", "3\tc", "label: dropped", "two_phase_commit: true");
            curl.load("t", "", "label: empty", "two_phase_commit: true");
        }
        Path leftOver = Files.createDirectories(data.resolve("spill/" + Integer.MAX_VALUE + "-1-1"));
        try (TestServer second = new TestServer(data)) {
            Curl curl = new Curl(second);
            assertThat(second.sql("SELECT sum(k) FROM t")).containsExactly(List.of(1L));
            assertThat(curl.load("t", "1\ta", "label: done").get("ExistingJobStatus"))
                    .isEqualTo("FINISHED");
            assertThat(curl.load("t", "1\ta", "label: inserted").get("Status")).isEqualTo("Label Already Exists");
            assertThat(curl.load("t", "", "label: kept", "two_phase_commit: true")
                            .get("Message"))
                    .isEqualTo("Label [kept] has already been used, relate to txn [" + prepared
                            + "], status [PRECOMMITTED].");
            assertThat(curl.decide("txn_id: " + prepared, "commit").get("status"))
                    .isEqualTo("Success");
            assertThat(curl.decide("txn_id: " + prepared, "commit").get("msg"))
                    .isEqualTo("transaction [" + prepared + "] is already visible, not pre-committed.");
            assertThat(curl.decide("label: empty", "commit").get("status")).isEqualTo("Success");
            assertThat(curl.decide("label: dropped", "abort").get("status")).isEqualTo("Success");
            assertThat(curl.decide("txn_id: 12", "abort").get("msg")).isEqualTo("transaction [12] not found.");
            assertThat(List.of(curl.state("kept"), curl.state("empty"), curl.state("dropped"), curl.state("never")))
                    .containsExactly("VISIBLE", "VISIBLE", "ABORTED", "UNKNOWN");
            assertThat(curl.load("t", "4\td", "label: dropped").get("Status")).isEqualTo("Success");
            assertThat(second.sql("SELECT sum(k) FROM t")).containsExactly(List.of(7L));
            assertThat(leftOver).doesNotExist();
        }
    }

    @Test
    void loadDataTakesTheSamePath(@TempDir Path folder) throws Exception {
        server.sql(create("sent"));
        Path file = Files.writeString(folder.resolve("rows.csv"), "v;k\na;1\nb;x\n");
        String load = "LOAD DATA LOCAL INFILE '" + file
                + "' INTO TABLE sent COLUMNS TERMINATED BY ';' LINES TERMINATED BY '\\n'"
                + " IGNORE 1 LINES (name, k) SET (v = upper(name))";
        assertThat(Program.mariadb(server, "--local-infile", "-e", load).output())
                .contains("line 3: column 'k'");
        String lenient = load + " PROPERTIES ('max_filter_ratio' = '0.5')";
        Program.mariadb(server, "--local-infile", "-e", lenient).success();
        server.sql(lenient.replace("LOCAL ", ""));
        assertThat(server.sql("SELECT * FROM sent")).containsExactly(List.of(1L, "A"), List.of(1L, "A"));
        server.sql("CREATE USER outsider");
        assertThat(Program.mariadb(server, "-uoutsider", "--local-infile", "-e", load)
                        .output())
                .contains("Access denied");
    }
}
