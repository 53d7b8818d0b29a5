package dev.tarn.formats;

import dev.tarn.types.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** One file that Tarn writes itself, row by row. */
interface RowWriter extends Closeable {
    interface Opener {
        RowWriter open(Path path) throws IOException;
    }

    /** Takes the current row, unless the file is full. An empty file takes any. */
    boolean add(Rows rows) throws IOException;
}
