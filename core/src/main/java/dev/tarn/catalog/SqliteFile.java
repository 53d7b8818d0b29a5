package dev.tarn.catalog;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.tarn.storage.Disk;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import javax.sql.DataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;

/** What is particular to a catalog in SQLite. */
record SqliteFile(Path path) implements Dialect {
    private static final int WAIT_MILLIS = 60_000;
    private static final int KEPT_LOG_BYTES = 4 * 1024 * 1024;

    @Override
    public Sql connect() throws SQLException {
        Connection connection = settings().createConnection(url());
        connection.setAutoCommit(false);
        return new Sql(connection, this);
    }

    /** It turns on the write-ahead log, which the file remembers. */
    @Override
    public DataSource migrationSource() {
        SQLiteConfig settings = settings();
        settings.setJournalMode(SQLiteConfig.JournalMode.WAL);
        SQLiteDataSource source = new SQLiteDataSource(settings);
        source.setUrl(url());
        return source;
    }

    @Override
    public String adapt(String migration) {
        return migration;
    }

    @Override
    public boolean hasTable(Sql sql, String name) {
        return sql.exists("SELECT 1 FROM sqlite_master WHERE name = ?", name);
    }

    @Override
    public List<String> damage(Sql sql) {
        List<String> faults = sql.list("PRAGMA integrity_check", row -> row.getString(1));
        return faults.equals(List.of("ok"))
                ? sql.list(
                        "SELECT DISTINCT `table`, parent FROM pragma_foreign_key_check",
                        row -> "Rows of " + row.getString(1) + " refer to rows that " + row.getString(2) + " lacks")
                : faults;
    }

    @Override
    public void beforeFirstCommit() {
        // SQLite syncs the name of its log too, but goes on if that fails.
        try {
            Disk.syncDirectory(Objects.requireNonNull(path.getParent()));
        } catch (IOException failure) {
            throw Disk.failure("sync the folder of " + path, failure);
        }
    }

    @Override
    public String inList() {
        return "IN (SELECT value FROM json_each(?))";
    }

    @Override
    public Object list(Collection<?> values) {
        StringJoiner json = new StringJoiner(",", "[", "]");
        for (Object value : values) {
            json.add(
                    value instanceof String text
                            ? '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"'
                            : value.toString());
        }
        return json.toString();
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public boolean isDisconnection(SQLException failure) {
        return false;
    }

    @Override
    public boolean isRefusal(SQLException failure) {
        return is(failure, SQLiteErrorCode.SQLITE_FULL) || is(failure, SQLiteErrorCode.SQLITE_CONSTRAINT);
    }

    @Override
    public TarnException explain(SQLException failure) {
        ErrorCode code = ErrorCode.STORAGE;
        String fix = "Check the file, its permissions and the free space on its disk.";
        if (is(failure, SQLiteErrorCode.SQLITE_BUSY)) {
            code = ErrorCode.CONFLICT;
            fix = "Another process has kept it locked. Let that finish, then run the statement again.";
        } else if (is(failure, SQLiteErrorCode.SQLITE_CORRUPT) || is(failure, SQLiteErrorCode.SQLITE_NOTADB)) {
            code = ErrorCode.DAMAGED;
            fix = "Restore the data directory from a backup.";
        } else if (is(failure, SQLiteErrorCode.SQLITE_CONSTRAINT) || is(failure, SQLiteErrorCode.SQLITE_ERROR)) {
            code = ErrorCode.INTERNAL;
            fix = "Nothing was changed.";
        }
        return new TarnException(code, "The catalog " + path + " failed: " + failure.getMessage(), fix)
                .because(failure);
    }

    @Override
    public String toString() {
        return path.toString();
    }

    private static boolean is(SQLException failure, SQLiteErrorCode code) {
        return (failure.getErrorCode() & 0xff) == code.code;
    }

    // As a URI, so that a '?' in the path is not taken for the start of options.
    private String url() {
        return "jdbc:sqlite:" + path.toUri();
    }

    private static SQLiteConfig settings() {
        SQLiteConfig settings = new SQLiteConfig();
        settings.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        settings.enableFullSync(true);
        settings.enableCaseSensitiveLike(true);
        settings.enforceForeignKeys(true);
        settings.setBusyTimeout(WAIT_MILLIS);
        settings.setJournalSizeLimit(KEPT_LOG_BYTES);
        settings.setGetGeneratedKeys(false);
        return settings;
    }
}
