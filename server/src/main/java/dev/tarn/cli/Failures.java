package dev.tarn.cli;

import dev.tarn.cli.output.ScreenText;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;

/** Turns what stopped a command into a message and an exit status. */
final class Failures {
    static final int FAILED = 1;
    // What a shell reports for a program that SIGPIPE ended.
    private static final int CLOSED_PIPE = 141;

    private Failures() {}

    static int report(Throwable failure, Terminal terminal) {
        if (failure instanceof IOException && "Broken pipe".equals(failure.getMessage())) {
            return CLOSED_PIPE;
        }
        if (failure instanceof RemoteServer.Failure) {
            terminal.err().println(ScreenText.harmless(String.valueOf(failure.getMessage())));
            return FAILED;
        }
        TarnException known = explained(failure);
        ErrorCode code = known.code();
        terminal.err()
                .println("ERROR " + code.number() + " (" + code.sqlState() + "): "
                        + ScreenText.harmless(String.valueOf(known.getMessage())));
        if (code.kind() == ErrorCode.Kind.INTERNAL) {
            failure.printStackTrace(terminal.err());
        }
        terminal.err().flush();
        return FAILED;
    }

    private static TarnException explained(Throwable failure) {
        if (failure instanceof TarnException known) {
            return known;
        }
        if (failure instanceof OutOfMemoryError) {
            return new TarnException(
                    ErrorCode.OUT_OF_MEMORY,
                    "A statement or a row does not fit in the Java heap",
                    "Raise --memory-limit, of which the heap gets an eighth.");
        }
        return failure instanceof IOException
                ? new TarnException(ErrorCode.STORAGE, "Cannot write the output: " + failure.getMessage(), "")
                : new TarnException(ErrorCode.INTERNAL, failure.toString(), "This is a bug in Tarn.");
    }
}
