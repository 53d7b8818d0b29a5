package dev.tarn.query.lookup;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.LargeStack;
import dev.tarn.engine.SpillFolders;
import dev.tarn.query.hot.CopySummary;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.types.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The row files of a process. A data file gets one once look-ups in it show that more will come. */
public final class RowFiles implements AutoCloseable {
    private static final int LEAST_LOOKUPS = 10;
    private static final int ROWS_PER_LOOKUP = 20_000;
    private static final int MOST_FILES = 1000;
    private static final int HEAP_SHARE = 8;
    private static final int BYTES_PER_STORED_BYTE = 4;
    private static final Duration PERIOD = Duration.ofMillis(200);
    private static final Duration LONGEST_IDLE = Duration.ofMinutes(5);

    /** A data file never changes, but the columns in which it is read do. */
    private record Key(long fileId, long fromVersion, int schemaVersion) {}

    private static final class Entry {
        private final AtomicLong lookups = new AtomicLong();
        private volatile long usedNanos = System.nanoTime();
        private volatile Table table;
        private volatile boolean wanted;
        private volatile @Nullable RowFile file;
        private boolean tried;

        Entry(Table table) {
            this.table = table;
        }

        long sum(ToLongFunction<RowFile> measure) {
            RowFile made = file;
            return made == null ? 0 : measure.applyAsLong(made);
        }
    }

