package dev.tarn.formats;

import dev.tarn.engine.EngineSql;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;

/**
 * Watches delimited text as it arrives, to tell whether the engine's own reader would read it as {@link DelimitedBody}
 * does. That reader forgives extra separators, spaces around quotes and lone carriage returns.
 */
final class PlainText {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long LEAST_BUFFER_BYTES = 1 << 16;
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F * EACH_BYTE;

    private final BodyFormat.Delimited format;
    private final byte separator;
    private final byte quote;
    private final byte escape;

    private boolean plain;
    private boolean enclosed;
    private boolean closed;
    private boolean started;
    private boolean sawLf;
    private boolean sawCrLf;
    private byte previous = '\n';
    private long separators;
    private long width;
    private long lines;

    PlainText(BodyFormat.Delimited format) {
        this.format = format;
        this.separator = (byte) format.separator().charAt(0);
        // To the engine, as here, a zero byte stands for none. So text that holds one is never plain.
        this.quote = format.enclose() == BodyFormat.NONE ? 0 : (byte) format.enclose();
        this.escape = format.escape() == BodyFormat.NONE ? 0 : (byte) format.escape();
        this.plain = format.separator().length() == 1
                && separator > 0
                && separator != ' '
                && format.lineDelimiter().equals("\n")
                && !format.trimQuotes();
    }

    /** Most runs of eight bytes hold only values and separators, and are taken at once. */
    void see(byte[] bytes, int length) {
        int at = 0;
        for (; plain && at + Long.BYTES <= length; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            long marks = find(word, '\n') | find(word, '\r') | find(word, quote) | find(word, escape) | find(word, 0);
            if (marks != 0 || closed || previous == '\r') {
                see(bytes, at, at + Long.BYTES);
            } else {
                separators += enclosed ? 0 : Long.bitCount(find(word, separator));
                previous = bytes[at + Long.BYTES - 1];
                started = true;
            }
        }
        see(bytes, at, length);
    }

    /** Call it after the last bytes. */
    void end() {
        plain &= !enclosed && previous != '\r';
        if (started) {
            endLine();
        }
    }

    /** The number of rows, if the text is plain and has so many fields in each. */
    OptionalLong rows(int fields) {
        return plain && width == fields && lines > format.skippedLines()
                ? OptionalLong.of(lines - format.skippedLines())
                : OptionalLong.empty();
    }

    /** A call of the engine's reader, which gives text columns. */
    String readerSql(Path file, long bytes, int fields) {
        long longestRow = Math.min(TextScanner.LONGEST_ROW, Math.max(bytes, LEAST_BUFFER_BYTES));
        String quoting = EngineSql.text(quote == 0 ? "" : Character.toString(quote));
        return ("read_csv(%s, hive_partitioning = false, auto_detect = false, strict_mode = true, header = false,"
                        + " compression = 'none', allow_quoted_nulls = false, delim = %s, quote = %s, escape = %s,"
                        + " nullstr = ['\\N'%s], skip = %d, max_line_size = %d, buffer_size = %d, columns = %s)")
                .formatted(
                        EngineSql.fileList(List.of(file)),
                        EngineSql.text(format.separator()),
                        quoting,
                        quoting,
                        format.emptyAsNull() ? ", ''" : "",
                        format.skippedLines(),
                        longestRow,
                        4 * longestRow,
                        RowCopy.textColumns(fields));
    }

    private void see(byte[] bytes, int from, int to) {
        for (int at = from; plain && at < to; at++) {
            byte next = bytes[at];
            plain = next != 0 && next != escape && (previous != '\r' || next == '\n');
            if (enclosed) {
                plain &= next != '\r' && (next != '\n' || lines >= format.skippedLines());
                closed = next == quote;
                enclosed = !closed;
            } else {
                seeOutside(next);
            }
            previous = next;
        }
    }

    private void seeOutside(byte next) {
        if (next == '\n') {
            sawCrLf |= previous == '\r';
            sawLf |= previous != '\r';
            plain &= !(sawLf && sawCrLf);
            endLine();
        } else if (next != '\r') {
            enclosed = next == quote;
            plain &= enclosed ? closed || !started || previous == separator : !closed || next == separator;
            separators += next == separator ? 1 : 0;
            started = true;
        }
        closed = false;
    }

    private void endLine() {
        if (started) {
            width = lines++ == 0 ? separators + 1 : width;
            plain &= width == separators + 1;
        } else {
            plain &= width > 1 && lines > format.skippedLines();
        }
        separators = 0;
        started = false;
    }

    /** The top bit of each byte of the word that has this value. */
    private static long find(long word, int value) {
        long difference = word ^ (value * EACH_BYTE);
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }
}
