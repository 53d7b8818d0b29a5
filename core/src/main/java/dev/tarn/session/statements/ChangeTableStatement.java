package dev.tarn.session.statements;

import dev.tarn.catalog.AlterJob;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.GeneratedColumns;
import dev.tarn.schema.PropertyDraft;
import dev.tarn.schema.SequenceGroups;
import dev.tarn.schema.TableDefinition;
import dev.tarn.session.Result;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.TableChange;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.write.DynamicUpkeep;
import dev.tarn.write.FilterWriter;
import dev.tarn.write.SchemaChange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The statements that change a table's definition. Each change sees those before it, and all are committed together. */
final class ChangeTableStatement {
    private ChangeTableStatement() {}

    /** A materialized view shows values in its errors, so making one takes the right to read them. */
    static void check(Statement.ChangeTable statement, Access access) {
        access.table(Privilege.ALTER, statement.table());
        if (statement.changes().stream().anyMatch(TableChange.AddView.class::isInstance)) {
            access.table(Privilege.SELECT, statement.table());
        }
        Securable table = access.names().securable(statement.table());
        for (TableChange change : statement.changes()) {
            if (change instanceof TableChange.RenameColumn rename) {
                access.move(
                        table.child(rename.name().text()),
                        table.child(rename.newName().text()));
            }
        }
    }

    static Result run(Statement.ChangeTable statement, StatementContext context) {
        Table table = context.names().table(statement.table());
        TableDefinition definition = table.definition();
        for (TableChange change : statement.changes()) {
            TableDefinition next =
                    new ChangeTranslation(table.defined(definition, table.schemaVersion()), context).apply(change);
            new GeneratedColumns(definition).checkChange(next, statement.position());
            definition = next;
        }
        SequenceGroups.check(definition, statement.position());
        boolean reshaped = !shape(definition).equals(shape(table.definition()));
        Table changed = table.defined(definition, table.schemaVersion() + (reshaped ? 1 : 0));
        List<AlterJob> jobs = jobs(statement, table, changed, context.now().toInstant());
        FilterWriter filters = new FilterWriter(context.catalog(), context.engine());
        try {
            filters.prepare(table, changed);
            new SchemaChange(
                            context.catalog(),
                            context.engine(),
                            table,
                            changed,
                            context.now().getZone())
                    .run((newest, change) -> {
                        jobs.forEach(job -> change.alterations().note(newest, job));
                        PlacementStatements.follow(table.definition(), newest, properties(statement), change, context);
                    });
        } catch (TarnException failure) {
            noteFailure(table, jobs, failure, context);
            boolean mayRead = context.names()
                    .rights()
                    .allows(Privilege.SELECT, context.names().securable(statement.table()));
            throw mayRead ? failure : withoutValues(failure, statement);
        }
        filters.dropUnused(table, changed);
        new DynamicUpkeep(context.catalog())
                .maintainNewest(table.database(), table.name(), context.now().toInstant());
        return Result.ok();
    }

    private static List<PropertyDraft> properties(Statement.ChangeTable statement) {
        return statement.changes().stream()
                .flatMap(change -> change instanceof TableChange.SetProperties set
                        ? TableTranslation.properties(set.properties(), set.position()).stream()
                        : Stream.empty())
                .toList();
    }

    private static TarnException withoutValues(TarnException failure, Statement.ChangeTable statement) {
        return switch (failure.code()) {
            case INVALID_VALUE, OUT_OF_RANGE, INVALID_ARGUMENT, NO_PARTITION ->
                new TarnException(
                        failure.code(),
                        "A stored value does not fit the changed column",
                        statement.position(),
                        "Run the statement with SELECT_PRIV on the table to see the value.");
            default -> failure;
        };
    }

    /** What the files of the table and of its rollups are written for. */
    private static List<?> shape(TableDefinition table) {
        return List.of(
                table.columns().stream()
                        .map(column -> List.of(column.id(), column.field()))
                        .toList(),
                table.keyCount(),
                table.rollups().stream()
                        .map(rollup -> List.of(rollup.id(), rollup.columnIds()))
                        .toList());
    }

    private static List<AlterJob> jobs(Statement.ChangeTable statement, Table table, Table changed, Instant began) {
        int version = changed.schemaVersion();
        List<AlterJob> jobs = new ArrayList<>();
        changed.definition().rollups().stream()
                .filter(rollup -> rollup.id() > table.definition().lastId())
                .forEach(rollup ->
                        jobs.add(new AlterJob(AlterJob.Kind.ROLLUP, rollup.name(), rollup.id(), version, began, null)));
        if (!statement.changes().stream().allMatch(ChangeTableStatement::isOfWholeRollup)) {
            jobs.add(new AlterJob(AlterJob.Kind.COLUMN, table.name(), Table.BASE_INDEX, version, began, null));
        }
        return jobs;
    }

    private static boolean isOfWholeRollup(TableChange change) {
        return change instanceof TableChange.AddRollup
                || change instanceof TableChange.AddView
                || change instanceof TableChange.DropRollup
                || change instanceof TableChange.RenameRollup;
    }

    /** The reason may quote a value, which those who may list the jobs need not be allowed to read. */
    private static void noteFailure(Table table, List<AlterJob> jobs, TarnException failure, StatementContext context) {
        if (failure.code() == ErrorCode.COMMIT_UNKNOWN) {
            return;
        }
        String reason = "The statement failed with " + failure.code() + ", and the table is as it was";
        try {
            context.catalog()
                    .commit(change -> jobs.forEach(job -> change.alterations().note(table, job.failedWith(reason))));
        } catch (TarnException also) {
            failure.addSuppressed(also);
        }
    }
}
