package dev.tarn.formats;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;

/**
 * A local file to read.
 *
 * @param name what messages call it
 * @param folderValues the columns that its folders give it, in order
 */
public record InputFile(
        Path path, String name, long bytes, FileTime modified, Map<String, Optional<String>> folderValues) {
    private static final int BUFFER_BYTES = 1 << 16;

    boolean gzipped() {
        return Names.fold(name).endsWith(".gz");
    }

    /** The content, unpacked. The stream supports marks. */
    InputStream open() throws IOException {
        InputStream stored = Files.newInputStream(path);
        try {
            return new BufferedInputStream(gzipped() ? new GZIPInputStream(stored, BUFFER_BYTES) : stored);
        } catch (IOException failure) {
            stored.close();
            throw failure;
        }
    }

    String line(long number) {
        return "line " + number + " of '" + name + "'";
    }

    String row(long number) {
        return "row " + number + " of '" + name + "'";
    }

    TarnException invalid(long line, String cause, String fix) {
        return new TarnException(ErrorCode.INVALID_FILE, "Cannot read " + line(line) + ": " + cause, fix);
    }

    TarnException unreadable(IOException failure) {
        return new TarnException(
                        ErrorCode.INVALID_FILE,
                        "Cannot read '" + name + "': " + failure,
                        "Check that the file is whole and may be read.")
                .because(failure);
    }
}
