package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;

/** What is particular to a catalog in SQLite. */
record SqliteFile(Path path) {
    private static final int WAIT_MILLIS = 60_000;
    private static final int KEPT_LOG_BYTES = 4 * 1024 * 1024;

    Connection connect() throws SQLException {
        Connection connection = settings().createConnection(url());
        connection.setAutoCommit(false);
        return connection;
    }

    /** For migrations. It turns on the write-ahead log, which the file remembers. */
    DataSource dataSource() {
        SQLiteConfig settings = settings();
        settings.setJournalMode(SQLiteConfig.JournalMode.WAL);
        SQLiteDataSource source = new SQLiteDataSource(settings);
        source.setUrl(url());
        return source;
    }

    boolean hasTable(Sql sql, String name) {
        return sql.exists("SELECT 1 FROM sqlite_master WHERE name = ?", name);
    }

    /** Whether a COMMIT that failed in this way is sure to have changed nothing. */
    boolean isRefusal(SQLException failure) {
        return is(failure, SQLiteErrorCode.SQLITE_FULL) || is(failure, SQLiteErrorCode.SQLITE_CONSTRAINT);
    }

    TarnException explain(SQLException failure) {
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
        settings.enforceForeignKeys(true);
        settings.setBusyTimeout(WAIT_MILLIS);
        settings.setJournalSizeLimit(KEPT_LOG_BYTES);
        settings.setGetGeneratedKeys(false);
        return settings;
    }
}
