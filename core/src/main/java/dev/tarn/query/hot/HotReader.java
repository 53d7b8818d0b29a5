package dev.tarn.query.hot;

import com.google.common.base.Throwables;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.hot.Holdings.Held;
import dev.tarn.query.hot.HotCopy.Lease;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One statement's use of the hot copies. Close it once the statement has read its last row. */
public final class HotReader implements AutoCloseable {
    public enum Mode {
        /** Reads what copies there are, and has more built in the background. */
        AUTO,
        /** Brings the copy up to date before it reads. */
        ALWAYS,
        OFF
    }

    /** The engine's words for a wrong checksum, which name no file. Copies are its only database files. */
    private static final String CORRUPTION = "Corrupt database file";

    private final HotCopies copies;
    private final Mode mode;
    private final EngineConnection engine;
    private final List<Lease> leases = new ArrayList<>();
    private boolean closed;

    HotReader(HotCopies copies, Mode mode, EngineConnection engine) {
        this.copies = copies;
        this.mode = mode;
        this.engine = engine;
    }

    public Mode mode() {
        return mode;
    }

    /** A glance reads a few rows only, so it is no reason to copy the rest. */
    public FileReader.Copy copyOf(Table index, boolean glance) {
        return mode == Mode.OFF ? FileReader.Copy.NONE : (files, columns) -> read(index, files, columns, glance);
    }

    /** Whether this failure came from a copy's file. No statement reads that copy again. */
    public synchronized boolean discardIfCause(TarnException failure) {
        String text = Throwables.getRootCause(failure).toString();
        List<HotCopy> failed = leases.stream()
                .map(Lease::copy)
                .filter(copy -> text.contains(copy.database()) || text.contains(CORRUPTION))
                .toList();
        failed.forEach(HotCopy::retire);
        return !failed.isEmpty();
    }

    @Override
    public synchronized void close() {
        closed = true;
        leases.forEach(lease -> lease.copy().release(lease));
        leases.clear();
    }

    private synchronized Optional<FileReader.Copied> read(
            Table index, List<DataFile> files, List<Column> columns, boolean glance) {
        if (closed) {
            return Optional.empty();
        }
        HotIndex hot = copies.indexOf(index);
        hot.noteRead();
        if (!glance || mode == Mode.ALWAYS) {
            hot.demand().note(files, columns, mode == Mode.ALWAYS ? Demand.HOT_READS : 1);
            if (!isUpToDate(hot, index, files, columns)) {
                askForCopy(hot, files);
            }
        }
        return hot.copy()
                .filter(copy -> copy.has(index, columns))
                .flatMap(HotCopy::lease)
                .flatMap(lease -> read(lease, files, columns));
    }

    private void askForCopy(HotIndex hot, List<DataFile> files) {
        // Rows that the catalog holds are at hand already.
        if (mode == Mode.ALWAYS || !files.stream().allMatch(DataFile::isInline)) {
            hot.fallBehind();
        }
        if (mode == Mode.ALWAYS) {
            copies.refreshNow(hot, engine);
        }
    }

    private static boolean isUpToDate(HotIndex hot, Table index, List<DataFile> files, List<Column> columns) {
        Holdings holdings = hot.copy()
                .filter(copy -> copy.has(index, columns))
                .map(HotCopy::holdings)
                .orElse(Holdings.NONE);
        return files.stream()
                .allMatch(file -> holdings.serving(file)
                        .filter(held -> !held.hasRowsDeletedFrom(file))
                        .isPresent());
    }

    private Optional<FileReader.Copied> read(Lease lease, List<DataFile> files, List<Column> columns) {
        leases.add(lease);
        BitSet slots = new BitSet();
        Map<Integer, DataFile> withDeletedRows = new HashMap<>();
        List<DataFile> others = new ArrayList<>();
        for (DataFile file : files) {
            Held held = lease.holdings().serving(file).orElse(null);
            if (held == null) {
                others.add(file);
            } else {
                slots.set(held.slot());
                if (held.hasRowsDeletedFrom(file)) {
                    withDeletedRows.put(held.slot(), file);
                }
            }
        }
        if (slots.isEmpty()) {
            return Optional.empty();
        }
        String sql = "SELECT %s FROM %s WHERE %s%s"
                .formatted(
                        ColumnSql.select(columns, Column::physicalName),
                        lease.copy().table(),
                        CopySql.inSlots(lease.holdings(), slots),
                        withDeletedRows.isEmpty() ? "" : " AND " + CopySql.live(withDeletedRows, engine));
        return Optional.of(new FileReader.Copied(sql, others, !others.isEmpty() || !withDeletedRows.isEmpty()));
    }
}
