package dev.tarn.session;

import dev.tarn.formats.Download;
import dev.tarn.formats.KeptRows;
import dev.tarn.formats.RowSource;
import dev.tarn.session.process.Execution;
import dev.tarn.session.statements.Handlers.Effect;
import dev.tarn.session.statements.KeptResults;
import dev.tarn.session.statements.Overviews;
import dev.tarn.session.statements.StatementContext;
import dev.tarn.session.statements.Upload;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.ScriptSplitter;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the console does as a session's user, beyond SQL. It is not part of the library's API: the paths are the
 * server's own. Only the user's statements and loads enter the query history.
 */
public final class Workbench {
    private final Session session;

    /**
     * @param query the statement's number in the query history
     * @param rows null for a statement that gives none
     */
    public record Answer(long query, @Nullable KeptRows rows, long affected) {}

    /** @param diskBytes how much one user's results and uploads may take */
    public record Standing(long userId, boolean administrator, long diskBytes) {}

    public Workbench(Session session) {
        this.session = session;
    }

    /** Runs a statement, and keeps its rows in the file. */
    public Answer run(ScriptSplitter.Piece statement, Path file) {
        AtomicReference<KeptRows> selected = new AtomicReference<>();
        try (Result result = session.execute(statement.text(), statement.start(), (select, context) -> {
            selected.set(KeptResults.select(select, file, context));
            return Result.ok();
        })) {
            long query = session.execution().id();
            if (!result.hasRows()) {
                return new Answer(query, selected.get(), result.affectedRows());
            }
            List<List<@Nullable Object>> rows = result.toList();
            return new Answer(
                    query,
                    compute("KEEP A RESULT", context -> KeptResults.keep(result.fields(), rows, file, context)),
                    0);
        }
    }

    /** Runs a statement of the console's own. */
    public Result read(String sql) {
        return session.unlisted(() -> session.execute(sql));
    }

    /** Rows that {@link KeptRows} has described. */
    public Result read(RowSource kept) {
        return list("READ A KEPT RESULT", context -> KeptResults.read(kept, context));
    }

    public Path download(KeptRows kept, Download format, Path emptyFolder) {
        return compute("DOWNLOAD", context -> KeptResults.download(kept, format, emptyFolder, context));
    }

    public Standing standing() {
        return compute(
                "STANDING",
                context -> new Standing(
                        context.access().user().id(),
                        context.access().isAdministrator(),
                        context.variable(SystemVariable.CONSOLE_BYTES)));
    }

    /** KILL QUERY for one statement of the history. If it has ended, its connection's next one is left alone. */
    public void cancel(long query) {
        session.perform(
                "CANCEL QUERY " + query, Effect.READS, access -> {}, context -> Overviews.cancel(query, context));
    }

    public Result system(String table) {
        return list("LIST " + table, context -> Overviews.system(table, context));
    }

    public Result buckets(String database, String table) {
        Name name = new Name(new Position(1, 1), List.of(database, table));
        return list("BUCKETS OF " + name, context -> Overviews.buckets(name, context));
    }

    public Result files(String catalog, List<String> path) {
        return list("FILES OF " + catalog, context -> Overviews.files(catalog, path, context));
    }

    public Upload.Preview preview(Upload upload) {
        return session.unlisted(
                () -> session.compute("PREVIEW AN UPLOAD", Effect.READS, upload::check, upload::preview));
    }

    /** @param definition the CREATE TABLE of a table that is missing, or else empty */
    public Upload.Outcome load(Upload upload, String definition, boolean skipRejected) {
        Statement.CreateTable create = definition.isBlank() ? null : createTable(definition);
        Name table = upload.file().table();
        return session.compute("UPLOAD INTO " + table, Effect.WRITES, upload::check, context -> {
            Execution execution = session.execution();
            execution.loadsInto(table.toString());
            execution.label(upload.file().files().get(0).name());
            Upload.Outcome outcome = upload.load(create, skipRejected, context);
            execution.count(outcome.loaded(), outcome.rejected());
            if (!outcome.committed()) {
                execution.fail(
                        new TarnException(ErrorCode.INVALID_VALUE, "Rows were rejected, so none was loaded", ""));
            }
            return outcome;
        });
    }

    private Statement.CreateTable createTable(String text) {
        if (SqlParser.parse(text, session.sqlMode()) instanceof Statement.CreateTable create) {
            return create;
        }
        throw new TarnException(
                ErrorCode.INVALID_STATEMENT, "The definition is not a CREATE TABLE with columns", "Give one of those.");
    }

    private Result list(String description, Function<StatementContext, Result> work) {
        return session.unlisted(() -> session.perform(description, Effect.READS, access -> {}, work));
    }

    private <T> T compute(String description, Function<StatementContext, T> work) {
        return session.unlisted(() -> session.compute(description, Effect.READS, access -> {}, work));
    }
}
