package dev.tarn.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.tarn.cli.TestServer;
import dev.tarn.mysql.Program;
import dev.tarn.mysql.WithServer;
import dev.tarn.scenario.Outcome;
import dev.tarn.scenario.PrivilegeTable;
import dev.tarn.scenario.SessionClient;
import dev.tarn.session.Session;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpServerTest extends WithServer {
    private static final String QUERY = "/api/query/default_cluster/default";

    @Test
    void connectorsFindTheServerAndTheSchema() throws Exception {
        server.sql("CREATE TABLE typed (k INT, d DECIMAL(12,3) COMMENT 'price') UNIQUE KEY(k)");
        Curl curl = new Curl(server);
        assertThat(curl.call("/api/bootstrap").get("msg")).isEqualTo("success");
        assertThat(curl.call("/api/backends?is_alive=true").get("http_port")).isEqualTo("" + server.httpPort());
        assertThat(curl.call("/rest/v2/manager/node/frontends").body())
                .contains("\"QueryPort\"", "\"" + server.mysqlPort() + "\"");
        assertThat(curl.call("/api/default/typed/_schema").body().replaceAll("\\s|\"", ""))
                .contains(
                        "status:200,keysType:UNIQUE_KEYS",
                        "name:d,type:DECIMAL64,comment:price",
                        "precision:12,scale:3");
        assertThat(curl.call("/api/enable_light_schema_change/default/typed", "-XGET", "-d{}")
                        .get("code"))
                .isEqualTo("0");
        assertThat(curl.call(QUERY, "-d", "{\"stmt\": \"SELECT 1.50 AS n, 'a\\\"', NULL\"}")
                        .body())
                .contains("\"data\":[[1.50,\"a\\\"\",null]]", "\"code\":0");
        assertThat(curl.call(QUERY, "-d", "SELECT 1").get("msg")).contains("not a JSON object");
        assertThat(curl.call("/api/default/typed/_stream_load").status()).isEqualTo(405);
        assertThat(curl.call("/api/default/get_load_state?label=%zz").status()).isEqualTo(400);
        curl.load("typed", "1\t2\n2\t3");
        assertThat(new Curl(server, "nobody:").call("/metrics").body())
                .contains("# TYPE tarn_stream_load_rows_total counter\ntarn_stream_load_rows_total 2\n")
                .contains("\ntarn_shortcut_key_slices_total 0\n");
    }

    @Test
    void strangersAndOtherSitesAreRefused() throws Exception {
        server.sql(
                StreamLoadTest.create("t"),
                "CREATE USER loader IDENTIFIED BY 'se:cret'",
                StreamLoadTest.create("own"),
                "GRANT LOAD_PRIV ON `default`.own TO loader");
        Curl root = new Curl(server);
        Curl.Reply wrong = new Curl(server, "loader:guessed").load("t", "1\ta", "Expect: 100-continue");
        assertThat(wrong.status()).isEqualTo(401);
        assertThat(wrong.body()).contains("Access denied").doesNotContain("guessed");
        assertThat(root.load("t", "1\ta", "Authorization: Basic !").status()).isEqualTo(401);
        assertThat(root.load("t", "1\ta", "Origin: http://localhost:1").status())
                .isEqualTo(403);
        assertThat(root.load("t", "1\ta", "Host: other.invalid").status()).isEqualTo(403);
        assertThat(root.call("/api/health", "-H", "Origin: " + root.origin()).get("msg"))
                .isEqualTo("success");

        root.load("t", "1\ta", "label: roots", "two_phase_commit: true");
        Curl loader = new Curl(server, "loader:se:cret");
        for (Curl.Reply reply : List.of(
                loader.load("t", "1\ta"),
                loader.load("own", "1\ta", "where: k IN (SELECT k FROM t)"),
                loader.decide("label: roots", "commit"),
                loader.decide("label: roots", "abort"),
                loader.call("/api/other/get_load_state?label=roots"),
                loader.call("/api/default/t/_schema"))) {
            assertThat(reply.body()).contains("Access denied");
        }
        assertThat(server.sql("SELECT * FROM t UNION ALL SELECT * FROM own")).isEmpty();
    }

    @Test
    void everyKindOfStatementIsRefusedWithoutItsPrivileges(@TempDir Path scratch) throws IOException {
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        try (Session root = server.warehouse().session()) {
            new PrivilegeTable(new SessionClient(root), scratch).assertHolds(sql -> outcome(client, sql));
        }
    }

    private Outcome outcome(HttpClient client, String sql) {
        String login = Base64.getEncoder()
                .encodeToString((PrivilegeTable.USER + ":" + PrivilegeTable.PASSWORD).getBytes(UTF_8));
        String body =
                "{\"stmt\": \"" + new String(JsonStringEncoder.getInstance().quoteAsString(sql)) + "\"}";
        try {
            HttpResponse<String> response = client.send(
                    HttpRequest.newBuilder(URI.create(new Curl(server).origin() + QUERY))
                            .header("Authorization", "Basic " + login)
                            .POST(HttpRequest.BodyPublishers.ofString(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            Curl.Reply reply = new Curl.Reply(response.statusCode(), response.body());
            if (reply.status() != 200) {
                return new Outcome.Fault(reply.body());
            }
            return reply.get("code").equals("0")
                    ? new Outcome.Answer(List.of())
                    : new Outcome.Refusal(reply.get("msg"));
        } catch (IOException | InterruptedException failure) {
            return new Outcome.Fault(failure.toString());
        }
    }

    @Test
    void theCertificateServesThisPortToo(@TempDir Path folder) throws Exception {
        Path certificate = Program.certify(folder, "server");
        try (TestServer secured = new TestServer(
                folder.resolve("data"),
                "--tls-certificate=" + certificate,
                "--tls-key=" + folder.resolve("server.key"),
                "--require-tls")) {
            assertThat(new Curl(secured).call("/api/health").status()).isEqualTo(403);
            Curl https = new Curl("https://127.0.0.1:" + secured.httpPort(), "root:");
            assertThat(https.call("/api/backends", "--cacert", certificate.toString())
                            .get("ip"))
                    .isEqualTo("127.0.0.1");
        }
    }

    @Test
    void aClientOverTheLimitWaitsAndAStopLetsALoadFinish(@TempDir Path data) throws Exception {
        TestServer small = new TestServer(data, "--max-connections=1", "--stop-timeout=60");
        small.sql(StreamLoadTest.create("t"));
        CompletableFuture<Void> stop;
        try (Socket load = StreamLoadTest.halfSent(small, "t", "")) {
            awaitProcesses(small, "STREAM LOAD", 1);
            assertThat(Program.run(List.of(
                                    "curl",
                                    "-q",
                                    "--noproxy",
                                    "*",
                                    "-m",
                                    "0.3",
                                    new Curl(small).origin() + "/api/health"))
                            .output())
                    .contains("timed out");
            stop = CompletableFuture.runAsync(small::close);
            Thread.sleep(100);
            load.getOutputStream().write("2\tb\n".getBytes(UTF_8));
            assertThat(new String(load.getInputStream().readAllBytes(), UTF_8)).contains("\"NumberLoadedRows\" : 2");
        }
        stop.join();
    }
}
