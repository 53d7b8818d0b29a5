package dev.tarn.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits delimited text by Doris's rules. This is what a body means; {@link PlainText} only allows a shortcut. */
final class DelimitedBody {
    private final BodyFormat.Delimited format;
    private final ByteLines lines;
    private final byte[] separator;
    private final List<@Nullable String> values = new ArrayList<>();
    private @Nullable String fault;
    private boolean blank;
    private int width;

    DelimitedBody(InputStream input, BodyFormat.Delimited format) throws IOException {
        this.format = format;
        this.lines = new ByteLines(input, format.lineDelimiter());
        this.separator = format.separator().getBytes(ISO_8859_1);
    }

    /** The values of the first line. */
    List<String> header(int fields) throws IOException {
        return next(fields) ? values.stream().map(String::valueOf).toList() : List.of();
    }

    void read(int fields, BodyRows rows) throws IOException {
        long skipped = 0;
        while (skipped < format.skippedLines() && next(fields)) {
            skipped++;
        }
        // With other line ends than were stated, the whole body would pass for its header.
        if (width > fields && !lines.startRow()) {
            throw new TarnException(
                    ErrorCode.INVALID_FILE,
                    "The data ends in a skipped line of " + width + " fields, where " + fields + " were expected",
                    "Check line_delimiter.");
        }
        while (next(fields)) {
            if (blank) {
                continue;
            }
            if (fault != null) {
                rows.reject(lines.line(), fault, this::source);
            } else if (width != fields) {
                rows.reject(lines.line(), wrongWidth(fields), this::source);
            } else {
                rows.accept(lines.line(), values);
            }
        }
    }

    private boolean next(int fields) throws IOException {
        values.clear();
        fault = null;
        width = 0;
        if (!lines.startRow()) {
            return false;
        }
        blank = lines.skipLineEnd();
        for (boolean more = !blank; more; width++) {
            int start = lines.length();
            boolean enclosed = lines.skip(format.enclose());
            if (enclosed) {
                keepEnclosed();
            }
            int closed = lines.length();
            more = keepToSeparator();
            if (enclosed && lines.length() > closed) {
                fault = "field " + (width + 1) + " goes on after its closing " + (char) format.enclose();
            }
            if (width < fields) {
                values.add(value(start, enclosed));
            }
            for (int i = 0; more && i < separator.length; i++) {
                lines.keep(separator[i]);
            }
        }
        return true;
    }

    /** Says whether another field follows. */
    private boolean keepToSeparator() throws IOException {
        while (!lines.skipLineEnd()) {
            if (lines.skip(separator)) {
                return true;
            }
            lines.keepNext();
        }
        return false;
    }

    private void keepEnclosed() throws IOException {
        while (true) {
            if (lines.skip(format.enclose())) {
                if (!lines.skip(format.enclose())) {
                    return;
                }
                lines.keep(format.enclose());
                continue;
            }
            lines.skip(format.escape());
            // As one rejected row, it could take the rest of the body with it unnoticed.
            if (!lines.keepNext()) {
                throw new TarnException(
                        ErrorCode.INVALID_FILE,
                        "Cannot load line " + lines.line() + ": field " + (width + 1) + " has no closing "
                                + (char) format.enclose(),
                        "Close it, or check enclose and escape.");
            }
        }
    }

    private @Nullable String value(int start, boolean enclosed) {
        int length = lines.length() - start;
        if (!Utf8.isWellFormed(lines.kept(), start, length)) {
            fault = "field " + (width + 1) + " is not UTF-8; convert the file to UTF-8";
        }
        String text = new String(lines.kept(), start, length, UTF_8);
        if (!enclosed && (text.equals("\\N") || (text.isEmpty() && format.emptyAsNull()))) {
            return null;
        }
        if (format.trimQuotes() && text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")) {
            text = text.substring(1, text.length() - 1);
        }
        return enclosed || text.indexOf(format.escape()) < 0 ? text : unescaped(text);
    }

    private String unescaped(String text) {
        StringBuilder plain = new StringBuilder();
        boolean escaped = false;
        for (int i = 0; i < text.length(); i++) {
            escaped = !escaped && text.charAt(i) == format.escape();
            if (!escaped) {
                plain.append(text.charAt(i));
            }
        }
        return plain.toString();
    }

    private String wrongWidth(int fields) {
        String advice = width > fields && format.enclose() == BodyFormat.NONE && source().contains("\"")
                ? "set enclose if values are quoted"
                : "check column_separator, line_delimiter, skip_lines and columns";
        return "Column count mismatch: expected " + fields + ", but found " + width + "; " + advice;
    }

    private String source() {
        return new String(lines.kept(), 0, lines.length(), UTF_8);
    }
}
