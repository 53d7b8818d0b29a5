package dev.tarn.formats;

import dev.tarn.types.Rows;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the text that the engine's COPY cannot: with a BOM, with any delimiters, or counted by partition. */
final class LineWriter implements RowWriter {
    private final OutputStream file;
    private final byte[] ending;
    private long room;
    private boolean empty = true;

    LineWriter(Path path, RowLines lines, long maxBytes) throws IOException {
        byte[] start = lines.start().getBytes(StandardCharsets.UTF_8);
        ending = lines.ending().getBytes(StandardCharsets.UTF_8);
        room = maxBytes - start.length;
        file = new BufferedOutputStream(Files.newOutputStream(path), 1 << 16);
        file.write(start);
    }

    /** The row's first value is its text. */
    @Override
    public boolean add(Rows rows) throws IOException {
        byte[] line = String.valueOf(rows.get(0)).getBytes(StandardCharsets.UTF_8);
        room -= line.length + ending.length;
        if (room < 0 && !empty) {
            return false;
        }
        file.write(line);
        file.write(ending);
        empty = false;
        return true;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
