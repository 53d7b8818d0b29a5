package dev.tarn.cli;

import dev.tarn.cli.output.ScreenText;
import dev.tarn.formats.InputFile;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.statements.Handlers;
import dev.tarn.session.statements.LocalLoad;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        abbreviateSynopsis = true,
        description = {
            "Load CSV, TSV, JSON, JSON Lines or Parquet files, plain or packed with gzip or zstd, into a table.",
            "All rows are committed together, or none. Columns are matched by name. A missing table is created with"
                    + " types that lose nothing, and its definition is printed."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  tarn load shop.orders orders.csv",
            "  tarn load --data /srv/tarn logs.events events/*.jsonl.gz",
            "  tarn load --decimal-separator , --encoding windows-1252 shop.prices p.csv"
        })
final class LoadCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(index = "0", paramLabel = "DB.TABLE", description = "The table. A missing database is created too.")
    private String table = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Files with the same format and columns.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private WarehouseOptions warehouse = new WarehouseOptions();

    @Option(
            names = "--text",
            paramLabel = "COLUMN",
            description = "Make this column of a new table text. May be repeated.")
    private List<String> textColumns = new ArrayList<>();

    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    LoadCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        long start = System.nanoTime();
        LocalLoad load = new LocalLoad(name(), inputs(), reading.format(), reading.asCopyOptions(), textColumns);
        try (InterruptibleSession destination = new InterruptibleSession(warehouse.open())) {
            return destination.run(() -> report(load(load, destination.session()), start)) ? 0 : Failures.FAILED;
        } catch (TarnException failure) {
            throw ReadingOptions.reworded(failure);
        }
    }

    private Name name() {
        List<String> parts = List.of(table.split("\\.", -1));
        if (parts.size() > 2 || parts.contains("") || table.contains("/") || Files.isRegularFile(Path.of(table))) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + table + "' is not the name of a table",
                    "Give the table before the files, as in tarn load shop.orders orders.csv.");
        }
        return new Name(new Position(1, 1), parts);
    }

    private List<InputFile> inputs() {
        Set<Path> seen = new HashSet<>();
        return files.stream()
                .map(InputFile::local)
                .filter(file -> seen.add(file.path()))
                .toList();
    }

    private LocalLoad.Outcome load(LocalLoad load, Session session) {
        List<String> parts = load.table().parts();
        if (parts.size() == 2) {
            session.execute("CREATE DATABASE IF NOT EXISTS " + Names.quote(parts.get(0)));
        }
        AtomicReference<LocalLoad.Outcome> outcome = new AtomicReference<>();
        ProgressBar.during(
                session,
                terminal,
                () -> session.perform("tarn load " + table, Handlers.Effect.WRITES, load::check, context -> {
                    outcome.set(load.run(context));
                    return Result.ok();
                }));
        return Objects.requireNonNull(outcome.get());
    }

    private boolean report(LocalLoad.Outcome outcome, long start) throws IOException {
        if (outcome.definition() != null) {
            terminal.results().write(outcome.definition() + ";\n");
            terminal.out().flush();
        } else if (!textColumns.isEmpty()) {
            terminal.err().println("The table exists, so --text has no effect.");
        }
        if (!outcome.keptAsText().isEmpty()) {
            terminal.err().println("Kept as text because of a few values: " + listed(outcome.keptAsText()));
            terminal.err().println("If they mean NULL, use --null. If they are a second header, use --skip-lines.");
        }
        if (!outcome.ignored().isEmpty()) {
            terminal.err().println("Not in the table, and ignored: " + listed(outcome.ignored()));
        }
        if (!outcome.unfilled().isEmpty()) {
            terminal.err().println("Not in the files, and given their defaults: " + listed(outcome.unfilled()));
        }
        String rows = String.format(Locale.ROOT, outcome.rows() == 1 ? "%,d row" : "%,d rows", outcome.rows());
        terminal.err().println("Loaded " + rows + " into " + table + " (" + ProgressBar.secondsSince(start) + ")");
        return true;
    }

    private static String listed(List<String> namesFromFile) {
        return ScreenText.harmless(String.join(", ", namesFromFile));
    }
}
