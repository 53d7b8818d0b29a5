package dev.tarn.engine;

import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;

/**
 * The idle statements of one connection, by their SQL. Parsing is half of the engine's time for a small query. A
 * statement keeps no rows, and the engine binds its files anew for each run.
 */
final class RecentStatements {
    static final int MOST_STATEMENTS = 16;
    private static final int LONGEST_SQL = 8192;

    private final Map<String, DuckDBPreparedStatement> oldestFirst = new LinkedHashMap<>();

    /** The statement is the caller's alone, to close or to {@link #keep}. */
    DuckDBPreparedStatement take(String sql, DuckDBConnection connection) throws SQLException {
        DuckDBPreparedStatement idle = oldestFirst.remove(sql);
        return idle == null ? connection.prepare(sql) : idle;
    }

    void keep(String sql, DuckDBPreparedStatement statement) throws SQLException {
        if (sql.length() > LONGEST_SQL || oldestFirst.putIfAbsent(sql, statement) != null) {
            statement.close();
        } else if (oldestFirst.size() > MOST_STATEMENTS) {
            Iterator<DuckDBPreparedStatement> statements = oldestFirst.values().iterator();
            DuckDBPreparedStatement oldest = statements.next();
            statements.remove();
            oldest.close();
        }
    }
}
