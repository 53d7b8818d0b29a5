package dev.tarn.cli.shell;

import dev.tarn.cli.output.ScreenText;
import dev.tarn.syntax.tree.SqlMode;
import java.io.IOError;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReader.Option;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.impl.DumbTerminal;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.jline.utils.Signals;

/** The prompt on this process's terminal. */
public final class Editor implements AutoCloseable {
    // Each key scans the whole input, so a pasted script loses its colours beyond this.
    private static final int LONGEST_HIGHLIGHTED = 20_000;

    private final Terminal terminal;
    private final LineReader reader;
    private final boolean coloured;

    private Editor(Terminal terminal, LineReader reader, boolean coloured) {
        this.terminal = terminal;
        this.reader = reader;
        this.coloured = coloured;
    }

    public static Editor open(Listings listings, Supplier<SqlMode> mode, boolean coloured, PrintWriter warnings)
            throws IOException {
        Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .encoding(StandardCharsets.UTF_8)
                // Asking the terminal would delay the prompt, and swallow what is typed meanwhile.
                .graphemeCluster(false)
                .build();
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("tarn")
                .parser(new InputParser(mode))
                .completer(new Completions(listings, mode))
                .completionMatcher(new Completions.AlreadyMatched())
                .highlighter(new Colours(mode))
                .history(new PrivateHistory(mode))
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P %M> ")
                .variable(LineReader.FEATURES_MAX_BUFFER_SIZE, LONGEST_HIGHLIGHTED)
                .option(Option.DISABLE_HIGHLIGHTER, !coloured)
                .option(Option.CASE_INSENSITIVE, true)
                .option(Option.CASE_INSENSITIVE_SEARCH, true)
                // In SQL, ! and \ are text.
                .option(Option.DISABLE_EVENT_EXPANSION, true)
                .option(Option.AUTO_FRESH_LINE, true)
                .option(Option.INSERT_TAB, false);
        String named = System.getenv("TARN_HISTORY");
        if (named == null || !named.isEmpty()) {
            Path file = named == null ? home().resolve(".tarn_history") : Path.of(named);
            if (PrivateHistory.prepare(file, warnings)) {
                builder.variable(LineReader.HISTORY_FILE, file);
            }
        }
        return new Editor(terminal, builder.build(), coloured);
    }

    public static Path home() {
        return Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
    }

    /** The next input. Ctrl-C drops what was typed and asks again; the end of the input is {@link Command#QUIT}. */
    public Input read(String place) {
        AttributedStyle style = coloured ? AttributedStyle.BOLD : AttributedStyle.DEFAULT;
        // A prompt is a pattern, in which % is special.
        String text = ScreenText.harmless(place).replace("%", "%%") + "> ";
        while (true) {
            try {
                return Input.of(reader.readLine(new AttributedString(text, style).toAnsi(terminal)));
            } catch (UserInterruptException dropped) {
                terminal.flush();
            } catch (EndOfFileException | IOError ended) {
                return new Input(Command.QUIT, "");
            }
        }
    }

    /** Says what Ctrl-C does between prompts. The action runs on a thread of its own. */
    public void onInterrupt(Runnable action) {
        terminal.handle(Terminal.Signal.INT, signal -> action.run());
        if (terminal instanceof DumbTerminal) {
            // It alone leaves the signal to the JVM, which would exit.
            Signals.register("INT", () -> terminal.raise(Terminal.Signal.INT));
        }
    }

    /** The screen's columns, or no limit if they are unknown. */
    public int width() {
        int columns = terminal.getSize().getColumns();
        return columns > 0 ? columns : Integer.MAX_VALUE;
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
