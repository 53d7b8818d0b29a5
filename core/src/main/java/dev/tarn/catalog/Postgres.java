package dev.tarn.catalog;

import com.google.common.base.Strings;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** What is particular to a catalog in PostgreSQL. Only this class names the driver. */
final class Postgres implements Dialect {
    /** How long after losing the server a statement waits for it to come back. */
    private static final Duration RESTART_TIME = Duration.ofSeconds(10);

    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Map<String, String> DEFAULTS =
            Map.of("ApplicationName", "tarn", "tcpKeepAlive", "true", "socketTimeout", "300", "prepareThreshold", "1");

    // Plans are kept, and one that was made while a table was small must not go on scanning it. The keep-alive times
    // free the locks of a host that has vanished.
    private static final String SESSION = """
            SET default_transaction_isolation = '%s'; SET lock_timeout = '60s'; SET enable_seqscan = off; SET jit = off;
            SET plan_cache_mode = force_generic_plan;
            SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4;
            SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
            """;

    private final CatalogUrl url;
    private final Properties properties = new Properties();
    private boolean reached;
    private OptionalLong lostAt = OptionalLong.empty();

    Postgres(CatalogUrl url) {
        this.url = url;
        properties.putAll(DEFAULTS);
        properties.putAll(url.options());
    }

    @Override
    public Sql connect() throws SQLException {
        return connect("repeatable read");
    }

    /** A writer's first statement waits for the writer before it, whose rows the later ones must see. */
    Sql connectWriter() throws SQLException {
        return connect("read committed");
    }

    @Override
    @SuppressWarnings("serial")
    public DataSource migrationSource() {
        return new PGSimpleDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                return open();
            }
        };
    }

    /** As in SQLite, text has no limit on its length, and is ordered by its bytes. */
    @Override
    public String adapt(String migration) {
        return migration.replaceAll("(?<=\" )(VARCHAR\\(\\d+\\)|TEXT\\b)", "TEXT COLLATE \"C\"");
    }

    @Override
    public boolean hasTable(Sql sql, String name) {
        return sql.exists("SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename::text = ?", name);
    }

    @Override
    public List<String> damage(Sql sql) {
        // Only a superuser can read the server's pages, with pg_amcheck.
        return List.of();
    }

    @Override
    public String inList() {
        return "= ANY (?)";
    }

    @Override
    public Object list(Collection<?> values) {
        return values.isEmpty() ? new Sql.Untyped("{}") : HeldRows.array(values);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public boolean isDisconnection(SQLException failure) {
        return is(failure, "08", "57P", "25P03");
    }

    @Override
    public boolean isRefusal(SQLException failure) {
        return is(failure, "23", "40001", "40P01");
    }

    @Override
    public TarnException explain(SQLException failure) {
        // A batch's own message quotes its values, and so may the lines after the first. They can be secrets.
        SQLException reason = Objects.requireNonNullElse(failure.getNextException(), failure);
        String message = String.valueOf(reason.getMessage()).lines().findFirst().orElse("");
        ErrorCode code = ErrorCode.STORAGE;
        String fix = "Check the server, the URL, and that its user may create tables in the database.";
        if (isDisconnection(reason)) {
            fix = "Check that PostgreSQL is running there, then try again.";
        } else if (is(reason, "55P03", "40")) {
            code = ErrorCode.CONFLICT;
            fix = "Another process has kept it locked. Let that finish, then run the statement again.";
        } else if (is(reason, "22021", "22P05") || message.contains("Zero bytes")) {
            code = ErrorCode.INVALID_TEXT;
            fix = "PostgreSQL cannot hold the character NUL in a name, a comment or a property. Leave it out.";
        } else if (is(reason, "53")) {
            fix = "PostgreSQL lacks disk, memory or connections. Try again once it has them.";
        } else if (is(reason, "54")) {
            code = ErrorCode.LIMIT_EXCEEDED;
            fix = "Use a shorter name or path.";
        } else if (is(reason, "22", "23", "42") && !is(reason, "42501")) {
            code = ErrorCode.INTERNAL;
            fix = "Nothing was changed.";
        }
        return new TarnException(code, "The catalog " + url + " failed: " + message.replaceFirst("\\.$", ""), fix);
    }

    @Override
    public String toString() {
        return url.toString();
    }

    private Sql connect(String isolation) throws SQLException {
        Connection connection = awaitConnection();
        try (Statement statement = connection.createStatement()) {
            statement.execute(SESSION.formatted(isolation));
            connection.setAutoCommit(false);
            return new Sql(connection, this);
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }

    private Connection awaitConnection() throws SQLException {
        while (true) {
            try {
                Connection connection = open();
                noteReached();
                return connection;
            } catch (SQLException failure) {
                if (!isDisconnection(failure) || !mayBeRestarting()) {
                    throw failure;
                }
                Uninterruptibles.sleepUninterruptibly(PAUSE);
            }
        }
    }

    private Connection open() throws SQLException {
        return Objects.requireNonNull(new org.postgresql.Driver().connect(url.toString(), properties));
    }

    private synchronized void noteReached() {
        reached = true;
        lostAt = OptionalLong.empty();
    }

    private synchronized boolean mayBeRestarting() {
        lostAt = OptionalLong.of(lostAt.orElse(System.nanoTime()));
        return reached && System.nanoTime() - lostAt.getAsLong() < RESTART_TIME.toNanos();
    }

    private static boolean is(SQLException failure, String... states) {
        return Stream.of(states).anyMatch(Strings.nullToEmpty(failure.getSQLState())::startsWith);
    }
}
