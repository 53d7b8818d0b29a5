package dev.tarn.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A contender behind a JDBC connection, which it closes in the end. */
final class JdbcDatabase implements Database {
    private final Connection connection;

    JdbcDatabase(Connection connection) {
        this.connection = connection;
    }

    /** DuckDB by itself, in a database file, through none of Tarn's code. */
    static JdbcDatabase duck(Path file, long memoryBytes, int threads) throws SQLException {
        Properties settings = new Properties();
        settings.put("memory_limit", memoryBytes + "B");
        settings.put("threads", Integer.toString(threads));
        JdbcDatabase duck = new JdbcDatabase(DriverManager.getConnection("jdbc:duckdb:" + file, settings));
        duck.execute("SET GLOBAL parquet_metadata_cache = true");
        return duck;
    }

    @Override
    public List<List<@Nullable Object>> execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? rows(statement.getResultSet()) : List.of();
        }
    }

    static List<List<@Nullable Object>> rows(ResultSet result) throws SQLException {
        int width = result.getMetaData().getColumnCount();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (result.next()) {
            List<@Nullable Object> row = new ArrayList<>(width);
            for (int column = 1; column <= width; column++) {
                Object value = result.getObject(column);
                row.add(plain(value));
            }
            rows.add(row);
        }
        return rows;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Timestamp time) {
            return time.toLocalDateTime();
        }
        return value instanceof Date date ? date.toLocalDate() : value;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
