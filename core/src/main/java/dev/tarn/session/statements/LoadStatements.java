package dev.tarn.session.statements;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.Labels;
import dev.tarn.catalog.LoadRecord;
import dev.tarn.catalog.LoadRecord.State;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.Table;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.storage.ConfinedDirectory;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.LoadColumns;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.upkeep.ErrorLogs;
import dev.tarn.write.StagedWrite;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** LOAD DATA, and the work behind each call of Stream Load. */
public final class LoadStatements {
    private LoadStatements() {}

    static void check(Statement.LoadData load, Access access) {
        access.table(Privilege.LOAD, load.table());
        if (!load.local()) {
            access.global(Privilege.ADMIN);
        }
    }

    /** The table into which a statement loads rows, if it does. */
    public static Optional<Name> target(Statement statement) {
        if (statement instanceof Statement.Insert insert) {
            return Optional.of(insert.table());
        }
        if (statement instanceof Statement.CopyInto copy) {
            return Optional.of(copy.table());
        }
        return statement instanceof Statement.LoadData load ? Optional.of(load.table()) : Optional.empty();
    }

    static Result loadData(Statement.LoadData load, StatementContext context) {
        LoadOptions options = new LoadOptions(load.options());
        for (LoadOption option : List.of(LoadOption.TWO_PHASE_COMMIT, LoadOption.COMPRESS_TYPE, LoadOption.COLUMNS)) {
            if (options.has(option)) {
                throw TarnException.unsupported(option + " in LOAD DATA", load.position(), "Use Stream Load.");
            }
        }
        LoadReport report = new LoadReport();
        LoadJob job = new LoadJob(load.table(), options, load.columns(), load.partitions(), report);
        if (load.local()) {
            job.run(check -> context.session().clientFiles().open(load.file()), context);
            return Result.affected(report.loadedRows);
        }
        try (InputStream file = new FileInputStream(onServer(load.file()))) {
            job.run(check -> file, context);
            return Result.affected(report.loadedRows);
        } catch (IOException failure) {
            throw new TarnException(
                            ErrorCode.UNKNOWN_FILE,
                            "Cannot read " + failure.getMessage(),
                            "Without LOCAL, the path is one on the server.")
                    .because(failure);
        }
    }

    private static File onServer(String path) {
        return new ConfinedDirectory(Path.of("/"))
                .confine(Path.of(new File(path.replace("\0", "\\0")).getAbsolutePath()))
                .toFile();
    }

    /** Runs an INSERT whose commit takes the label with it. */
    static Result labelled(Name target, Identifier label, StatementContext context, Supplier<Result> insert) {
        if (context.session().transaction() != null) {
            throw TarnException.unsupported("WITH LABEL inside BEGIN", label.position(), "Remove the label.");
        }
        context.session().activity().execution().label(label.text());
        Table table = context.names().table(target);
        try (Labels.Claim claim =
                context.catalog().labels().claim(context.names().databaseOf(target), table, label.text())) {
            claim.requireOpen();
            context.commitWithRows(change -> claim.commit(change, table));
            return insert.get();
        }
    }

    /** Runs a Stream Load through the session's {@code perform}. A failure is in the report. */
    public static LoadReport streamLoad(
            Name table, Map<String, String> headers, LoadBody body, Consumer<Consumer<StatementContext>> perform) {
        LoadReport report = new LoadReport();
        report.label = headers.getOrDefault(LoadOption.LABEL.toString(), "");
        // Flink's connector drops the message of a reply that does not say so, however early the load has failed.
        report.twoPhase = Boolean.parseBoolean(headers.get(LoadOption.TWO_PHASE_COMMIT.toString()));
        try {
            perform.accept(context -> new LoadJob(table, new LoadOptions(headers), LoadColumns.NONE, List.of(), report)
                    .run(body, context));
        } catch (TarnException failure) {
            report.failure = failure;
        }
        return report;
    }

    /** The second phase of a load, which is named by its id, or else by its label. */
    public static void decide(Name database, OptionalLong id, String label, boolean commit, StatementContext context) {
        Database home = context.names().database(database);
        Labels labels = context.catalog().labels();
        LoadRecord load = (id.isPresent() ? labels.find(home, id.getAsLong()) : labels.find(home, label))
                .orElseThrow(() -> LoadRecord.notFound(id.isPresent() ? Long.toString(id.getAsLong()) : label));
        Optional<Table> table = home.table(load.tableName()).filter(found -> found.id() == load.tableId());
        context.access()
                .rights()
                .require(Privilege.LOAD, table.map(Securable::of).orElse(Securable.database(home.name())));
        if (!commit && labels.abortRunning(home, load.id())) {
            return;
        }
        if (load.state() != State.PRECOMMITTED) {
            throw load.notPrecommitted();
        }
        if (!commit) {
            context.catalog().commit(change -> change.loads().decide(home, load.id(), State.ABORTED));
            return;
        }
        try (StagedWrite write = table.flatMap(found -> context.writer().unpark(found, load.id()))
                .orElseThrow(() -> new TarnException(
                        ErrorCode.CONFLICT, "The table of transaction [" + load.id() + "] was dropped", "Abort it."))) {
            write.commit(change -> change.loads().decide(home, load.id(), State.VISIBLE));
        } catch (TarnException failure) {
            if (failure.code() == ErrorCode.COMMIT_UNKNOWN) {
                // It may show and not be durable, and connectors take "already visible" for success.
                throw failure;
            }
            // Whoever loses a race must hear it in the words that connectors know.
            throw labels.find(home, load.id())
                    .filter(now -> now.state() != State.PRECOMMITTED)
                    .map(LoadRecord::notPrecommitted)
                    .orElse(failure);
        }
    }

    public static Optional<State> state(Name database, String label, StatementContext context) {
        return context.catalog()
                .labels()
                .find(context.names().database(database), label)
                .map(LoadRecord::state);
    }

    /** A log holds a user's data, so it is for that user and for administrators. */
    public static Optional<String> errorLog(String name, StatementContext context) {
        return errorLogs(context).read(name, owner -> {
            if (owner != context.access().user().id()) {
                context.access().global(Privilege.ADMIN);
            }
        });
    }

    static ErrorLogs errorLogs(StatementContext context) {
        return new ErrorLogs(context.catalog().directory(), InstantSource.system());
    }
}
