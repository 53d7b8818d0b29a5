package dev.tarn.cli;

import dev.tarn.cli.output.Format;
import dev.tarn.session.Result;
import dev.tarn.syntax.ScriptSplitter;
import dev.tarn.syntax.ScriptSplitter.Piece;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;

/** Runs a script a statement at a time, printing each result, up to the first failure. */
record ScriptRunner(Destination destination, Format format, Terminal terminal) {
    /** Whether every statement succeeded. */
    boolean run(Script script) throws IOException {
        try (Reader text = script.open()) {
            ScriptSplitter splitter = new ScriptSplitter(text);
            while (true) {
                Piece statement = splitter.next(destination.sqlMode());
                if (statement == null) {
                    return true;
                }
                if (!destination.run(() -> run(statement, script))) {
                    return false;
                }
            }
        } catch (UncheckedIOException failure) {
            throw script.unreadable(Objects.requireNonNull(failure.getCause()));
        }
    }

    private boolean run(Piece statement, Script script) throws IOException {
        long start = System.nanoTime();
        try (Result result = destination.execute(statement, terminal)) {
            long rows = result.hasRows() ? format.print(result, terminal.out()) : result.affectedRows();
            if (format == Format.TABLE) {
                terminal.out().write(summary(result, rows, start) + "\n");
            }
            terminal.out().flush();
            return true;
        } catch (RuntimeException failure) {
            terminal.out().flush();
            Failures.report(failure, terminal);
            terminal.err()
                    .println("Stopped at the statement on line "
                            + statement.start().line() + " of " + script.name() + ".");
            return false;
        }
    }

    static String summary(Result result, long rows, long startNanos) {
        String count = String.format(Locale.ROOT, rows == 1 ? "%,d row" : "%,d rows", rows);
        String outcome = rows == 0 ? "OK" : "OK, " + count;
        return (result.hasRows() ? count : outcome) + " (" + ProgressBar.secondsSince(startNanos) + ")";
    }
}
