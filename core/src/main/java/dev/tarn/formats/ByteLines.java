package dev.tarn.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads bytes with a look ahead for delimiters of any length, and collects a row's worth of them. */
final class ByteLines {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final byte[] CRLF = {'\r', '\n'};

    private final InputStream input;
    private final byte[] delimiter;
    private final boolean takesCrLf;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int end;

    private byte[] kept = new byte[256];
    private int length;
    private long line = 1;
    private long rowLine = 1;

    ByteLines(InputStream input, String delimiter) throws IOException {
        this.input = input;
        this.delimiter = delimiter.getBytes(ISO_8859_1);
        this.takesCrLf = delimiter.equals("\n");
        skip(BYTE_ORDER_MARK);
    }

    /** Forgets what was kept, and says whether any bytes are left. */
    boolean startRow() throws IOException {
        length = 0;
        rowLine = line;
        return has(1);
    }

    /** Passes the token, if it comes next. */
    boolean skip(byte[] token) throws IOException {
        boolean found = isAt(token);
        position += found ? token.length : 0;
        return found;
    }

    boolean skip(int oneByte) throws IOException {
        boolean found = has(1) && buffer[position] == oneByte;
        position += found ? 1 : 0;
        return found;
    }

    /** Passes the end of the line, if it or the end of the input comes next. */
    boolean skipLineEnd() throws IOException {
        boolean found = skip(delimiter) || (takesCrLf && skip(CRLF));
        line += found ? 1 : 0;
        return found || !has(1);
    }

    /** Keeps the next byte, and says whether there was one. */
    boolean keepNext() throws IOException {
        if (!has(1)) {
            return false;
        }
        line += isAt(delimiter) ? 1 : 0;
        keep(buffer[position++]);
        return true;
    }

    void keep(int oneByte) {
        if (length == kept.length) {
            if (length >= TextScanner.LONGEST_ROW) {
                throw tooLong("line " + rowLine);
            }
            kept = Arrays.copyOf(kept, Math.min(2 * length, TextScanner.LONGEST_ROW));
        }
        kept[length++] = (byte) oneByte;
    }

    void keepLine() throws IOException {
        while (!skipLineEnd()) {
            keep(buffer[position++]);
        }
    }

    /** The first {@link #length} bytes are the row's. */
    byte[] kept() {
        return kept;
    }

    int length() {
        return length;
    }

    /** The line on which the row began. */
    long line() {
        return rowLine;
    }

    static TarnException tooLong(String place) {
        return new TarnException(
                ErrorCode.LIMIT_EXCEEDED,
                "Cannot load " + place + ": it is longer than " + TextScanner.LONGEST_ROW + " bytes",
                "Check line_delimiter and enclose, or strip_outer_array for JSON.");
    }

    private boolean isAt(byte[] token) throws IOException {
        return has(1)
                && buffer[position] == token[0]
                && has(token.length)
                && Arrays.equals(buffer, position, position + token.length, token, 0, token.length);
    }

    private boolean has(int count) throws IOException {
        if (end - position < count) {
            System.arraycopy(buffer, position, buffer, 0, end - position);
            end -= position;
            position = 0;
            end += input.readNBytes(buffer, end, buffer.length - end);
        }
        return end - position >= count;
    }
}
