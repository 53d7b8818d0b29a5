package dev.tarn.cli;

import com.google.common.primitives.Doubles;
import dev.tarn.session.Result;
import dev.tarn.syntax.ScriptSplitter.Piece;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Connection;
import org.mariadb.jdbc.Driver;
import org.mariadb.jdbc.util.constants.ServerStatus;

/** A server, reached through its MySQL port. If this process ends, the server stops the running statement. */
final class RemoteServer implements Destination {
    private static final int DEFAULT_PORT = 9030;
    private static final int ROWS_AT_ONCE = 1000;
    private static final int PING_SECONDS = 5;
    private static final int SERVER_LOST = 2013;
    private static final int ID_COLUMN = 1;
    private static final String FORM = "Write it as mysql://user@host:port/database.";

    /** An error as the server or the driver gave it. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private static final int CLIENT_ERROR = 2000;

        Failure(SQLException cause) {
            super(
                    "ERROR " + (cause.getErrorCode() > 0 ? cause.getErrorCode() : CLIENT_ERROR) + " ("
                            + cause.getSQLState() + "): "
                            + String.valueOf(cause.getMessage()).replaceFirst("^\\(conn=\\d+\\) ", ""),
                    cause);
        }
    }

    private final Configuration configuration;
    private Connection connection;
    // For listings and progress, while the first is busy or in a transaction.
    private @Nullable Connection second;
    private @Nullable Statement last;
    private String database;
    private boolean progressTracked;

    private RemoteServer(Configuration configuration) throws SQLException {
        this.configuration = configuration;
        this.connection = Driver.connect(configuration);
        this.database = Objects.requireNonNullElse(configuration.database(), "default");
    }

    static RemoteServer connect(String url, String password) {
        URI parts = parse(url);
        // The driver would log each error that is about to be printed.
        System.setProperty("mariadb.logging.disable", "true");
        Properties options = new Properties();
        options.put("user", Objects.requireNonNullElse(parts.getUserInfo(), "root"));
        options.put("password", password);
        options.put("jdbcCompliantTruncation", "false");
        if (parts.getPath().length() > 1) {
            options.put("database", parts.getPath().substring(1));
        }
        String address = parts.getHost() + ":" + (parts.getPort() < 0 ? DEFAULT_PORT : parts.getPort());
        String query = parts.getQuery() == null ? "" : "?" + parts.getQuery();
        try {
            return new RemoteServer(Configuration.parse("jdbc:mariadb://" + address + "/" + query, options));
        } catch (SQLException failure) {
            throw new Failure(failure);
        }
    }

    /** Its messages leave the URL out, which may hold a password. */
    private static URI parse(String url) {
        URI parts;
        try {
            parts = new URI(url.replaceFirst("^jdbc:", ""));
        } catch (URISyntaxException wrong) {
            throw new TarnException(ErrorCode.INVALID_ARGUMENT, "The URL is not valid: " + wrong.getReason(), FORM);
        }
        if (!"mysql".equals(parts.getScheme()) || parts.getHost() == null) {
            throw new TarnException(ErrorCode.INVALID_ARGUMENT, "The URL names no MySQL port", FORM);
        }
        if (String.valueOf(parts.getUserInfo()).contains(":")
                || Names.fold("&" + parts.getQuery()).contains("&password=")) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The URL holds a password, which others on this machine can see",
                    "Set TARN_PASSWORD, or give --password to be asked.");
        }
        return parts;
    }

    @Override
    public SqlMode sqlMode() {
        return new SqlMode(
                false, false, (connection.getContext().getServerStatus() & ServerStatus.NO_BACKSLASH_ESCAPES) != 0);
    }

    @Override
    public Result execute(Piece piece, Terminal terminal) {
        try {
            discardUnreadRows();
            if (connection.isClosed()) {
                reconnect();
                terminal.err()
                        .println("Connected again, in a new session: variables and any open transaction are gone.");
            }
            if (terminal.errWatched() && !progressTracked) {
                progressTracked = true;
                execute("SET track_progress = true");
            }
        } catch (SQLException failure) {
            throw new Failure(failure);
        }
        return terminal.errWatched()
                ? ProgressBar.during(this::progress, terminal.err(), () -> execute(piece.text()))
                : execute(piece.text());
    }

    private Result execute(String sql) {
        try {
            Statement statement = connection.createStatement();
            last = statement;
            statement.setEscapeProcessing(false);
            statement.setFetchSize(ROWS_AT_ONCE);
            return statement.execute(sql)
                    ? Result.of(new RemoteRows(statement.getResultSet()))
                    : Result.affected(statement.getLargeUpdateCount());
        } catch (SQLException failure) {
            if (connection.isClosed()) {
                String lost = "Lost the connection to the server, so the statement may or may not have taken effect.";
                throw new Failure(new SQLException(lost, failure.getSQLState(), SERVER_LOST, failure));
            }
            throw new Failure(failure);
        }
    }

    /** Otherwise the driver would keep a cancelled result's last rows, and give its error to the next statement. */
    private void discardUnreadRows() {
        try {
            if (last != null) {
                last.close();
            }
        } catch (SQLException cancelled) {
            // The statement's failure has been reported.
        }
        last = null;
    }

    private synchronized void reconnect() throws SQLException {
        connection = Driver.connect(configuration);
        progressTracked = false;
        connection.setCatalog(database);
    }

    private OptionalDouble progress() {
        String id = Long.toString(connection.getThreadId());
        try {
            return list("SHOW PROCESSLIST").stream()
                    .filter(row -> row.get(ID_COLUMN).equals(id))
                    .map(row -> Doubles.tryParse(row.get(row.size() - 1)))
                    .filter(Objects::nonNull)
                    .mapToDouble(percent -> percent / 100)
                    .findAny();
        } catch (Failure noSecondConnection) {
            return OptionalDouble.empty();
        }
    }

    @Override
    public synchronized void cancel() {
        list("KILL QUERY " + connection.getThreadId());
    }

    @Override
    public String database() {
        discardUnreadRows();
        try {
            database = Objects.requireNonNullElse(connection.getCatalog(), database);
        } catch (SQLException connectionLost) {
            // The next statement connects again, to the database known last.
        }
        return database;
    }

    @Override
    public boolean inTransaction() {
        return !connection.isClosed() && (connection.getContext().getServerStatus() & ServerStatus.IN_TRANSACTION) != 0;
    }

    @Override
    public synchronized List<List<String>> list(String sql) {
        try {
            if (second == null || !second.isValid(PING_SECONDS)) {
                second = Driver.connect(configuration);
            }
            try (Statement statement = second.createStatement()) {
                return statement.execute(sql) ? Destination.texts(new RemoteRows(statement.getResultSet())) : List.of();
            }
        } catch (SQLException failure) {
            throw new Failure(failure);
        }
    }

    @Override
    public boolean run(Work work) throws IOException {
        return work.run();
    }

    @Override
    public void close() {
        try {
            connection.close();
            if (second != null) {
                second.close();
            }
        } catch (SQLException failure) {
            throw new Failure(failure);
        }
    }
}
