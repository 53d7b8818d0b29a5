package dev.tarn.cli;

import dev.tarn.session.Result;
import dev.tarn.syntax.ScriptSplitter.Piece;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Where a script's statements go: a warehouse in this process, or a server. */
interface Destination extends AutoCloseable {
    interface Work {
        boolean run() throws IOException;
    }

    SqlMode sqlMode();

    Result execute(Piece statement, Terminal terminal);

    /** Stops the running statement. It is called on another thread. */
    void cancel();

    /** The current database. */
    String database();

    boolean inTransaction();

    /** Gives a listing as text, from a second session, so that the first one's state stays as its user left it. */
    List<List<String>> list(String sql);

    /** The rest of the rows as text, with nothing for NULL. */
    static List<List<String>> texts(Rows rows) {
        List<List<String>> texts = new ArrayList<>();
        while (rows.next()) {
            texts.add(IntStream.range(0, rows.fields().size())
                    .mapToObj(column -> Objects.toString(rows.text(column), ""))
                    .toList());
        }
        return texts;
    }

    /** Does the work, which uses one statement, unless the process is stopping. Says whether it succeeded. */
    boolean run(Work work) throws IOException;

    @Override
    void close();
}
