package dev.tarn.engine;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.concurrent.locks.Lock;
import org.duckdb.DuckDBBindings;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.QueryProgress;

/**
 * What the driver keeps private but streaming needs. Its public calls end a result that failed midway as if it were
 * complete, and ignore a cancel once the first chunk is due.
 */
final class DriverInternals {
    private static final Method CHECK_ERROR = find(DuckDBChunkedResult.class, "checkError");
    private static final Method INTERRUPT = find(DuckDBConnection.class, "interrupt");
    private static final Method PROGRESS = find(DuckDBConnection.class, "queryProgress");
    private static final Field LOCK = field(DuckDBConnection.class, "connRefLock");
    private static final Field DATA = field(DuckDBReadableVector.class, "data");
    private static final MethodHandle TEXT = textReader();

    private DriverInternals() {}

    static void checkError(DuckDBChunkedResult result) throws SQLException {
        call(CHECK_ERROR, result);
    }

    /** Does nothing while the connection is busy with something that cannot be interrupted. */
    static void interrupt(DuckDBConnection connection) throws SQLException {
        Lock lock = (Lock) read(LOCK, connection);
        if (lock.tryLock()) {
            try {
                call(INTERRUPT, connection);
            } finally {
                lock.unlock();
            }
        }
    }

    static double percentDone(DuckDBConnection connection) throws SQLException {
        return call(PROGRESS, connection) instanceof QueryProgress progress ? progress.getPercentage() : -1;
    }

    static ByteBuffer data(DuckDBReadableVector vector) {
        return (ByteBuffer) read(DATA, vector);
    }

    /** A text's UTF-8 bytes in the {@link #data} of an open chunk. The driver's own call would decode them. */
    static byte[] text(ByteBuffer data, int row) {
        try {
            return (byte[]) TEXT.invokeExact(data, (long) row);
        } catch (Throwable failure) {
            Throwables.throwIfUnchecked(failure);
            throw failure instanceof SQLException engine
                    ? EngineErrors.translate(engine)
                    : new IllegalStateException(failure);
        }
    }

    private static MethodHandle textReader() {
        try {
            return MethodHandles.lookup()
                    .unreflect(find(DuckDBBindings.class, "duckdb_vector_get_string", ByteBuffer.class, long.class));
        } catch (IllegalAccessException hidden) {
            throw new LinkageError("This DuckDB driver hides how it reads text", hidden);
        }
    }

    private static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException missing) {
            throw new LinkageError("This DuckDB driver lacks " + name, missing);
        }
    }

    private static Object read(Field field, Object target) {
        try {
            return field.get(target);
        } catch (IllegalAccessException hidden) {
            throw new LinkageError("This DuckDB driver hides " + field, hidden);
        }
    }

    private static Method find(Class<?> owner, String name, Class<?>... parameters) {
        try {
            Method method = owner.getDeclaredMethod(name, parameters);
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
