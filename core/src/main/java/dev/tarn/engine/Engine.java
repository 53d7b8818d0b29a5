package dev.tarn.engine;

import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.LongSupplier;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** One in-memory DuckDB, started on first use. */
public final class Engine implements AutoCloseable {
    private record Signature(String name, List<DataType> parameters, DataType result) {}

    private final Properties settings = new Properties();
    private final Map<Signature, String> functionNames = new HashMap<>();
    private final Callbacks.Registry callbacks = new Callbacks.Registry();
    private final Path spillRoot;
    private final Housekeeping housekeeping;
    private final Headroom headroom;
    private @Nullable DuckDBConnection root;
    private boolean closed;

    /** Work that outgrows {@code memoryBytes}, where 0 is the engine's default, spills under {@code spillRoot}. */
    public Engine(long memoryBytes, int threads, Path spillRoot) {
        Path spill = SpillFolders.nameIn(spillRoot);
        this.spillRoot = spillRoot;
        this.headroom = new Headroom(memoryBytes);
        this.housekeeping = new Housekeeping(spill);
        settings.put("temp_directory", spill.toString());
        if (memoryBytes > 0) {
            settings.put("memory_limit", memoryBytes + "B");
        }
        settings.put("threads", Integer.toString(threads));
        // With threads for I/O, a Parquet COPY whose query fails during a write sometimes never returns.
        settings.put("async_threads", "0");
        settings.put("autoinstall_known_extensions", "false");
        settings.put("autoload_known_extensions", "false");
        settings.put("default_null_order", "nulls_first_on_asc_last_on_desc");
        // The parser bounds nesting; one level of the user's may render as several.
        settings.put("max_expression_depth", "4000");
    }

    /** Cheap: the engine starts when the connection first runs something. */
    public EngineConnection connect() {
        return new EngineConnection(this);
    }

    /** The bytes that spilled work may take. It is asked at most once a second. */
    public void limitSpill(LongSupplier bytes) {
        housekeeping.limitSpill(bytes);
    }

    /** Comes before each piece of work. */
    void keepHouse() {
        if (housekeeping.isDue()) {
            synchronized (this) {
                try (Statement statement = root().createStatement()) {
                    housekeeping.run(statement);
                } catch (SQLException shortOfRoom) {
                    // The work may still fit, and the next round tries again.
                }
            }
        }
    }

    Callbacks.Registry callbacks() {
        return callbacks;
    }

    synchronized DuckDBConnection open() throws SQLException {
        return root().duplicate();
    }

    synchronized String register(JavaFunction function) throws SQLException {
        Signature signature = new Signature(function.name(), function.parameters(), function.result());
        String name = functionNames.get(signature);
        if (name == null) {
            name = "tarn_" + function.name().replaceAll("\\W", "") + "_" + functionNames.size();
            FunctionBridge.register(root(), name, function);
            functionNames.put(signature, name);
        }
        return name;
    }

    private void createSpillRoot() {
        try {
            Files.createDirectories(spillRoot);
        } catch (IOException failure) {
            throw new TarnException(
                            ErrorCode.STORAGE,
                            "Cannot use " + spillRoot + ": " + failure,
                            "Check its permissions and the free space on its disk.")
                    .because(failure);
        }
    }

    private DuckDBConnection root() throws SQLException {
        if (closed) {
            throw new IllegalStateException("The warehouse is closed");
        }
        if (root == null) {
            createSpillRoot();
            root = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
            // A setting of the Parquet reader, which does not exist until the engine has started.
            try (Statement statement = root.createStatement()) {
                statement.execute("SET GLOBAL parquet_metadata_cache = true");
            }
        }
        return root;
    }

    Headroom headroom() {
        return headroom;
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            if (root != null) {
                root.close();
            }
        } catch (SQLException failure) {
            throw EngineErrors.translate(failure);
        }
    }
}
