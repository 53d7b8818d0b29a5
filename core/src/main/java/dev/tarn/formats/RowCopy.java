package dev.tarn.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.tarn.engine.EngineConnection;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Rows of text values, written as JSON lines: a form in which the engine has nothing to guess or to round. */
record RowCopy(Path path, long rows, long longestRow) {
    private static final long USUAL_OBJECT_LIMIT = 1 << 24;

    FileScan.Call call(int width) {
        // The engine needs a column even to count rows.
        int count = Math.max(1, width);
        String options = ", format = 'newline_delimited', records = true, maximum_object_size = %d, columns = %s";
        return new FileScan.Call(
                "read_json",
                options.formatted(Math.max(USUAL_OBJECT_LIMIT, longestRow), textColumns(count)),
                FileScan.columns(count),
                "");
    }

    static String textColumns(int width) {
        return "{" + String.join(": 'VARCHAR', ", FileScan.columns(width)) + ": 'VARCHAR'}";
    }

    static final class Writer implements AutoCloseable {
        private static final int MOST_BYTES_PER_CHARACTER = 6;
        private static final int KEY_CHARACTERS = 16;

        private final Path path;
        private final EngineConnection engine;
        private final JsonGenerator json;
        private long rows;
        private long characters;
        private long mostCharacters;

        Writer(Path path, EngineConnection engine) throws IOException {
            this.path = path;
            this.engine = engine;
            json = new JsonFactory().setRootValueSeparator("\n").createGenerator(Files.newOutputStream(path));
        }

        void startRow() throws IOException {
            engine.checkNotCancelled();
            json.writeStartObject();
            characters = 0;
        }

        void value(int column, @Nullable String text) throws IOException {
            if (text != null) {
                json.writeStringField(FileScan.column(column), text);
                characters += text.length() + KEY_CHARACTERS;
            }
        }

        /** Writes the columns of {@link Care#MARKED}. */
        void mark(long line, @Nullable TarnException flaw) throws IOException {
            value(Care.LINE, Long.toString(line));
            value(Care.FLAW, flaw == null ? null : flaw.getMessage());
        }

        void endRow() throws IOException {
            json.writeEndObject();
            mostCharacters = Math.max(mostCharacters, characters);
            rows++;
        }

        RowCopy result() {
            return new RowCopy(path, rows, mostCharacters * MOST_BYTES_PER_CHARACTER);
        }

        @Override
        public void close() throws IOException {
            json.close();
        }
    }
}
