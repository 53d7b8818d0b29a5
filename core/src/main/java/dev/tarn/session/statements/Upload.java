package dev.tarn.session.statements;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.CopyErrors;
import dev.tarn.catalog.Database;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Table;
import dev.tarn.formats.Care;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.FileSource;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.OnError;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.NewTable;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import dev.tarn.write.FileSpelling;
import dev.tarn.write.Load;
import dev.tarn.write.OpenTransaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A file that a user has sent, on its way into a table. It is read as {@code tarn load} reads one. */
public record Upload(LocalLoad file) {
    private static final int PREVIEW_ROWS = 100;
    private static final int SHOWN_REJECTS = 1000;

    /**
     * @param rows the first ones, as the file spells them
     * @param plan what a load would do, but for its count of rows
     */
    public record Preview(List<Field> fields, List<List<@Nullable String>> rows, LocalLoad.Outcome plan) {}

    /** With rejected rows and no leave to skip them, nothing is loaded and no table is made. */
    public record Outcome(boolean committed, long loaded, long rejected, List<CopyErrors.BadRow> firstRejected) {}

    public void check(Access access) {
        access.table(Privilege.LOAD, file.table());
        if (access.names().find(file.table()).isEmpty()) {
            access.table(Privilege.CREATE, file.table());
        }
    }

    public Preview preview(StatementContext context) {
        context.waitForTurn();
        FileSource source = file.source(context);
        Function<FileTable, Preview> look = rows -> preview(source.format(), rows, context);
        try {
            return source.with(look);
        } catch (TarnException failure) {
            // A malformed row is for the load to reject.
            if (failure.code() != ErrorCode.INVALID_FILE) {
                throw failure;
            }
            return look.apply(source.read(Care.MARKED));
        }
    }

    /** Loads the rows, and makes the table in the same commit if there is a definition. */
    public Outcome load(Statement.@Nullable CreateTable definition, boolean skipRejected, StatementContext context) {
        if (context.session().transaction() != null) {
            throw OpenTransaction.refusal();
        }
        context.waitForTurn();
        Database database = context.names().databaseOf(file.table());
        Table table = definition == null ? context.names().table(file.table()) : draft(definition, database, context);
        Consumer<Change> create = definition == null ? change -> {} : change -> change.createTable(database, table);
        FileLoad fileLoad = new FileLoad(table, file.described(), FileLoad.spelling(file.options()), context);
        CopyTarget target = new CopyTarget.Stored(table, context);
        FileSource source = file.source(context);
        try {
            return new Outcome(
                    true, fileLoad.write(source.read(Care.QUICK), load -> target.append(load, create)), 0, List.of());
        } catch (TarnException failure) {
            if (!TolerantCopy.getsPast(failure)) {
                throw failure;
            }
        }
        TolerantCopy tolerant = new TolerantCopy(fileLoad, OnError.CONTINUE, job(database, context));
        Optional<Load> rest = tolerant.sort(source).filter(load -> skipRejected || tolerant.rejectedRows() == 0);
        long loaded = rest.map(load -> target.append(load, create.andThen(tolerant::record)))
                .orElse(0L);
        return new Outcome(rest.isPresent(), loaded, tolerant.rejectedRows(), tolerant.firstRejected(SHOWN_REJECTS));
    }

    private Preview preview(FileFormat format, FileTable rows, StatementContext context) {
        FileSpelling spelling = FileLoad.spelling(file.options());
        LocalLoad.Outcome plan;
        if (context.names().find(file.table()).isPresent()) {
            Table table = context.names().table(file.table());
            plan = LocalLoad.matched(0, table, rows, new FileLoad(table, file.described(), spelling, context));
        } else {
            String database = context.names().databaseOf(file.table()).name();
            InferredTable inferred = new InferredTable(file, format, rows, spelling, context);
            plan = new LocalLoad.Outcome(0, inferred.definition(database), List.of(), List.of(), inferred.keptAsText());
        }
        RowSource shown = rows.rows().forClient(context.now().getZone(), context.engine());
        List<Field> fields = shown.fields().subList(0, rows.columns().size());
        String wellFormed = rows.marked() ? " WHERE " + RowSource.column(fields.size() + 1) + " IS NULL" : "";
        List<List<@Nullable String>> first = new ArrayList<>();
        try (Rows cursor = context.engine()
                .query("SELECT * FROM (" + shown.sql() + ")" + wellFormed + " LIMIT " + PREVIEW_ROWS, shown.fields())) {
            while (cursor.next()) {
                List<@Nullable String> row = new ArrayList<>();
                fields.forEach(field -> row.add(cursor.text(row.size())));
                first.add(row);
            }
        }
        return new Preview(fields, first, plan);
    }

    private Table draft(Statement.CreateTable definition, Database database, StatementContext context) {
        if (!context.names().securable(definition.name()).equals(context.names().securable(file.table()))) {
            throw new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    "The definition is of '" + definition.name() + "', but the file is for '" + file.table() + "'",
                    definition.name().position(),
                    "Give both the same name.");
        }
        context.access().table(Privilege.CREATE, file.table());
        NewTable defined = TableTranslation.define(definition, TableStatements.rules(context));
        return context.catalog()
                .draftTable(database, definition.name().last(), defined.definition(), defined.partitions());
    }

    private CopyErrors.Job job(Database database, StatementContext context) {
        return new CopyErrors.Job(
                UUID.randomUUID().toString(),
                context.now().toInstant(),
                context.names().find(file.table()).isPresent()
                        ? CopyErrorTables.nameOf(file.table(), context)
                        : database.name() + "." + file.table().last(),
                context.access().user().toString(),
                null,
                "upload");
    }
}
