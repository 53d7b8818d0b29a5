package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.tarn.cli.output.Format;
import dev.tarn.session.Result;
import dev.tarn.syntax.ScriptSplitter;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Create, load, query and export a table, showing each statement.",
        footer = "%nIt replaces the database tarn_demo and its export, and touches nothing else.")
final class DemoCommand implements Callable<Integer> {
    private static final String BOLD = "1";
    private static final String FAINT = "2";
    private static final String GREEN = "32";
    private static final String CYAN = "36";
    private static final int MOST_COLUMNS = 6;

    private final Terminal terminal;

    @Option(names = "--rows", paramLabel = "N", description = "Rows to generate. Default: ${DEFAULT-VALUE}")
    private long rows = 3_000_000;

    @Mixin
    private WarehouseOptions warehouse = new WarehouseOptions();

    DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        String script = Resources.toString(Resources.getResource(DemoCommand.class, "demo.sql"), UTF_8)
                .replace("${ROWS}", Long.toString(rows));
        try (InterruptibleSession session = new InterruptibleSession(warehouse.open())) {
            // A paragraph of the script is a heading in a comment, then statements.
            for (String paragraph : script.split("\\R\\R", -1)) {
                print(BOLD, paragraph.lines().findFirst().orElseThrow().substring("-- ".length()));
                for (ScriptSplitter.Piece statement : ScriptSplitter.split(paragraph)) {
                    if (!session.run(() -> show(session, statement))) {
                        return Failures.FAILED;
                    }
                }
                print(FAINT, "");
            }
        }
        print(BOLD, "The table is still there. Ask it something yourself:");
        print(
                CYAN,
                System.getProperty("tarn.command", "tarn") + " sql" + warehouse.asFlags()
                        + " -e \"SELECT city, count(*) FROM tarn_demo.rides GROUP BY city\"");
        print(FAINT, "Without -e, it opens a shell.");
        return 0;
    }

    private boolean show(Destination session, ScriptSplitter.Piece statement) throws IOException {
        print(CYAN, statement.text() + ";");
        long start = System.nanoTime();
        try (Result result = session.execute(statement, terminal)) {
            long count =
                    result.hasRows() ? Format.TABLE.print(narrowed(result), terminal.out()) : result.affectedRows();
            String summary = ScriptRunner.summary(result, count, start);
            boolean loaded = !result.hasRows() && count > 0;
            print(loaded ? GREEN : FAINT, loaded ? ProgressBar.bar(1) + "  " + summary : summary);
        }
        return true;
    }

    /** The summary of an export is wider than a terminal; two of its columns say what was written. */
    private static Rows narrowed(Rows result) {
        if (result.fields().size() <= MOST_COLUMNS) {
            return result;
        }
        List<Field> fields = result.fields();
        List<Integer> kept = IntStream.range(0, fields.size())
                .filter(column ->
                        List.of("Records", "Path").contains(fields.get(column).name()))
                .boxed()
                .toList();
        return Rows.of(
                kept.stream().map(fields::get).toList(),
                result.toList().stream()
                        .map(row -> kept.stream().map(row::get).toList())
                        .toList());
    }

    private void print(String style, String text) throws IOException {
        terminal.out().write(terminal.isColoured() ? "\033[" + style + "m" + text + "\033[0m\n" : text + "\n");
        terminal.out().flush();
    }
}
