package dev.tarn.cli;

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
import java.util.Objects;
import java.util.Properties;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Connection;
import org.mariadb.jdbc.Driver;
import org.mariadb.jdbc.util.constants.ServerStatus;

/** A server, reached through its MySQL port. If this process ends, the server stops the running statement. */
final class RemoteServer implements Destination {
    private static final int DEFAULT_PORT = 9030;
    private static final int ROWS_AT_ONCE = 1000;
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

    private final Connection connection;

    private RemoteServer(Connection connection) {
        this.connection = connection;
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
            return new RemoteServer(
                    Driver.connect(Configuration.parse("jdbc:mariadb://" + address + "/" + query, options)));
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
            Statement statement = connection.createStatement();
            statement.setEscapeProcessing(false);
            statement.setFetchSize(ROWS_AT_ONCE);
            return statement.execute(piece.text())
                    ? Result.of(new RemoteRows(statement.getResultSet()))
                    : Result.affected(statement.getLargeUpdateCount());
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
        } catch (SQLException failure) {
            throw new Failure(failure);
        }
    }
}
