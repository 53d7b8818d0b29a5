package dev.tarn.console;

import dev.tarn.formats.KeptRows;
import dev.tarn.session.Session;
import dev.tarn.session.Workbench;
import dev.tarn.syntax.ScriptSplitter;
import dev.tarn.syntax.ScriptSplitter.Piece;
import dev.tarn.syntax.Secrets;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Runs the editor's text a statement at a time, up to the first failure. Each one's outcome is a step of the job. */
record ScriptCall(Call call, Session editor, Job job) {
    static void run(Call call) throws IOException {
        Form form = call.form();
        Session editor = call.desk().editor();
        call.desk().takeEditor();
        try {
            Job.run(call, editor, job -> new ScriptCall(call, editor, job).runAll(form.text("sql")));
        } finally {
            call.desk().releaseEditor();
        }
    }

    private Map<String, ?> runAll(String script) {
        ScriptSplitter splitter = new ScriptSplitter(new StringReader(script));
        // The browser keeps a history of what ran, which must hold no password.
        job.step(Map.of("secret", Secrets.mayBeIn(script, editor.sqlMode())));
        for (Piece next = splitter.next(editor.sqlMode()); next != null; next = splitter.next(editor.sqlMode())) {
            job.checkNotStopped();
            job.step(Map.of("line", next.start().line(), "column", next.start().column()));
            job.step(Map.of("outcome", run(next)));
        }
        return Map.of();
    }

    private Map<String, ?> run(Piece statement) {
        try (Shelf.Item item = call.newItem(Shelf.Kind.RESULT)) {
            job.watch(item);
            long start = System.nanoTime();
            Workbench.Answer answer =
                    new Workbench(editor).run(statement, item.folder().resolve("rows.parquet"));
            Map<String, Object> outcome = new HashMap<>();
            outcome.put("query", answer.query());
            outcome.put("millis", (System.nanoTime() - start) / 1e6);
            outcome.put("text", Objects.requireNonNull(Replies.cut(statement.text(), Replies.CELL_LENGTH)));
            outcome.put("affected", answer.affected());
            KeptRows rows = answer.rows();
            if (rows != null) {
                item.fill(rows);
                outcome.put(
                        "result",
                        Map.of("id", item.id(), "count", rows.rows(), "columns", Replies.columns(rows.fields())));
            }
            return outcome;
        }
    }
}
