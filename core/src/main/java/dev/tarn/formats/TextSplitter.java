package dev.tarn.formats;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Cuts a file of standard CSV between rows, into files that each have its header. The engine would mix the rows. */
final class TextSplitter {
    private final Path whole;
    private final long limit;
    private final List<Export.File> parts = new ArrayList<>();
    private boolean inHeader;
    private long headerBytes;
    private long start;
    private long end;
    private long rows;

    private TextSplitter(Path whole, boolean header, long limit) {
        this.whole = whole;
        this.limit = limit;
        inHeader = header;
    }

    static List<Export.File> split(Export.File file, FileFormat.Text format, long limit) throws IOException {
        if (Files.size(file.path()) <= limit) {
            return List.of(file);
        }
        TextSplitter splitter = new TextSplitter(file.path(), format.header(), limit);
        splitter.scan(format.dialect().lineDelimiter().endsWith("\n") ? '\n' : '\r');
        splitter.cut();
        Files.delete(file.path());
        return splitter.parts;
    }

    private void scan(char lastOfRow) throws IOException {
        try (InputStream text = Files.newInputStream(whole)) {
            byte[] buffer = new byte[1 << 16];
            boolean quoted = false;
            long offset = 0;
            for (int read = text.read(buffer); read >= 0; offset += read, read = text.read(buffer)) {
                for (int i = 0; i < read; i++) {
                    if (buffer[i] == '"') {
                        quoted = !quoted;
                    } else if (buffer[i] == lastOfRow && !quoted) {
                        rowEndsAt(offset + i + 1);
                    }
                }
            }
        }
    }

    private void rowEndsAt(long offset) throws IOException {
        if (inHeader) {
            inHeader = false;
            headerBytes = offset;
            start = offset;
        } else {
            if (rows > 0 && headerBytes + offset - start > limit) {
                cut();
            }
            rows++;
        }
        end = offset;
    }

    private void cut() throws IOException {
        Path part = whole.resolveSibling("from-" + start);
        ByteSource text = MoreFiles.asByteSource(whole);
        ByteSource.concat(text.slice(0, headerBytes), text.slice(start, end - start))
                .copyTo(MoreFiles.asByteSink(part));
        parts.add(new Export.File(part, List.of(), rows));
        start = end;
        rows = 0;
    }
}
