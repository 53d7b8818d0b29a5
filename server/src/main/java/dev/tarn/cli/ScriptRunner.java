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
record ScriptRunner(Destination destination, Printer printer, Runnable beforeStatement, Terminal terminal) {
    interface Printer {
        /** Prints the result, vertically if its statement asked for that. The clock started at the given time. */
        void print(Result result, boolean vertical, long startNanos) throws IOException;
    }

    ScriptRunner(Destination destination, Format format, Terminal terminal) {
        this(
                destination,
                (result, vertical, start) -> print(result, vertical ? Format.VERTICAL : format, start, terminal),
                () -> {},
                terminal);
    }

    /** Whether every statement succeeded. */
    boolean run(Script script) throws IOException {
        try (Reader text = script.open()) {
            ScriptSplitter splitter = ScriptSplitter.forClient(text);
            while (true) {
                Piece statement = splitter.next(destination.sqlMode());
                if (statement == null) {
                    return true;
                }
                beforeStatement.run();
                boolean vertical = splitter.ending() == ScriptSplitter.Ending.VERTICAL;
                if (!destination.run(() -> run(statement, vertical, script))) {
                    return false;
                }
            }
        } catch (UncheckedIOException failure) {
            throw script.unreadable(Objects.requireNonNull(failure.getCause()));
        }
    }

    private boolean run(Piece statement, boolean vertical, Script script) throws IOException {
        long start = System.nanoTime();
        try (Result result = destination.execute(statement, terminal)) {
            printer.print(result, vertical, start);
            terminal.out().flush();
            return true;
        } catch (RuntimeException failure) {
            terminal.out().flush();
            Failures.report(failure, terminal);
            if (!script.name().isEmpty()) {
                terminal.err()
                        .println("Stopped at the statement on line "
                                + statement.start().line() + " of " + script.name() + ".");
            }
            return false;
        }
    }

    private static void print(Result result, Format format, long start, Terminal terminal) throws IOException {
        long rows = result.hasRows() ? format.print(result, terminal.results()) : result.affectedRows();
        if (format.isForPeople()) {
            terminal.out().write(summary(result, rows, start) + "\n");
        }
    }

    static String summary(Result result, long rows, long startNanos) {
        String count = String.format(Locale.ROOT, rows == 1 ? "%,d row" : "%,d rows", rows);
        String outcome = rows == 0 ? "OK" : "OK, " + count;
        return (result.hasRows() ? count : outcome) + " (" + ProgressBar.secondsSince(startNanos) + ")";
    }
}