    private final Catalog catalog;
    private final EngineConnection engine;
    private final Path folder;
    private final ToLongFunction<Snapshot> budget;
    private final Map<Key, Entry> entries = new ConcurrentHashMap<>();
    private final AtomicBoolean started = new AtomicBoolean();
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1, LargeStack::new);

    /** It closes the connection in the end. The budget is the bytes of disk for all its files. */
    public RowFiles(Catalog catalog, EngineConnection engine, Path folder, ToLongFunction<Snapshot> budget) {
        this.catalog = catalog;
        this.engine = engine;
        this.folder = folder;
        this.budget = budget;
    }

    /** One for each table that has any, or is about to. */
    public List<CopySummary> summaries() {
        Map<List<Long>, List<Entry>> byIndex = entries.values().stream()
                .filter(entry -> entry.wanted || entry.file != null)
                .collect(Collectors.groupingBy(entry -> List.of(entry.table.id(), entry.table.indexId())));
        return byIndex.values().stream().map(RowFiles::summary).toList();
    }

    private static CopySummary summary(List<Entry> files) {
        Table table = files.get(0).table;
        return new CopySummary(
                table,
                "rows",
                KeyLookup.columnsOf(table.definition()).stream()
                        .filter(table.definition().columns()::contains)
                        .map(Column::name)
                        .toList(),
                files.stream().mapToLong(entry -> entry.sum(RowFile::rows)).sum(),
                files.stream().mapToLong(entry -> entry.sum(RowFile::bytes)).sum(),
                false,
                files.stream().anyMatch(entry -> entry.wanted));
    }

    /** Call it once no statement runs any more. */
    @Override
    public void close() {
        thread.shutdown();
        engine.cancel();
        Uninterruptibles.awaitTerminationUninterruptibly(thread);
        engine.close();
        entries.keySet().forEach(this::forget);
    }

    /** Counts a look-up in the file. If it earns a row file, the background makes that. */
    Optional<RowFile> of(Table table, DataFile file) {
        Entry entry = entry(table, file);
        if (entry.lookups.incrementAndGet() == LEAST_LOOKUPS + file.statistics().rows() / ROWS_PER_LOOKUP) {
            entry.wanted = true;
        }
        return Optional.ofNullable(entry.file);
    }

    /** Makes the row file at once if there is none, as part of a statement. */
    Optional<RowFile> made(Table table, DataFile file, Snapshot snapshot, EngineConnection connection) {
        Entry entry = entry(table, file);
        make(entry, table, file, snapshot, connection);
        return Optional.ofNullable(entry.file);
    }

    void discard(Table table, DataFile file) {
        forget(keyOf(table, file));
    }

    private Entry entry(Table table, DataFile file) {
        if (!started.get() && !started.getAndSet(true)) {
            ScheduledFuture<?> unused = thread.scheduleWithFixedDelay(
                    this::work, PERIOD.toMillis(), PERIOD.toMillis(), TimeUnit.MILLISECONDS);
        }
        Entry entry = entries.computeIfAbsent(keyOf(table, file), key -> new Entry(table));
        entry.table = table;
        entry.usedNanos = System.nanoTime();
        return entry;
    }

    private static Key keyOf(Table table, DataFile file) {
        return new Key(file.id(), file.fromVersion(), table.schemaVersion());
    }

    private void work() {
        entries.forEach((key, entry) -> {
            if (System.nanoTime() - entry.usedNanos > LONGEST_IDLE.toNanos()) {
                forget(key);
            } else if (entry.wanted && !thread.isShutdown()) {
                makeIfCurrent(key, entry, entry.table);
                entry.wanted = false;
            }
        });
    }

    /** The statement that asked for it has ended, and its files may have gone since. */
    private void makeIfCurrent(Key key, Entry entry, Table asked) {
        try (Snapshot snapshot = catalog.snapshot()) {
            snapshot.find(asked)
                    .flatMap(now -> now.index(asked.indexId()))
                    .ifPresent(table -> table.partitions().stream()
                            .flatMap(partition -> partition.files().stream())
                            .filter(file -> keyOf(table, file).equals(key))
                            .forEach(file -> make(entry, table, file, snapshot, engine)));
        } catch (RuntimeException failure) {
            forget(key);
            if (!thread.isShutdown() && !(failure instanceof StaleSnapshotException)) {
                report(asked, failure);
            }
        } finally {
            engine.endWork();
        }
    }

    private void make(Entry entry, Table table, DataFile file, Snapshot snapshot, EngineConnection connection) {
        synchronized (entry) {
            if (entry.tried) {
                return;
            }
            entry.tried = true;
        }
        RowFile.Room room = room(budget.applyAsLong(snapshot));
        if (!mayFit(file, room)) {
            // Queries must earn it anew, by when others may have gone.
            discard(table, file);
            return;
        }
        List<Column> columns = KeyLookup.columnsOf(table.definition());
        String sql = new FileReader(catalog.storage(), connection)
                .stored(List.of(file.withDeleted(DeletedRows.NONE)), columns);
        try (Rows rows =
                connection.query(sql, columns.stream().map(Column::field).toList())) {
            Path path = SpillFolders.nameIn(folder);
            entry.file = RowFile.write(
                            path, rows, table.definition().keyColumns().size(), room)
                    .orElse(null);
        } catch (IOException failure) {
            report(table, failure);
        }
    }

    private static void report(Table table, Exception failure) {
        LoggerFactory.getLogger(RowFiles.class)
                .warn("Look-ups in {} go on through the engine. {}", table, failure.toString());
    }

    private RowFile.Room room(long diskBytes) {
        List<RowFile> all = entries.values().stream()
                .map(entry -> entry.file)
                .filter(Objects::nonNull)
                .toList();
        long disk = Math.min(
                diskBytes - all.stream().mapToLong(RowFile::bytes).sum(),
                catalog.localDirectory().toFile().getUsableSpace() / 2);
        long heap = Runtime.getRuntime().maxMemory() / HEAP_SHARE
                - all.stream().mapToLong(RowFile::heapBytes).sum();
        return new RowFile.Room(all.size() < MOST_FILES ? disk : 0, heap);
    }

    /** A guess only, since values that repeat take next to nothing in a data file. */
    private static boolean mayFit(DataFile file, RowFile.Room room) {
        return file.bytes() * BYTES_PER_STORED_BYTE <= room.disk()
                && file.statistics().rows() / RowFile.ROWS_PER_BLOCK * RowFile.HEAP_BYTES_PER_BLOCK <= room.heap();
    }

    /** A look-up that is reading the file fails, and goes to the engine. */
    private void forget(Key key) {
        Entry entry = entries.remove(key);
        RowFile file = entry == null ? null : entry.file;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException alreadyUseless) {
            // Nothing of it is kept.
        }
    }
}
