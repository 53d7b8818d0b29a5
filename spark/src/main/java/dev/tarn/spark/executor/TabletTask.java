package dev.tarn.spark.executor;

import dev.tarn.catalog.Delivery;
import dev.tarn.catalog.ValueCodec;
import dev.tarn.query.scan.RowMerger;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.write.FileOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Merges the sorted rows of one task, and cuts them into files. */
final class TabletTask implements Filing.Task {
    private final FileOrder order;
    private final Shelves shelves;
    private final @Nullable RowMerger merger;
    private final List<Delivery.File> delivered = new ArrayList<>();
    private byte[] lastKey = new byte[0];
    private @Nullable Waiting waiting;
    private @Nullable TabletFile file;
    private long rows;
    private long leftOut;

    /** The rows of a key of which more may come. */
    private record Waiting(FileOrder.Target partition, int bucket, RowMerger.Merged rows) {}

    TabletTask(FileOrder order, Shelves shelves) {
        this.order = order;
        this.shelves = shelves;
        this.merger = order.merges() ? new RowMerger(order.table()) : null;
    }

    @Override
    public void add(byte[] key, byte @Nullable [] encoded) throws IOException {
        if (encoded == null) {
            leftOut++;
            return;
        }
        rows++;
        boolean sameKey = follows(key);
        List<@Nullable Object> placed = ValueCodec.decode(encoded);
        FileOrder.Target partition = order.partitions().get(number(placed.get(0)));
        int bucket = number(placed.get(1));
        List<@Nullable Object> row = ValueCodec.list(placed.get(2));
        if (merger == null) {
            write(partition, bucket, row);
            return;
        }
        if (waiting == null || !sameKey) {
            writeWaiting();
            waiting = new Waiting(partition, bucket, merger.start());
        }
        waiting.rows().add(row);
    }

    @Override
    public byte[] finish() throws IOException {
        writeWaiting();
        deliver();
        return new Delivery(delivered, rows, leftOut).encode();
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    /** Whether the key is the last one again. Unsorted rows would make short keys lie, and leave equal keys apart. */
    private boolean follows(byte[] key) {
        int step = Arrays.compareUnsigned(key, lastKey);
        if (step < 0) {
            throw new TarnException(
                    ErrorCode.INTERNAL,
                    "Spark has not sorted the rows of a write",
                    "No row was written. This is a fault in Tarn; please report the statement.");
        }
        lastKey = key;
        return step == 0;
    }

    private void writeWaiting() throws IOException {
        if (waiting != null) {
            write(waiting.partition(), waiting.bucket(), waiting.rows().result());
        }
    }

    private void write(FileOrder.Target partition, int bucket, List<@Nullable Object> row) throws IOException {
        if (file == null || !file.takes(partition, bucket)) {
            deliver();
            file = new TabletFile(order, partition, bucket);
        }
        file.add(row, bucket);
    }

    private void deliver() throws IOException {
        try (TabletFile full = file) {
            file = null;
            if (full != null) {
                delivered.add(full.deliver(shelves));
            }
        }
    }

    private static int number(@Nullable Object value) {
        return ((Long) Objects.requireNonNull(value)).intValue();
    }
}
