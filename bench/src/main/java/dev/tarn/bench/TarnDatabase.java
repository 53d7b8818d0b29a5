package dev.tarn.bench;

import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tarn through its Java API, with the result cache off. */
final class TarnDatabase implements Database {
    private final Warehouse warehouse;
    private final Session session;

    TarnDatabase(Path folder, long memoryBytes, int threads) {
        this(folder, Settings.defaults().withMemoryLimit(memoryBytes).withThreads(threads));
    }

    TarnDatabase(Path folder, Settings settings) {
        warehouse = Warehouse.open(folder, settings);
        session = warehouse.session();
        session.execute("SET enable_sql_cache = false");
    }

    @Override
    public List<List<@Nullable Object>> execute(String sql) {
        return session.execute(sql).toList();
    }

    @Override
    public void close() {
        warehouse.close();
    }
}
