package dev.tarn.formats;

import dev.tarn.formats.FileFormat.Dialect;
import dev.tarn.formats.FileFormat.Text;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of one text file start, and what their columns are called.
 *
 * @param skippedLines the lines above the header, or above the first row if there is no header
 * @param headings the header's own words, or empty ones
 * @param keepEmptyRows whether a row of nothing but NULLs is data
 * @param spaced whether a space follows each delimiter, and so is no part of a value
 */
record TextLayout(
        InputFile file,
        Dialect dialect,
        long skippedLines,
        boolean header,
        List<String> names,
        List<String> headings,
        boolean keepEmptyRows,
        boolean spaced) {
    private static final int TOP_ROWS = 20;
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("[-+\\d\\s.,:/]*\\d[-+\\d\\s.,:/]*");

    /** Empty for a file that holds nothing. */
    static Optional<TextLayout> find(InputFile file, Text format, Dialect dialect, boolean keepEmptyRows)
            throws IOException {
        List<TextRow> top = topRows(file, dialect, Objects.requireNonNullElse(format.skipLines(), 0));
        if (top.isEmpty()) {
            return Optional.empty();
        }
        TextRow first = top.get(format.header() && format.skipLines() == null ? titleRows(top) : 0);
        if (format.dialect().fieldDelimiter() == null
                && first.fields().size() == 1
                && first.field(0).strip().matches("(?s).*[;\t|].*")) {
            throw file.invalid(first.line(), "the delimiter is unclear", TextAdvice.DELIMITER);
        }
        if (format.header() && first.flaw() != null) {
            throw first.flaw();
        }
        List<String> headings = IntStream.range(0, first.fields().size())
                .mapToObj(i -> format.header() ? first.field(i) : "")
                .map(heading -> format.trimHeader() ? heading.strip() : heading)
                .toList();
        List<String> names = Headings.distinct(headings);
        // With one column, an empty line is the only way to write NULL.
        boolean keep = keepEmptyRows || names.size() == 1;
        long skipped = format.header() ? first.line() - 1 : Objects.requireNonNullElse(format.skipLines(), 0);
        return Optional.of(
                new TextLayout(file, dialect, skipped, format.header(), names, headings, keep, spaced(first, format)));
    }

    private static boolean spaced(TextRow first, Text format) {
        return format.header()
                && format.dialect().fieldDelimiter() == null
                && first.span() > 1
                && IntStream.range(1, first.span()).allMatch(i -> first.field(i).startsWith(" "));
    }

    /** The first rows that show anything. */
    private static List<TextRow> topRows(InputFile file, Dialect dialect, int skippedLines) throws IOException {
        List<TextRow> rows = new ArrayList<>();
        try (TextScanner scanner = open(file, dialect, skippedLines)) {
            for (TextRow row = scanner.next(); row != null && rows.size() < TOP_ROWS; row = scanner.next()) {
                if (row.span() > 0) {
                    rows.add(row);
                }
            }
        }
        return rows;
    }

    /** How many rows are plainly a title. In doubt none is, and the first row that does not fit is reported. */
    private static int titleRows(List<TextRow> top) {
        int widest = top.stream().mapToInt(TextRow::span).max().orElseThrow();
        List<TextRow> above = top.stream().takeWhile(row -> row.span() < widest).toList();
        TextRow header = top.get(above.size());
        if (above.isEmpty()
                || IntStream.range(0, widest)
                        .anyMatch(i -> NUMBER_OR_DATE.matcher(header.field(i)).matches())) {
            return 0;
        }
        long splitRows = above.stream().filter(row -> row.span() > 1).count();
        boolean setApart = header.line() > above.get(above.size() - 1).line() + 1;
        boolean unlikeAName = widest > 2 || above.get(0).field(0).matches("(?s).*[ =].*");
        return (setApart ? splitRows <= 1 : splitRows == 0 && unlikeAName) ? above.size() : 0;
    }

    private static TextScanner open(InputFile file, Dialect dialect, long skippedLines) throws IOException {
        TextScanner scanner = new TextScanner(file, dialect);
        try {
            long left = skippedLines;
            while (left > 0 && scanner.nextLine() != null) {
                left--;
            }
            return scanner;
        } catch (IOException | RuntimeException failure) {
            scanner.close();
            throw failure;
        }
    }

    /** Reads the rows below the header, of which {@link #next} fails at a malformed one. */
    final class Cursor implements AutoCloseable {
        private final TextScanner scanner = open(file, dialect, skippedLines);
        private boolean headerAhead = header;
        private boolean irregular;

        Cursor() throws IOException {
            if (spaced) {
                scanner.dropLeadingSpaces();
            }
        }

        @Nullable
        TextRow next() throws IOException {
            TextRow row = nextOfAnyKind();
            if (row != null && row.flaw() != null) {
                throw row.flaw();
            }
            return row;
        }

        @Nullable
        TextRow nextOfAnyKind() throws IOException {
            for (TextRow row = scanner.next(); row != null; row = scanner.next()) {
                if (headerAhead) {
                    headerAhead = false;
                    irregular = row.fields().stream().anyMatch(name -> name != null && name.matches("(?s).*[\r\n].*"));
                } else if (row.flaw() != null || isData(row)) {
                    return row;
                } else if (row.span() > 0) {
                    return new TextRow(row.line(), row.fields(), row.quoted(), wrongWidth(row));
                }
            }
            return null;
        }

        private boolean isData(TextRow row) {
            int width = row.fields().size();
            if (width >= names.size() && row.nullFrom(names.size())) {
                return keepEmptyRows || !row.nullFrom(0);
            }
            irregular |= width > 1 || !row.nullFrom(0);
            return false;
        }

        private TarnException wrongWidth(TextRow row) {
            int width = row.fields().size();
            String first = header ? "the header on line " + (skippedLines + 1) : "the first row";
            String cause =
                    "it has %d field%s, but %s has %d".formatted(width, width == 1 ? "" : "s", first, names.size());
            return file.invalid(row.line(), cause, TextAdvice.WIDTH);
        }

        /** Whether the engine would have given the same rows so far. */
        boolean regular() {
            return scanner.regular() && !irregular;
        }

        TextScanner scanner() {
            return scanner;
        }

        @Override
        public void close() throws IOException {
            scanner.close();
        }
    }
}
