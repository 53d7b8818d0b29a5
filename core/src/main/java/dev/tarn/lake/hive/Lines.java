package dev.tarn.lake.hive;

import dev.tarn.formats.InputFile;
import dev.tarn.types.TarnException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** A file's lines as Hadoop divides them. Bytes that are not in the character set become U+FFFD. */
final class Lines implements AutoCloseable {
    static final int LONGEST = 1 << 23;

    private static final List<String> OTHER_CODECS = List.of("bz2", "snappy", "lz4", "lzo", "lzo_deflate");

    private final InputFile file;
    private final Reader reader;
    private final String lineEnd;
    private final char[] buffer = new char[1 << 16];
    private final StringBuilder line = new StringBuilder();
    private int position;
    private int end;
    private long number;
    private boolean plain;

    Lines(InputFile file, Encoding.Text encoding) throws IOException {
        String extension = com.google.common.io.Files.getFileExtension(file.name());
        if (OTHER_CODECS.contains(extension)) {
            throw TarnException.unsupported(
                    "The " + extension + " compression of '" + file.name() + "'", null, "Use gzip, zstd or deflate.");
        }
        boolean deflated = extension.equals("deflate");
        this.file = file;
        this.lineEnd = encoding.lineEnd();
        this.plain = !deflated
                && !file.isCompressed()
                && lineEnd.isEmpty()
                && encoding.charset().equals(StandardCharsets.UTF_8);
        InputStream content = deflated ? new BufferedInputStream(new InflaterInputStream(file.open())) : file.open();
        this.reader = new InputStreamReader(content, encoding.charset());
    }

    /** Null at the end. */
    @Nullable
    String next() throws IOException {
        if (number == 0) {
            passByteOrderMark();
        }
        if (!has()) {
            return null;
        }
        number++;
        line.setLength(0);
        boolean ended = false;
        while (!ended && has()) {
            ended = lineEnd.isEmpty() ? takeToBreak() : takeToLineEnd();
            if (line.length() > LONGEST) {
                throw tooLong();
            }
        }
        return line.toString();
    }

    /** Of the line that was read last, from 1. */
    long number() {
        return number;
    }

    /** Whether the file itself, so far, is UTF-8 with nothing but LF between its lines. */
    boolean isPlain() {
        return plain;
    }

    TarnException invalid(String cause, String fix) {
        return file.invalid(Math.max(1, number), cause, fix);
    }

    TarnException tooLong() {
        return invalid("it is longer than " + LONGEST + " characters", "Check the table's format and line delimiter.");
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private void passByteOrderMark() throws IOException {
        if (!has()) {
            return;
        }
        String start = new String(buffer, 0, Math.min(end, 4));
        if (start.startsWith("\uFFFD\uFFFD") && start.indexOf(0) > 0) {
            throw invalid("it is in UTF-16", "Save it as UTF-8.");
        }
        if (start.equals("PAR1") && new String(buffer, 0, Math.min(end, 64)).indexOf(0) > 0) {
            throw invalid("it is a Parquet file, in a table of text", "Move it away, or correct the table's format.");
        }
        if (buffer[position] == '\uFEFF') {
            position++;
            plain = false;
        }
    }

    private boolean takeToBreak() throws IOException {
        int start = position;
        while (position < end && buffer[position] != '\n' && buffer[position] != '\r') {
            position++;
        }
        line.append(buffer, start, position - start);
        if (position == end) {
            return false;
        }
        if (buffer[position++] == '\r') {
            plain = false;
            if (has() && buffer[position] == '\n') {
                position++;
            }
        }
        return true;
    }

    private boolean takeToLineEnd() {
        line.append(buffer[position++]);
        int start = line.length() - lineEnd.length();
        boolean found = start >= 0 && line.indexOf(lineEnd, start) == start;
        if (found) {
            line.setLength(start);
        }
        return found;
    }

    private boolean has() throws IOException {
        if (position == end) {
            position = 0;
            end = Math.max(0, reader.read(buffer));
        }
        return position < end;
    }
}
