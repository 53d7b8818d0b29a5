package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A source of SQL text, with the name that messages call it by. */
record Script(String name, Bytes bytes) {
    interface Bytes {
        InputStream open() throws IOException;
    }

    static Script ofText(String sql) {
        return new Script("the -e text", () -> new ByteArrayInputStream(sql.getBytes(UTF_8)));
    }

    /** One statement that was just typed needs no name, as nobody wonders which one failed. */
    static Script ofTyped(String sql, boolean several) {
        return new Script(several ? "the input" : "", ofText(sql).bytes());
    }

    static Script ofInput(InputStream in) {
        return new Script("standard input", () -> in);
    }

    static Script ofFile(Path file) {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_FILE,
                    "'" + file + "' is not a file that can be read",
                    "Name a file of SQL, or put the SQL itself after -e.");
        }
        return new Script(file.toString(), () -> new FileInputStream(file.toFile()));
    }

    /** UTF-8, or UTF-16 with its byte order mark. Other bytes fail, as a guess would store the wrong text. */
    Reader open() {
        try {
            InputStream in = new BufferedInputStream(bytes.open());
            in.mark(1);
            int first = in.read();
            in.reset();
            return new InputStreamReader(in, (first == 0xFF || first == 0xFE ? UTF_16 : UTF_8).newDecoder());
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    TarnException unreadable(IOException failure) {
        return failure instanceof CharacterCodingException
                ? new TarnException(
                        ErrorCode.INVALID_FILE, "The text of " + name + " is not UTF-8", "Save it as UTF-8.")
                : new TarnException(ErrorCode.INVALID_FILE, "Cannot read " + name + ": " + failure.getMessage(), "");
    }
}
