package dev.tarn.formats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the body of a Stream Load or a LOAD DATA is written. Nothing is detected: what is stated holds. */
public sealed interface BodyFormat {
    /** For an enclosing or escape character that is not set. No byte equals it. */
    int NONE = Integer.MIN_VALUE;

    /**
     * The delimiters hold one byte in each character.
     *
     * @param named whether the first of the skipped lines names the fields
     */
    record Delimited(
            String separator,
            String lineDelimiter,
            int enclose,
            int escape,
            boolean trimQuotes,
            boolean emptyAsNull,
            long skippedLines,
            boolean named)
            implements BodyFormat {}

    /** Without paths, fields match by name. {@code lineDelimiter} is null where the body is whole documents. */
    record Json(@Nullable String lineDelimiter, boolean outerArray, JsonPath root, List<JsonPath> paths)
            implements BodyFormat {}

    record Parquet() implements BodyFormat {}
}
