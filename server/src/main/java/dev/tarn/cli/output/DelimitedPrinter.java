package dev.tarn.cli.output;

import dev.tarn.types.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A line of names, then a line for each row. */
record DelimitedPrinter(char delimiter, Function<@Nullable String, String> escape) {
    long print(Rows rows, Writer out) throws IOException {
        int width = rows.fields().size();
        // A query that fails before its first row prints nothing.
        boolean found = rows.next();
        out.write(line(width, column -> escape.apply(rows.fields().get(column).name())));
        long count = 0;
        while (found) {
            out.write(line(width, column -> escape.apply(rows.text(column))));
            count++;
            found = rows.next();
        }
        return count;
    }

    private String line(int width, IntFunction<String> fields) {
        StringBuilder line = new StringBuilder(128);
        for (int column = 0; column < width; column++) {
            line.append(fields.apply(column)).append(column == width - 1 ? '\n' : delimiter);
        }
        return line.toString();
    }

    /** RFC 4180, where NULL is nothing and the empty string is a pair of quotes. */
    static String csvField(@Nullable String text) {
        if (text == null) {
            return "";
        }
        boolean quoted = text.isEmpty()
                || text.indexOf(',') >= 0
                || text.indexOf('"') >= 0
                || text.indexOf('\n') >= 0
                || text.indexOf('\r') >= 0;
        return quoted ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
