package dev.tarn.bench;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

/** One client of {@link ClientsWorkload}. It numbers its rows from 1, and must read back all that were acknowledged. */
final class MixedClient {
    private static final int ROWS_PER_INSERT = 5;

    private final int number;
    private final Connection connection;
    private long rows;
    private long requests;

    MixedClient(int number, Connection connection) {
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

    void round() throws SQLException {
        insert();
        check();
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
