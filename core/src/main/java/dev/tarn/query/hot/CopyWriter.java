package dev.tarn.query.hot;

import dev.tarn.catalog.DataFile;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.hot.Holdings.Held;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.storage.Storage;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Fills copies from data files, and takes dead rows out of them. One thread at a time works on a copy. */
final class CopyWriter {
    /** Each statement holds its rows' memory until it commits. */
    private static final long ROWS_PER_STATEMENT = 4_000_000;

    private static final Duration PATIENCE = Duration.ofMillis(500);

    private final EngineConnection engine;
    private final FileReader files;

    CopyWriter(Storage storage, EngineConnection engine) {
        this.engine = engine;
        this.files = new FileReader(storage, engine);
    }

    /** For the rows of these files, within this much memory. */
    CopyLayout layout(List<DataFile> wanted, List<Column> columns, long room) {
        DataFile largest = Collections.max(wanted, Comparator.comparingLong(DataFile::rows));
        long rows = wanted.stream().mapToLong(DataFile::rows).sum();
        return CopyLayout.choose(columns, files.stored(List.of(largest), columns), rows, room, engine);
    }

    void create(HotCopy copy, CopyLayout layout) {
        // It is never opened again, so it needs no log.
        engine.execute("ATTACH %s AS %s (RECOVERY_MODE 'no_wal_writes')"
                .formatted(EngineSql.text(copy.file().toString()), copy.database()));
        engine.execute("CREATE TABLE " + copy.table() + " " + layout.definition());
    }

    /** Makes the copy hold the live rows of these files. False if a slow reader keeps some of that for later. */
    boolean follow(HotCopy copy, List<DataFile> current) {
        // Warning again first would let a steady stream of readers put the sweep off for ever.
        if (!sweep(copy)) {
            return false;
        }
        Holdings kept = copy.holdings().keeping(current);
        List<DataFile> missing =
                current.stream().filter(file -> kept.serving(file).isEmpty()).toList();
        if (kept.isSwept() && missing.isEmpty()) {
            return true;
        }
        copy.warn(kept);
        append(copy, missing);
        boolean swept = sweep(copy);
        engine.execute("CHECKPOINT " + copy.database());
        return swept;
    }

    void delete(HotCopy copy) {
        try {
            engine.execute("DETACH DATABASE IF EXISTS " + copy.database());
        } catch (TarnException failure) {
            // The engine tries to finish the file, and lets go of it even if that fails.
            if (failure.code() != ErrorCode.STORAGE) {
                throw failure;
            }
        } finally {
            copy.file().toFile().delete();
            // It stays behind after a failed write, even though nothing is logged in it.
            new File(copy.file() + ".wal").delete();
        }
    }

    private void append(HotCopy copy, List<DataFile> missing) {
        List<DataFile> batch = new ArrayList<>();
        long rows = 0;
        for (DataFile file : missing) {
            if (rows >= ROWS_PER_STATEMENT) {
                insert(copy, batch);
                batch = new ArrayList<>();
                rows = 0;
            }
            batch.add(file);
            rows += file.rows();
        }
        if (!batch.isEmpty()) {
            insert(copy, batch);
        }
    }

    private void insert(HotCopy copy, List<DataFile> batch) {
        Holdings before = copy.holdings();
        Map<Long, Integer> slots = new HashMap<>();
        batch.forEach(file -> slots.put(file.id(), before.slots() + slots.size()));
        // A join would lose the rows' order, which is what lets the engine skip them by their bounds.
        String slot = engine.statementCallbacks()
                .call(
                        (arguments, rows, results) -> {
                            for (int row = 0; row < rows; row++) {
                                results.setLong(
                                        row,
                                        Objects.requireNonNull(
                                                slots.get(arguments.get(0).getLong(row))));
                            }
                        },
                        List.of(DataType.BIGINT),
                        List.of(Address.FILE.physicalName()),
                        DataType.BIGINT);
        engine.execute("INSERT INTO %s SELECT %s, %s FROM (%s)"
                .formatted(
                        copy.table(),
                        slot,
                        ColumnSql.names(copy.columns()),
                        files.stored(batch, ColumnSql.with(copy.columns(), Address.FILE))));
        copy.publish(before.plus(batch));
    }

    private boolean sweep(HotCopy copy) {
        Holdings holdings = copy.holdings();
        if (holdings.isSwept()) {
            return true;
        }
        if (!copy.awaitWarnedReaders(PATIENCE)) {
            return false;
        }
        String delete = "DELETE FROM " + copy.table() + " WHERE ";
        if (!holdings.abandonedSlots().isEmpty()) {
            engine.execute(delete + CopySql.inSlots(holdings, holdings.abandonedSlots()));
        }
        List<Held> dirty = holdings.withDeletedRows();
        if (!dirty.isEmpty()) {
            Map<Integer, DataFile> bySlot = dirty.stream().collect(Collectors.toMap(Held::slot, Held::file));
            engine.execute(delete + CopySql.inSlots(holdings, Holdings.slotsOf(dirty)) + " AND NOT "
                    + CopySql.live(bySlot, engine));
        }
        copy.publish(holdings.swept());
        return true;
    }
}
