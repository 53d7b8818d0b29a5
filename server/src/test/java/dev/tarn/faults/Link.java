package dev.tarn.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.cli.ChildServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** One client's way to a server, over MySQL's protocol and HTTP. */
final class Link implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String ROOT = "Basic cm9vdDo=";

    /** The server answered with an error. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refused(String message) {
            super(message);
        }

        /** Every other error promises that nothing was changed. */
        boolean mayHaveCommitted() {
            return getMessage().contains("may or may not have been made")
                    || getMessage().contains("The change was made");
        }
    }

    /** The server did not answer. */
    static final class Lost extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Lost(Exception cause) {
            super(cause);
        }
    }

    private final Connection connection;
    private final String api;

    Link(ChildServer server) {
        api = "http://" + server.address("HTTP") + "/api/default/";
        try {
            connection = server.connect();
        } catch (SQLException failure) {
            throw translate(failure);
        }
    }

    /** Runs any statement, and gives each row's values joined by spaces. */
    List<String> run(String sql) {
        try (Statement statement = connection.createStatement()) {
            List<String> rows = new ArrayList<>();
            ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
            while (result != null && result.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    values.add(result.getString(column));
                }
                rows.add(String.join(" ", values));
            }
            return rows;
        } catch (SQLException failure) {
            throw translate(failure);
        }
    }

    void streamLoad(String table, String label, boolean twoPhases, String columns, String body) {
        JsonNode reply = send(request(table + "/_stream_load")
                .headers("label", label, "columns", columns, "two_phase_commit", Boolean.toString(twoPhases))
                .PUT(HttpRequest.BodyPublishers.ofString(body)));
        require(reply.path("Status").asText().equals("Success"), reply);
    }

    void decide(String label, boolean commit) {
        JsonNode reply = send(request("_stream_load_2pc")
                .headers("label", label, "txn_operation", commit ? "commit" : "abort")
                .PUT(HttpRequest.BodyPublishers.noBody()));
        require(reply.path("status").asText().equals("Success"), reply);
    }

    String loadState(String label) {
        JsonNode reply = send(request("get_load_state?label=" + label));
        require(reply.path("code").asInt(-1) == 0, reply);
        return reply.path("data").asText();
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException failure) {
            throw translate(failure);
        }
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(api + path)).header("Authorization", ROOT);
    }

    private static JsonNode send(HttpRequest.Builder request) {
        String body;
        try {
            body = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString())
                    .body();
        } catch (IOException | InterruptedException failure) {
            throw new Lost(failure);
        }
        assertThat(body).startsWith("{");
        try {
            return JSON.readTree(body);
        } catch (IOException malformed) {
            throw new AssertionError(body, malformed);
        }
    }

    private static void require(boolean succeeded, JsonNode reply) {
        if (!succeeded) {
            throw new Refused(
                    reply.path(reply.has("Message") ? "Message" : "msg").asText());
        }
    }

    private static RuntimeException translate(SQLException failure) {
        return failure.getErrorCode() > 0
                ? new Refused(failure.getMessage().replaceFirst("^\\(conn=\\d+\\) ", ""))
                : new Lost(failure);
    }
}
