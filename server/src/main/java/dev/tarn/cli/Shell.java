package dev.tarn.cli;

import dev.tarn.cli.output.Format;
import dev.tarn.cli.shell.Command;
import dev.tarn.cli.shell.Editor;
import dev.tarn.cli.shell.Input;
import dev.tarn.cli.shell.Listings;
import dev.tarn.session.Result;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Reads what a person types, and runs it. Neither a failure nor Ctrl-C ends it. */
final class Shell {
    private static final String AUTO = "auto";

    private final Destination destination;
    private final Terminal terminal;
    private final Editor editor;
    private final Interruption interruption;
    // Without one, a result is a table if that fits on the screen.
    private @Nullable Format format;

    private Shell(Destination destination, @Nullable Format format, Terminal terminal, Editor editor) {
        this.interruption = new Interruption(destination);
        this.destination = destination;
        this.format = format;
        this.terminal = terminal;
        this.editor = editor;
    }

    /** Returns when the user leaves. */
    static void run(Destination destination, String place, @Nullable Format format, Terminal terminal)
            throws IOException {
        Listings listings = new Listings(destination::list, destination::database);
        try (Editor editor = Editor.open(listings, destination::sqlMode, terminal.isColoured(), terminal.err())) {
            Shell shell = new Shell(destination, format, terminal, editor);
            editor.onInterrupt(shell.interruption::interrupt);
            shell.say(new Main.Version().getVersion()[0] + " on " + place);
            shell.say("End a statement with ; or \\G. Tab completes, \\? helps, and Ctrl-D leaves.");
            shell.readAndRun();
        }
    }

    private void readAndRun() throws IOException {
        while (true) {
            Input input = editor.read(destination.database() + (destination.inTransaction() ? "*" : ""));
            if (input.command() == Command.QUIT) {
                if (destination.inTransaction()) {
                    say("The open transaction is rolled back.");
                }
                return;
            }
            interruption.arm();
            try {
                obey(input);
            } catch (TarnException failure) {
                Failures.report(failure, terminal);
            } finally {
                interruption.disarm();
            }
        }
    }

    private void obey(Input input) throws IOException {
        String text = input.text();
        switch (input.command()) {
            case SQL -> runScript(Script.ofTyped(text, input.holdsSeveral(destination.sqlMode())));
            case DATABASES -> runScript(Script.ofTyped("SHOW DATABASES", false));
            case DESCRIBE -> runScript(Script.ofTyped(text.isEmpty() ? "SHOW TABLES" : "DESCRIBE " + text, false));
            case SOURCE -> runScript(Script.ofFile(path(text)));
            case FORMAT -> chooseFormat(text);
            case HELP -> say(Command.help());
            case UNKNOWN ->
                throw new TarnException(
                        ErrorCode.INVALID_ARGUMENT, "The shell has no command " + text, "\\? lists the commands.");
            case QUIT -> throw new IllegalStateException("Leaving is not a command to run");
        }
    }

    private void runScript(Script script) throws IOException {
        new ScriptRunner(destination, this::print, interruption::check, terminal).run(script);
    }

    private static Path path(String text) {
        return Path.of(text.replace("\0", "")
                .replaceFirst("^(['\"])(.*)\\1$", "$2")
                .replaceFirst("^~(?=/)", Matcher.quoteReplacement(Editor.home().toString())));
    }

    private void chooseFormat(String name) throws IOException {
        if (Names.same(name, AUTO)) {
            format = null;
        } else if (!name.isEmpty()) {
            format = Arrays.stream(Format.values())
                    .filter(choice -> Names.same(name, choice.name()))
                    .findAny()
                    .orElseThrow(() -> new TarnException(
                            ErrorCode.INVALID_ARGUMENT,
                            "There is no format '" + name + "'",
                            "Choose " + AUTO + " or one of " + Arrays.toString(Format.values()) + "."));
        }
        say("The format is " + (format == null ? AUTO : format) + ".");
    }

    private void print(Result result, boolean vertical, long start) throws IOException {
        Format chosen = vertical ? Format.VERTICAL : format;
        long rows = result.affectedRows();
        if (result.hasRows()) {
            rows = chosen == null
                    ? Format.printTable(interruption.guard(result), terminal.results(), editor.width())
                    : chosen.print(interruption.guard(result), terminal.results());
        }
        say(ScriptRunner.summary(result, rows, start) + "\n");
    }

    private void say(String line) throws IOException {
        terminal.results().append(line).append('\n').flush();
    }
}
