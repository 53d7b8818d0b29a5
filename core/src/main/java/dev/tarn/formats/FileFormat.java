package dev.tarn.formats;

import dev.tarn.types.Names;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A format with its options. {@link FormatOptions} and {@link CopyOptions} make one from what a statement says. */
public sealed interface FileFormat {
    /** The end of the names of the files that Tarn writes. */
    String extension();

    /** The value of the option {@code type}. */
    default String type() {
        if (this instanceof Arrow) {
            return "arrow";
        }
        return this instanceof Text ? "text" : this instanceof Json ? "json" : "parquet";
    }

    /** The {@code type} that a file's name suggests. */
    static Optional<String> typeOf(String fileName) {
        String name = Names.fold(fileName).replaceFirst("\\.(gz|gzip|zst|zstd)$", "");
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "csv", "tsv", "psv", "txt" -> Optional.of("text");
            case "json", "jsonl", "ndjson" -> Optional.of("json");
            case "parquet", "parq" -> Optional.of("parquet");
            case "arrow", "feather" -> Optional.of("arrow");
            default -> Optional.empty();
        };
    }

    /** The IPC file format. */
    record Arrow(String extension) implements FileFormat {}

    record Parquet(String extension) implements FileFormat {}

    record Json(String extension, boolean prettyPrint, Cleaning cleaning) implements FileFormat {}

    /**
     * @param skipLines null to skip a title, if there is one above the header
     * @param header whether the first row names the columns
     */
    record Text(
            String extension,
            Dialect dialect,
            @Nullable Integer skipLines,
            boolean header,
            boolean trimHeader,
            boolean bom,
            Cleaning cleaning)
            implements FileFormat {}

    /**
     * How text divides into rows and fields. The quote and the escape are one character, or empty for none.
     *
     * @param fieldDelimiter null to detect it in reading, and for a comma in writing
     * @param comment what starts a line to skip, or empty
     */
    record Dialect(
            @Nullable String fieldDelimiter,
            String lineDelimiter,
            String quote,
            String escape,
            String comment,
            Charset encoding) {
        String delimiter() {
            return fieldDelimiter == null ? "," : fieldDelimiter;
        }

        Dialect delimitedBy(String delimiter) {
            return new Dialect(delimiter, lineDelimiter, quote, escape, comment, encoding);
        }

        /** In reading, each of the ordinary line endings stands for all three. */
        boolean ordinaryLines() {
            return List.of("\n", "\r\n", "\r").contains(lineDelimiter);
        }

        /** Whether the engine reads and writes this dialect just as Tarn's own scanner does. */
        boolean standard() {
            return ordinaryLines()
                    && delimiter().length() == 1
                    && ",;\t|\u0001".contains(delimiter())
                    && quote.equals("\"")
                    && escape.equals(quote)
                    && comment.isEmpty();
        }
    }
}
