package dev.tarn.cli.output;

import dev.tarn.types.Rows;
import dev.tarn.types.TabSeparated;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;

/** The ways to print a result. */
public enum Format {
    TABLE,
    VERTICAL,
    TSV,
    CSV,
    JSON;

    /** Prints all the rows, and says how many there were. */
    public long print(Rows rows, Writer out) throws IOException {
        return switch (this) {
            case TABLE -> printTable(rows, out, Integer.MAX_VALUE);
            case VERTICAL -> new VerticalPrinter(rows, out).print();
            case TSV -> new DelimitedPrinter('\t', TabSeparated::field).print(rows, out);
            case CSV -> new DelimitedPrinter(',', DelimitedPrinter::csvField).print(rows, out);
            case JSON -> JsonPrinter.print(rows, out);
        };
    }

    /** Prints a table if it fits in this many columns of the screen, and otherwise each row vertically. */
    public static long printTable(Rows rows, Writer out, int screenWidth) throws IOException {
        return new TablePrinter(rows, out).print(screenWidth);
    }

    /** Whether people read it, rather than programs. */
    public boolean isForPeople() {
        return this == TABLE || this == VERTICAL;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
