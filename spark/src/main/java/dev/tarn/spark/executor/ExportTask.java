package dev.tarn.spark.executor;

import dev.tarn.catalog.ValueCodec;
import dev.tarn.formats.Export;
import dev.tarn.formats.RowWriter;
import dev.tarn.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Cuts the rows of one task of a CTAS into files. Its entry in the report is what {@link ExportFiling#filesIn} reads. */
final class ExportTask implements Filing.Task {
    private final RowWriter.Opener format;
    private final List<String> folders;
    private final Shelves shelves;
    private final boolean needsFile;
    private final List<List<?>> delivered = new ArrayList<>();
    private List<@Nullable Object> partition = List.of();
    private @Nullable Draft file;
    private long rows;
    private int partitions;

    /** @param needsFile whether it writes one even without rows, since a result has at least one file */
    ExportTask(RowWriter.Opener format, List<String> folders, Shelves shelves, boolean needsFile) {
        this.format = format;
        this.folders = folders;
        this.shelves = shelves;
        this.needsFile = needsFile;
    }

    @Override
    public void add(byte[] key, byte @Nullable [] encoded) throws IOException {
        List<@Nullable Object> placed = ValueCodec.decode(Objects.requireNonNull(encoded));
        List<@Nullable Object> row = ValueCodec.list(placed.get(1));
        if (!partition.equals(placed.get(0))) {
            deliver();
            partition = ValueCodec.list(placed.get(0));
            Export.requireFewPartitions(++partitions);
        }
        if (file == null || !file.add(row)) {
            deliver();
            file = new Draft(format);
            file.add(row);
        }
        rows++;
    }

    @Override
    public byte[] finish() throws IOException {
        if (needsFile && file == null) {
            file = new Draft(format);
        }
        deliver();
        return ValueCodec.encode(delivered);
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private void deliver() throws IOException {
        try (Draft full = file) {
            file = null;
            if (full != null) {
                StoredFile content = full.deliver(UUID.randomUUID().toString(), folders, shelves);
                delivered.add(List.of(content.path(), content.bytes(), rows, partition));
                rows = 0;
            }
        }
    }
}
