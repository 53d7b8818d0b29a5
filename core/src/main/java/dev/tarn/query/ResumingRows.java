package dev.tarn.query;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Longs;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.engine.Inputs;
import dev.tarn.engine.LargeStack;
import dev.tarn.types.CellSink;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows, which survive the loss of a copy that they are read from. No row is given out before the files behind
 * it have been checked. If one has changed, the query runs again on the same snapshot, and the rows that were given out
 * already are skipped. They are known by their hashes, since they may come in another order. A long result whose files have no
 * other copies is spared all that after its first batch.
 */
final class ResumingRows implements Rows {
    private static final int MOST_RUNS = 10;
    private static final int BATCH_BYTES = 4 << 20;
    private static final int BYTES_PER_VALUE = 24;
    private static final int MOST_REMEMBERED_ROWS = 1 << 23;
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** A query that has started, and the files that it reads. */
    record Run(Rows rows, List<Inputs.Watched> files) {
        void checkFiles() {
            files.forEach(Inputs.Watched::check);
        }
    }

    private final Supplier<Run> again;
    private final List<Field> fields;
    private final List<@Nullable Object[]> batch = new ArrayList<>();
    private final Multiset<Long> toSkip = HashMultiset.create();
    private Run run;
    private int runs = 1;
    private int current = -1;
    private boolean ended;
    private boolean direct;
    private long[] given = new long[0];
    private long givenCount;

    ResumingRows(Run first, Supplier<Run> again) {
        this.run = first;
        this.again = again;
        this.fields = first.rows().fields();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean next() {
        if (direct) {
            return run.rows().next();
        }
        if (++current >= batch.size() && !ended) {
            if (givenCount == 0
                    && !batch.isEmpty()
                    && run.files().stream().noneMatch(Inputs.Watched::haveOtherCopies)) {
                direct = true;
                batch.clear();
                return next();
            }
            batch.forEach(this::remember);
            current = 0;
            LargeStack.call(this::refill);
        }
        return current < batch.size();
    }

    @Override
    public @Nullable Object get(int column) {
        return direct ? run.rows().get(column) : batch.get(current)[column];
    }

    @Override
    public void send(CellSink sink) {
        if (direct) {
            run.rows().send(sink);
        } else {
            Rows.super.send(sink);
        }
    }

    @Override
    public void close() {
        run.rows().close();
    }

    private boolean refill() {
        for (boolean restarts = false; ; restarts = true) {
            try {
                if (restarts) {
                    restart();
                }
                fill();
                return true;
            } catch (StaleSnapshotException changed) {
                if (runs++ == MOST_RUNS || givenCount > MOST_REMEMBERED_ROWS) {
                    throw changed.toConflict();
                }
            }
        }
    }

    private void restart() {
        run.rows().close();
        toSkip.clear();
        Arrays.stream(given, 0, (int) givenCount).forEach(toSkip::add);
        run = again.get();
    }

    private void fill() {
        batch.clear();
        for (long bytes = 0; bytes < BATCH_BYTES; ) {
            if (!run.rows().next()) {
                end();
                return;
            }
            @Nullable Object[] row = read();
            if (toSkip.isEmpty() || !toSkip.remove(hash(row))) {
                batch.add(row);
                for (Object value : row) {
                    bytes += BYTES_PER_VALUE + (value instanceof String text ? text.length() : 0);
                }
            }
        }
        run.checkFiles();
    }

    /** A damaged file can give values that are none of their type's. */
    private @Nullable Object[] read() {
        try {
            @Nullable Object[] row = new Object[fields.size()];
            Arrays.setAll(row, run.rows()::get);
            return row;
        } catch (RuntimeException failure) {
            run.checkFiles();
            throw failure;
        }
    }

    /** The engine has checked the files by now. */
    private void end() {
        if (!toSkip.isEmpty()) {
            throw new TarnException(
                    ErrorCode.DAMAGED,
                    "A data file was lost while the rows were being sent, and the query gives other rows each time it runs",
                    "Run the statement again.");
        }
        ended = true;
    }

    private void remember(@Nullable Object[] row) {
        if (givenCount < MOST_REMEMBERED_ROWS) {
            given = Longs.ensureCapacity(given, (int) givenCount + 1, given.length);
            given[(int) givenCount] = hash(row);
        }
        givenCount++;
    }

    private static long hash(@Nullable Object[] row) {
        return addAll(0, Arrays.asList(row));
    }

    private static long addAll(long start, List<?> values) {
        long hash = start;
        for (Object value : values) {
            hash = value == null ? mix(hash, -1) : mix(add(hash, value), -2);
        }
        return hash;
    }

    /** Bytes have no text of their own, and neither has what holds them. */
    private static long add(long start, Object value) {
        if (value instanceof Long number) {
            return mix(start, number);
        }
        if (value instanceof LocalDate day) {
            return mix(start, day.toEpochDay());
        }
        if (value instanceof List<?> elements) {
            return addAll(start, elements);
        }
        String text = value instanceof byte[] bytes ? new String(bytes, StandardCharsets.ISO_8859_1) : value.toString();
        long hash = start;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return hash;
    }

    private static long mix(long hash, long value) {
        long mixed = (hash ^ value) * ODD_MULTIPLIER;
        return mixed ^ (mixed >>> Integer.SIZE);
    }
}
