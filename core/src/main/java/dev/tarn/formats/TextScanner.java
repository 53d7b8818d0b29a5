package dev.tarn.formats;

import dev.tarn.formats.FileFormat.Dialect;
import dev.tarn.types.TarnException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits delimited text into rows, and knows the line of each. It reads headers, the dialects that the engine cannot
 * (any line delimiter, any encoding, mixed line endings), and the places of bad rows.
 */
final class TextScanner implements Closeable {
    static final int LONGEST_MARK = 64;
    static final int LONGEST_ROW = 8_000_000;
    /** Above the width of a spreadsheet, whose rows may be saved with all their empty cells. */
    private static final int MOST_FIELDS = 20_000;

    // Undecodable bytes become half a surrogate pair, which no real text holds, so that their line is known.
    private static final char UNDECODABLE = '\uDFFF';
    private static final List<String> LINE_ENDINGS = List.of("\r\n", "\n", "\r");

    private final InputFile file;
    private final Dialect dialect;
    private final List<String> lineEndings;
    private final Charset encoding;
    private final Reader reader;
    private final char[] buffer = new char[1 << 14];
    private final StringBuilder value = new StringBuilder();
    private int position;
    private int limit;
    private char previous;
    private long consumed;
    private long line = 1;
    private long rowLine = 1;
    private long rowStart;
    private @Nullable String lineEnding;
    private @Nullable TarnException flaw;
    private boolean irregular;
    private boolean wasQuoted;
    private boolean leadingSpacesCount = true;

    TextScanner(InputFile file, Dialect dialect) throws IOException {
        this.file = file;
        this.dialect = dialect;
        lineEndings = dialect.ordinaryLines() ? LINE_ENDINGS : List.of(dialect.lineDelimiter());
        InputStream bytes = file.open();
        bytes.mark(2);
        int mark = bytes.read() << 8 | bytes.read();
        bytes.reset();
        encoding = mark == 0xFFFE || mark == 0xFEFF ? StandardCharsets.UTF_16 : dialect.encoding();
        reader = new InputStreamReader(
                bytes,
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
        skip("\uFEFF");
    }

    /** Whether the engine would have split the text so far in the same way. */
    boolean regular() {
        return !irregular && dialect.standard() && encoding.equals(StandardCharsets.UTF_8);
    }

    void dropLeadingSpaces() {
        leadingSpacesCount = false;
        irregular = true;
    }

    long charactersRead() {
        return consumed;
    }

    /** The next line as it stands, or null at the end. */
    @Nullable
    String nextLine() throws IOException {
        if (!startRow()) {
            return null;
        }
        value.setLength(0);
        while (!skipLineEnding()) {
            value.append(take());
        }
        // The engine would look for quotes in the lines that it skips.
        irregular |= value.indexOf("\"") >= 0;
        return value.toString();
    }

    /** The next row, or null at the end. */
    @Nullable
    TextRow next() throws IOException {
        while (at(dialect.comment())) {
            nextLine();
        }
        if (!startRow()) {
            return null;
        }
        List<@Nullable String> fields = new ArrayList<>();
        BitSet quoted = new BitSet();
        do {
            if (fields.size() == MOST_FIELDS) {
                throw file.invalid(
                        rowLine,
                        "the row has more than " + MOST_FIELDS + " fields",
                        "Check the delimiter of its lines.");
            }
            fields.add(field());
            quoted.set(fields.size() - 1, wasQuoted);
        } while (skip(dialect.delimiter()));
        skipLineEnding();
        return new TextRow(rowLine, fields, quoted, flaw);
    }

    private boolean startRow() throws IOException {
        rowLine = line;
        flaw = null;
        rowStart = consumed;
        return has(1);
    }

    private @Nullable String field() throws IOException {
        value.setLength(0);
        while (at(" ") && !atFieldEnd()) {
            value.append(take());
        }
        wasQuoted = skip(dialect.quote());
        if (wasQuoted) {
            irregular |= !value.isEmpty();
            return quoted();
        }
        if (!leadingSpacesCount) {
            value.setLength(0);
        }
        while (!atFieldEnd()) {
            value.append(take());
        }
        return value.isEmpty() ? null : value.toString();
    }

    private String quoted() throws IOException {
        value.setLength(0);
        String escapedQuote = dialect.escape().isEmpty() ? "" : dialect.escape() + dialect.quote();
        String escapedEscape = dialect.escape().repeat(2);
        while (true) {
            if (skip(escapedQuote) || skip(escapedEscape)) {
                value.append(previous);
            } else if (skip(dialect.quote())) {
                break;
            } else if (has(1)) {
                // The engine takes the file's first line break for its line ending, even inside quotes.
                irregular |= lineEnding == null && (at("\n") || at("\r"));
                line += at("\n") && dialect.ordinaryLines() ? 1 : 0;
                value.append(take());
            } else {
                throw file.invalid(rowLine, "a quoted value never ends", TextAdvice.QUOTES);
            }
        }
        while (!atFieldEnd()) {
            irregular = true;
            if (take() != ' ' && flaw == null) {
                flaw = file.invalid(rowLine, "a quoted value has text after its closing quote", TextAdvice.QUOTES);
            }
        }
        return value.toString();
    }

    private boolean atFieldEnd() throws IOException {
        return !has(1) || at(dialect.delimiter()) || endingHere() != null;
    }

    private @Nullable String endingHere() throws IOException {
        for (String ending : lineEndings) {
            if (at(ending)) {
                return ending;
            }
        }
        return null;
    }

    private boolean skipLineEnding() throws IOException {
        String ending = endingHere();
        if (ending == null) {
            return !has(1);
        }
        irregular |= ending.equals("\r") || (lineEnding != null && !lineEnding.equals(ending));
        lineEnding = ending;
        line++;
        return skip(ending);
    }

    private boolean skip(String mark) throws IOException {
        boolean found = at(mark);
        for (int i = 0; found && i < mark.length(); i++) {
            take();
        }
        return found;
    }

    private boolean at(String mark) throws IOException {
        if (mark.isEmpty() || !has(mark.length())) {
            return false;
        }
        for (int i = 0; i < mark.length(); i++) {
            if (buffer[position + i] != mark.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private char take() {
        char next = buffer[position++];
        if (next == UNDECODABLE && !Character.isHighSurrogate(previous)) {
            throw file.invalid(line, "the text is not " + encoding, TextAdvice.ENCODING);
        }
        if (++consumed - rowStart > LONGEST_ROW) {
            throw file.invalid(rowLine, "the row is longer than 8 MB", "Look for a quote that is never closed.");
        }
        previous = next;
        return next;
    }

    private boolean has(int count) throws IOException {
        while (limit - position < count) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            limit -= position;
            position = 0;
            int read = reader.read(buffer, limit, buffer.length - limit);
            if (read < 0) {
                return false;
            }
            limit += read;
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
