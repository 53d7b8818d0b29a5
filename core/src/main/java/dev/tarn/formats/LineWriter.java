package dev.tarn.formats;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes the text that the engine's COPY cannot: with a BOM, with any delimiters, or counted by partition. */
final class LineWriter implements RowWriter {
    private final OutputStream file;
    private final Function<IntFunction<@Nullable Object>, String> text;
    private final byte[] ending;
    private long room;
    private boolean empty = true;

    LineWriter(
            Path path, String start, Function<IntFunction<@Nullable Object>, String> text, String ending, long maxBytes)
            throws IOException {
        byte[] first = start.getBytes(StandardCharsets.UTF_8);
        this.text = text;
        this.ending = ending.getBytes(StandardCharsets.UTF_8);
        room = maxBytes - first.length;
        file = new BufferedOutputStream(Files.newOutputStream(path), 1 << 16);
        file.write(first);
    }

    @Override
    public boolean add(IntFunction<@Nullable Object> row) throws IOException {
        byte[] line = text.apply(row).getBytes(StandardCharsets.UTF_8);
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
