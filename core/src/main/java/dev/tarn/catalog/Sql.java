package dev.tarn.catalog;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the catalog's database. Its statements quote names with backticks, which become double quotes, and
 * {@code IN (?...)} takes a collection of numbers or strings. It is plain JDBC because loading a library such as Jdbi
 * takes a third as long as a whole short command.
 */
public final class Sql implements AutoCloseable {
    private static final int MOST_PREPARED = 512;
    private static final int ROWS_PER_FETCH = 1_000;

    public interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public interface Visitor {
        void visit(ResultSet row) throws SQLException;
    }

    /** An argument whose type the database works out. */
    record Untyped(String text) {}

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
    private final Dialect dialect;
    private final Map<String, PreparedStatement> prepared = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, String> inserts = new HashMap<>();
    private final HeldRows held = new HeldRows();
    private @Nullable Consumer<RowChange> recorder;
    private boolean begun;
    private boolean hasCommitted;
    private boolean failed;
    private boolean broken;

    Sql(Connection connection, Dialect dialect) {
        this.connection = connection;
        this.dialect = dialect;
    }

    public void each(String query, Visitor visitor, @Nullable Object... arguments) {
        sendHeldRows();
        try (ResultSet rows = bind(query, arguments).executeQuery()) {
            begun = true;
            long count = 0;
            for (; rows.next(); count++) {
                visitor.visit(rows);
            }
            if (recorder != null && query.contains("RETURNING")) {
                recorder.accept(new RowChange(query, Arrays.asList(arguments), true, count));
            }
        } catch (SQLException failure) {
            throw failed(failure);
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
        sendHeldRows();
        try {
            int count = bind(statement, arguments).executeUpdate();
            if (recorder != null) {
                recorder.accept(new RowChange(statement, Arrays.asList(arguments), false, count));
            }
            return count;
        } catch (SQLException failure) {
            throw failed(failure);
        }
    }

    /** Runs the statement with each row as its arguments, without waiting for each answer. */
    public void updateEach(String statement, Collection<@Nullable Object[]> rows) {
        if (!dialect.isRemote() || rows.isEmpty()) {
            rows.forEach(row -> update(statement, row));
            return;
        }
        sendHeldRows();
        try {
            for (@Nullable Object[] row : rows) {
                bind(statement, row).addBatch();
            }
            prepare(statement).executeBatch();
        } catch (SQLException failure) {
            throw failed(failure);
        }
    }

    /**
     * Inserts one row, after those that it refers to. The columns are given bare, as in "TBL_ID, TBL_NAME". Inserts with
     * no other statement between them go to a server together, so a failure may show only at the next statement.
     */
    public void insert(String table, String columns, @Nullable Object... values) {
        if (dialect.isRemote()) {
            held.add(table, columns, values.clone());
            if (held.isFull()) {
                sendHeldRows();
            }
            return;
        }
        String statement = inserts.computeIfAbsent(
                table + columns,
                key -> insertInto(table, columns) + " VALUES (?" + ", ?".repeat(values.length - 1) + ")");
        update(statement, values);
    }

    /** Tells the listener of each statement by which the work changes rows. */
    <T> T recording(Consumer<RowChange> listener, Supplier<T> work) {
        recorder = listener;
        try {
            return work.get();
        } finally {
            recorder = null;
        }
    }

    /** The table's columns in their order, each with the database's name for its type. */
    Map<String, String> columnTypes(String table) {
        try (ResultSet none =
                prepare("SELECT * FROM `" + table + "` WHERE 1 = 0").executeQuery()) {
            ResultSetMetaData columns = none.getMetaData();
            Map<String, String> types = new LinkedHashMap<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                types.put(columns.getColumnName(column), columns.getColumnTypeName(column));
            }
            return types;
        } catch (SQLException failure) {
            throw failed(failure);
        }
    }

    /** Visits all rows without holding them. SQLite's come in the order that breaks ties, which a copy must keep. */
    void scan(String table, Visitor visitor) {
        stream("SELECT * FROM `" + table + "`" + (dialect.isRemote() ? "" : " ORDER BY rowid"), visitor);
    }

    /** As {@link #each}, for a result that may be large: PostgreSQL's driver would otherwise hold all of it. */
    void stream(String query, Visitor visitor, @Nullable Object... arguments) {
        try {
            prepare(query).setFetchSize(ROWS_PER_FETCH);
        } catch (SQLException failure) {
            throw failed(failure);
        }
        each(query, visitor, arguments);
    }

    static String insertInto(String table, String columns) {
        return "INSERT INTO `" + table + "` (`" + columns.replace(", ", "`, `") + "`)";
    }

    /** Runs statements that need no transaction around them, which saves a server the trip that would end it. */
    <T> T alone(Function<Sql, T> work) {
        if (begun) {
            return work.apply(this);
        }
        try {
            connection.setAutoCommit(true);
            try {
                return work.apply(this);
            } finally {
                begun = false;
                if (!connection.isClosed()) {
                    connection.setAutoCommit(false);
                }
            }
        } catch (SQLException failure) {
            throw failed(failure);
        }
    }

    /** Whether a query of this transaction has been answered. */
    boolean hasBegun() {
        return begun;
    }

    void sendHeldRows() {
        if (!held.isEmpty()) {
            HeldRows.Insert insert = held.take();
            exists(insert.text(), insert.arrays().toArray());
        }
    }

    void commit() throws SQLException {
        if (!hasCommitted) {
            dialect.beforeFirstCommit();
            hasCommitted = true;
        }
        try {
            connection.commit();
        } catch (SQLException failure) {
            failed = true;
            throw failure;
        }
        begun = false;
    }

    void rollback() throws SQLException {
        held.clear();
        connection.rollback();
        begun = false;
    }

    /** Ends a transaction that failed, and says whether the connection is fit for more. After its own error, SQLite's is not. */
    boolean recover() {
        try {
            broken = failed && !dialect.isRemote();
            if (!broken) {
                rollback();
            }
        } catch (SQLException gone) {
            broken = true;
        }
        return !broken;
    }

    boolean isBroken() {
        return broken;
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

    private Failure failed(SQLException reason) {
        failed = true;
        return new Failure(reason);
    }

    private PreparedStatement bind(String text, @Nullable Object[] arguments) throws SQLException {
        PreparedStatement statement = prepare(text);
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i] instanceof Collection<?> values ? dialect.list(values) : arguments[i];
            if (argument instanceof Untyped untyped) {
                statement.setObject(i + 1, untyped.text(), java.sql.Types.OTHER);
            } else {
                statement.setObject(i + 1, argument);
            }
        }
        return statement;
    }

    private PreparedStatement prepare(String text) throws SQLException {
        PreparedStatement statement = prepared.get(text);
        if (statement == null) {
            statement = connection.prepareStatement(text.replace('`', '"').replace("IN (?...)", dialect.inList()));
            prepared.put(text, statement);
            if (prepared.size() > MOST_PREPARED) {
                Iterator<PreparedStatement> eldest = prepared.values().iterator();
                eldest.next().close();
                eldest.remove();
            }
        }
        return statement;
    }
}
