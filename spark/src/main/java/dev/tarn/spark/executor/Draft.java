package dev.tarn.spark.executor;

import dev.tarn.formats.RowWriter;
import dev.tarn.storage.StoredFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file while it is written on the executor's own disk. Closing it deletes it there. */
final class Draft implements Closeable {
    private final Path path = Files.createTempFile("tarn-", ".part");
    private final RowWriter writer;
    private boolean open = true;

    Draft(RowWriter.Opener format) throws IOException {
        try {
            writer = format.open(path);
        } catch (IOException | RuntimeException failure) {
            Files.delete(path);
            throw failure;
        }
    }

    /** False if the file is full. */
    boolean add(List<@Nullable Object> row) throws IOException {
        return writer.add(row::get);
    }

    /** Finishes the file and copies it to these folders. The checksum is taken before, so it shows a damaged copy. */
    StoredFile deliver(String name, List<String> folders, Shelves shelves) throws IOException {
        finish();
        StoredFile content = StoredFile.measure(path, name);
        shelves.put(() -> Files.newInputStream(path), name, folders);
        return content;
    }

    private void finish() throws IOException {
        if (open) {
            open = false;
            writer.close();
        }
    }

    @Override
    public void close() throws IOException {
        try {
            finish();
        } finally {
            Files.deleteIfExists(path);
        }
    }
}
