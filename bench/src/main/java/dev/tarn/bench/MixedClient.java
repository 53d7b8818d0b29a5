package dev.tarn.bench;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** One client of {@link ClientsWorkload}. It numbers its rows from 1, and must read back all that were acknowledged. */
final class MixedClient {
    private static final int ROWS_PER_INSERT = 5;
    private static final int ROWS_PER_LOAD = 50;

    private final int number;
    private final Connection connection;
    private final HttpClient http;
    private final URI loadUrl;
    private long rows;
    private long requests;

    MixedClient(int number, Connection connection, HttpClient http, URI loadUrl) {
        this.http = http;
        this.loadUrl = loadUrl;
        this.number = number;
        this.connection = connection;
    }

    int number() {
        return number;
    }

    long rows() {
        return rows;
    }

    long requests() {
        return requests;
    }

    void round() throws SQLException, IOException, InterruptedException {
        insert();
        load();
        check();
    }

    private void load() throws IOException, InterruptedException {
        String body = LongStream.rangeClosed(rows + 1, rows + ROWS_PER_LOAD)
                .mapToObj(serial -> number + "\t" + serial + "\tload\n")
                .collect(Collectors.joining());
        HttpRequest request = HttpRequest.newBuilder(loadUrl)
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString("root:".getBytes(StandardCharsets.UTF_8)))
                .header("label", number + "-" + rows)
                .PUT(HttpRequest.BodyPublishers.ofString(body))
                .build();
        rows += StreamWorkload.loadedRows(
                http.send(request, HttpResponse.BodyHandlers.ofString()).body());
        requests++;
    }

    private void insert() throws SQLException {
        String values = String.join(", ", Collections.nCopies(ROWS_PER_INSERT, "(" + number + ", ?, 'insert')"));
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO events VALUES " + values)) {
            for (int row = 1; row <= ROWS_PER_INSERT; row++) {
                insert.setLong(row, rows + row);
            }
            rows += insert.executeUpdate();
            requests++;
        }
    }

    private void check() throws SQLException {
        try (PreparedStatement query =
                connection.prepareStatement("SELECT count(*), max(serial) FROM events WHERE client = ?")) {
            query.setInt(1, number);
            ResultSet result = query.executeQuery();
            result.next();
            requests++;
            Answers.requireEqual(
                    "The rows of client " + number, List.of(rows, rows), List.of(result.getLong(1), result.getLong(2)));
        }
    }
}
