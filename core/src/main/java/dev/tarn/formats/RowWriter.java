package dev.tarn.formats;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One file that Tarn writes itself, row by row. */
public interface RowWriter extends Closeable {
    interface Opener {
        RowWriter open(Path path) throws IOException;
    }

    /** Takes the row with these values, unless the file is full. An empty file takes any. */
    boolean add(IntFunction<@Nullable Object> row) throws IOException;
}
