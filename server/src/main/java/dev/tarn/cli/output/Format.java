package dev.tarn.cli.output;

import dev.tarn.types.Rows;
import dev.tarn.types.TabSeparated;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;

/** The ways to print a result. */
public enum Format {
    TABLE,
    TSV,
    CSV,
    JSON;

    /** Prints all the rows, and says how many there were. */
    public long print(Rows rows, Writer out) throws IOException {
        return switch (this) {
            case TABLE -> new TablePrinter(rows, out).print();
            case TSV -> new DelimitedPrinter('\t', TabSeparated::field).print(rows, out);
            case CSV -> new DelimitedPrinter(',', DelimitedPrinter::csvField).print(rows, out);
            case JSON -> JsonPrinter.print(rows, out);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
