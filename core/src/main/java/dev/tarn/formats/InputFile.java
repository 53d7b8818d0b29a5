package dev.tarn.formats;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;

/**
 * A local file to read.
 *
 * @param name what messages call it
 * @param folderValues the columns that its folders give it, in order
 */
public record InputFile(
        Path path, String name, long bytes, FileTime modified, Map<String, Optional<String>> folderValues) {

    /** A file that the user of this process names. */
    public static InputFile local(Path path) {
        if (!Files.isRegularFile(path)) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_FILE,
                    Files.exists(path) ? "'" + path + "' is not a plain file" : "There is no file '" + path + "'",
                    Files.isDirectory(path)
                            ? "Name the files in it, as in " + path.resolve("*.csv") + "."
                            : "Check the name, and save the output of a pipe to a file first.");
        }
        try {
            return new InputFile(
                    path.toRealPath(), path.toString(), Files.size(path), Files.getLastModifiedTime(path), Map.of());
        } catch (IOException failure) {
            throw unreadable(path.toString(), failure);
        }
    }

    public boolean isCompressed() {
        return compression() != Compression.NONE;
    }

    Compression compression() {
        try {
            return Compression.of(path);
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    /** The same file under the same name, with its content at the target. */
    InputFile unpackedTo(Path target) throws IOException {
        try (InputStream content = open()) {
            return new InputFile(target, name, Files.copy(content, target), modified, folderValues);
        }
    }

    /** The content, unpacked. The stream supports marks. */
    public InputStream open() throws IOException {
        InputStream stored = Files.newInputStream(path);
        try {
            return new BufferedInputStream(
                    new BoundedGrowth(Compression.of(path).unpack(stored), () -> bytes, "The file '" + name + "'"));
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

    public TarnException invalid(long line, String cause, String fix) {
        return new TarnException(ErrorCode.INVALID_FILE, "Cannot read " + line(line) + ": " + cause, fix);
    }

    public TarnException unreadable(IOException failure) {
        return unreadable(name, failure);
    }

    private static TarnException unreadable(String name, IOException failure) {
        return new TarnException(
                        ErrorCode.INVALID_FILE,
                        "Cannot read '" + name + "': " + failure,
                        "Check that the file is whole and may be read.")
                .because(failure);
    }
}
