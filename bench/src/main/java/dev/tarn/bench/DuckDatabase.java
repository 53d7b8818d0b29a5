package dev.tarn.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** DuckDB by itself, in a database file, through none of Tarn's code. */
final class DuckDatabase implements Database {
    private final Connection connection;

    DuckDatabase(Path file, long memoryBytes, int threads) throws SQLException {
        Properties settings = new Properties();
        settings.put("memory_limit", memoryBytes + "B");
        settings.put("threads", Integer.toString(threads));
        connection = DriverManager.getConnection("jdbc:duckdb:" + file, settings);
        execute("SET GLOBAL parquet_metadata_cache = true");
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
                row.add(value instanceof Date date ? date.toLocalDate() : value);
            }
            rows.add(row);
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
