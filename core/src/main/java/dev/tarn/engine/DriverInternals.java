package dev.tarn.engine;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.QueryProgress;

/**
 * What the driver keeps private but streaming needs. Its public calls end a result that failed midway as if it were
 * complete, and ignore a cancel once the first chunk is due.
 */
final class DriverInternals {
    private static final Method CHECK_ERROR = find(DuckDBChunkedResult.class, "checkError");
    private static final Method INTERRUPT = find(DuckDBConnection.class, "interrupt");
    private static final Method PROGRESS = find(DuckDBConnection.class, "queryProgress");

    private DriverInternals() {}

    static void checkError(DuckDBChunkedResult result) throws SQLException {
        call(CHECK_ERROR, result);
    }

    static void interrupt(DuckDBConnection connection) throws SQLException {
        call(INTERRUPT, connection);
    }

    static double percentDone(DuckDBConnection connection) throws SQLException {
        return call(PROGRESS, connection) instanceof QueryProgress progress ? progress.getPercentage() : -1;
    }

    private static Method find(Class<?> owner, String name) {
        try {
            Method method = owner.getDeclaredMethod(name);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException missing) {
            throw new LinkageError("This DuckDB driver lacks " + name, missing);
        }
    }

    private static Object call(Method method, Object target) throws SQLException {
        try {
            return method.invoke(target);
        } catch (InvocationTargetException failure) {
            throw failure.getCause() instanceof SQLException cause ? cause : new SQLException(failure);
        } catch (IllegalAccessException hidden) {
            throw new LinkageError("This DuckDB driver hides " + method, hidden);
        }
    }
}
