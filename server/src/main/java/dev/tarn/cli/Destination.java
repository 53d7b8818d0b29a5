package dev.tarn.cli;

import dev.tarn.session.Result;
import dev.tarn.syntax.ScriptSplitter.Piece;
import dev.tarn.syntax.tree.SqlMode;
import java.io.IOException;

/** Where a script's statements go: a warehouse in this process, or a server. */
interface Destination extends AutoCloseable {
    interface Work {
        boolean run() throws IOException;
    }

    SqlMode sqlMode();

    Result execute(Piece statement, Terminal terminal);

    /** Does the work, which uses one statement, unless the process is stopping. Says whether it succeeded. */
    boolean run(Work work) throws IOException;

    @Override
    void close();
}
