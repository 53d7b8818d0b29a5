package dev.tarn.bench;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A contender that runs SQL. */
interface Database extends AutoCloseable {
    /** Runs one statement, and fetches every value of its result. */
    List<List<@Nullable Object>> execute(String sql) throws SQLException;

    default void executeAll(List<String> statements) throws SQLException {
        for (String sql : statements) {
            execute(sql);
        }
    }

    @Override
    void close() throws SQLException;
}
