package dev.tarn.catalog;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the catalog's database. Its statements quote names with backticks, which become double quotes. It
 * is plain JDBC because loading a library such as Jdbi takes a third as long as a whole short command.
 */
public final class Sql implements AutoCloseable {
    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public interface Visitor {
        void visit(ResultSet row) throws SQLException;
    }

    /** A failed call, on its way to the transaction wrapper. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final SQLException reason;

        Failure(SQLException reason) {
            super(reason);
            this.reason = reason;
        }
    }

    private final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();
    private final Map<String, String> inserts = new HashMap<>();

    Sql(Connection connection) {
        this.connection = connection;
    }

    public void each(String query, Visitor visitor, @Nullable Object... arguments) {
        try (ResultSet rows = bind(query, arguments).executeQuery()) {
            while (rows.next()) {
                visitor.visit(rows);
            }
        } catch (SQLException failure) {
            throw new Failure(failure);
        }
    }

    public <T> List<T> list(String query, Reader<T> reader, @Nullable Object... arguments) {
        List<T> values = new ArrayList<>();
        each(query, row -> values.add(reader.read(row)), arguments);
        return values;
    }

    /** For a query that gives at most one row. */
    public <T> Optional<T> find(String query, Reader<T> reader, @Nullable Object... arguments) {
        List<T> values = list(query, reader, arguments);
        return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
    }

    public List<Long> numbers(String query, @Nullable Object... arguments) {
        return list(query, row -> row.getLong(1), arguments);
    }

    public long number(String query, @Nullable Object... arguments) {
        return numbers(query, arguments).get(0);
    }

    public boolean exists(String query, @Nullable Object... arguments) {
        return !numbers(query, arguments).isEmpty();
    }

    /** Returns the number of rows changed. */
    public int update(String statement, @Nullable Object... arguments) {
        try {
            return bind(statement, arguments).executeUpdate();
        } catch (SQLException failure) {
            throw new Failure(failure);
        }
    }

    /** Inserts one row. The columns are given bare, as in "TBL_ID, TBL_NAME". */
    public void insert(String table, String columns, @Nullable Object... values) {
        String statement = inserts.computeIfAbsent(
                table + columns,
                key -> "INSERT INTO `" + table + "` (`" + columns.replace(", ", "`, `") + "`) VALUES (?"
                        + ", ?".repeat(values.length - 1) + ")");
        update(statement, values);
    }

    void commit() throws SQLException {
        connection.commit();
    }

    void rollback() throws SQLException {
        connection.rollback();
    }

    /** Rolls back whatever is open. */
    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException useless) {
            // Nothing that was committed depends on it, and the connection is not used again.
        }
    }

    private PreparedStatement bind(String text, @Nullable Object[] arguments) throws SQLException {
        PreparedStatement statement = prepared.get(text);
        if (statement == null) {
            statement = connection.prepareStatement(text.replace('`', '"'));
            prepared.put(text, statement);
        }
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }
}
