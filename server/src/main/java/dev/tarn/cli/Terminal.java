package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.tarn.cli.output.ScreenText;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;

/** The standard streams, and whether a person watches each output. Unlike System.out, {@code out} reports failures. */
record Terminal(InputStream in, Writer out, PrintWriter err, boolean outWatched, boolean errWatched) {
    private static final int BUFFER_CHARACTERS = 1 << 16;

    /** Java 17 cannot tell which streams are terminals, so the launcher says. */
    static Terminal ofProcess() {
        Writer out = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8);
        return new Terminal(
                System.in,
                new BufferedWriter(out, BUFFER_CHARACTERS),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("tarn.terminal.out"),
                Boolean.getBoolean("tarn.terminal.err"));
    }

    /** Whether a person types the input, as well as watching the output. */
    boolean isInteractive() {
        return outWatched && Boolean.getBoolean("tarn.terminal.in");
    }

    /** The output, for text from the warehouse: a program gets it exactly, and a screen without control characters. */
    Writer results() {
        return outWatched ? ScreenText.harmless(out) : out;
    }

    /** Whether the output may have colours. */
    boolean isColoured() {
        return outWatched && Strings.isNullOrEmpty(System.getenv("NO_COLOR")) && !"dumb".equals(System.getenv("TERM"));
    }
}
