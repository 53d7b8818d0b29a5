package dev.tarn.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoginsTest extends WithConsole {
    @Test
    void aUserSeesNothingOfAnother() {
        String result = root.run("SELECT 'private'");
        ann.run("SELECT 'mine'");

        assertThat(Tab.error(ann.page(result, 0, 1))).contains("no longer kept");
        assertThat(Tab.error(ann.post("download", "result", result, "format", "csv")))
                .contains("no longer kept");
        assertThat(ann.list("of", "queries").toString()).contains("mine").doesNotContain("private");
        assertThat(root.list("of", "queries").toString()).contains("mine").doesNotContain("STANDING", "'pw'");
        for (String subject : List.of("backends", "upkeep", "upkeep_errors", "buckets")) {
            assertThat(Tab.error(ann.get("list", "of", subject, "name", "shop", "name", "t")))
                    .contains("ADMIN");
        }
    }

    @Test
    void aNameStaysAName() {
        server.sql("CREATE TABLE shop.`a``\"'\\b` (id INT) DISTRIBUTED BY HASH(id) BUCKETS 2");
        for (String subject :
                List.of("columns", "definition", "rollups", "sizes", "partitions", "history", "buckets")) {
            assertThat(root.list("of", subject, "name", "shop", "name", "a`\"'\\b"))
                    .isNotEmpty();
        }
    }

    @Test
    void aSessionEndsWithItsPasswordItsConnectionOrItsLogout() {
        server.sql("CREATE USER bob IDENTIFIED BY 'old'");
        Tab changed = Tab.logIn(server.httpPort(), "bob", "old");
        server.sql("SET PASSWORD FOR bob = PASSWORD('new')");
        Tab killed = Tab.logIn(server.httpPort(), "bob", "new");
        killed.post(
                "run",
                "sql",
                "KILL "
                        + killed.page(killed.run("SELECT connection_id()"), 0, 1)
                                .at("/rows/0/0")
                                .asText());
        Tab left = Tab.logIn(server.httpPort(), "bob", "new");
        left.post("logout");

        assertThat(List.of(changed, killed, left))
                .extracting(tab -> Tab.error(tab.get("session")))
                .containsOnly("The session has ended. Log in again.");
        assertThat(Tab.error(left.post("login", "user", "bob", "password", "old")))
                .contains("Access denied");
    }

    @Test
    void otherSitesCannotLogInAsRoot() throws IOException {
        String own = "localhost:" + server.httpPort();
        String marked = "X-Tarn-Console: none\r\n";

        assertThat(logInAsRoot(own, marked)).contains(" 200 ");
        assertThat(logInAsRoot(own, "")).contains(" 403 ");
        assertThat(logInAsRoot(own, marked + "Origin: http://localhost:1\r\n")).contains(" 403 ");
        assertThat(logInAsRoot("rebound.example", marked)).contains(" 403 ");
    }

    @Test
    void onlyTheConsolesFilesAreServedAndUnderItsPolicy() {
        HttpResponse<String> page = Tab.send(root.request("/"), BodyHandlers.ofString());
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        HttpRequest.Builder again = root.request("/")
                .header("If-None-Match", page.headers().firstValue("ETag").orElseThrow());
        assertThat(Tab.send(again, BodyHandlers.discarding()).statusCode()).isEqualTo(304);
        for (String path : List.of("Console.class", "..%2Fcli%2Fdemo.sql", "lib/ace/mode-sql.js", "none.js")) {
            assertThat(Tab.send(root.request("/console/" + path), BodyHandlers.discarding())
                            .statusCode())
                    .isIn(400, 404);
        }
    }

    @Test
    void desksAndTheirFilesAreBoundedInNumberAndTime() {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.now());
        try (Desks desks = new Desks(server.warehouse(), now::get)) {
            List<String> tokens = new ArrayList<>();
            while (tokens.size() <= Desks.MOST_PER_USER) {
                now.set(now.get().plusSeconds(1));
                tokens.add(desks.logIn("ann", "pw", "127.0.0.1"));
            }
            assertThatThrownBy(() -> desks.find(tokens.get(0), "127.0.0.1")).hasMessageContaining("ended");
            assertThatThrownBy(() -> desks.find(tokens.get(1), "127.0.0.2")).hasMessageContaining("ended");
            Desk desk = desks.find(tokens.get(1), "127.0.0.1");
            List<Path> uploads = Stream.generate(() -> keptUpload(desks.shelf(), desk))
                    .limit(3)
                    .toList();
            assertThat(uploads).extracting(Files::exists).containsExactly(false, true, true);

            now.set(now.get().plus(Duration.ofHours(1)));
            desks.sweep();
            assertThat(uploads).noneMatch(Files::exists);

            now.set(now.get().plus(Desks.IDLE_LIFE));
            desks.sweep();
            assertThatThrownBy(() -> desk.editor().execute("SELECT 1")).hasMessageContaining("closed");
        }
    }

    private static Path keptUpload(Shelf shelf, Desk desk) {
        try (Shelf.Item item = shelf.add(desk.owner(), Shelf.Kind.UPLOAD, Long.MAX_VALUE)) {
            item.fill("a file");
            return item.folder();
        }
    }

    /** Gives the status line. Java's client would not send another Host. */
    private static String logInAsRoot(String host, String headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.httpPort())) {
            String request = "POST /console/api/login HTTP/1.1\r\nHost: " + host + "\r\n" + headers
                    + "Connection: close\r\nContent-Length: 9\r\n\r\nuser=root";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .findFirst()
                    .orElseThrow();
        }
    }
}
