package dev.tarn.session.statements;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.CopyErrors;
import dev.tarn.formats.Care;
import dev.tarn.formats.FileSource;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.OnError;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.Column;
import dev.tarn.session.Result;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import dev.tarn.write.Load;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** COPY INTO. It is strict whatever {@code enable_insert_strict} says. */
final class CopyIntoStatement {
    private static final Field RECORDS = new Field("Records", DataType.BIGINT, false);
    private static final Field REJECTED = new Field("RejectedRecords", DataType.BIGINT, false);

    private final Statement.CopyInto copy;
    private final StatementContext context;
    private final CopyTarget target;
    private final FileSource source;
    private final FileLoad fileLoad;
    private final OnError onError;
    private final long previewRows;

    private CopyIntoStatement(Statement.CopyInto copy, CopyTarget target, StatementContext context) {
        this.copy = copy;
        this.context = context;
        this.target = target;
        source = context.lake().copySource(context.snapshot(), copy, context.lakeContext());
        Map<String, List<String>> options = copy.options().stream()
                .collect(Collectors.toMap(Statement.CopyOption::name, Statement.CopyOption::values));
        fileLoad = new FileLoad(target.table(), "'" + copy.location() + "'", FileLoad.spelling(options), context);
        onError = OnError.of(options);
        previewRows = context.variable(SystemVariable.COPY_INTO_PREVIEW_ROWS);
    }

    static Result run(Statement.CopyInto copy, StatementContext context) {
        return new CopyIntoStatement(copy, new CopyTarget.Stored(context.names().table(copy.table()), context), context)
                .run();
    }

    static Result intoIceberg(Statement.CopyInto copy, StatementContext context) {
        return new CopyIntoStatement(copy, new IcebergCopy(copy, context), context).run();
    }

    /** Files without a fault are read once, whatever ON_ERROR says. */
    private Result run() {
        Function<FileTable, Result> strictly = files -> fileLoad.write(files, load -> finish(load, 0, change -> {}));
        if (onError == OnError.ABORT) {
            return source.with(strictly);
        }
        try {
            return strictly.apply(source.read(Care.QUICK));
        } catch (TarnException failure) {
            if (!TolerantCopy.getsPast(failure)) {
                throw failure;
            }
            return runPastErrors();
        }
    }

    private Result runPastErrors() {
        CopyErrors.Job job = new CopyErrors.Job(
                UUID.randomUUID().toString(),
                context.now().toInstant(),
                CopyErrorTables.nameOf(copy.table(), context),
                context.access().user().toString(),
                target.baseSnapshot(),
                copy.location());
        TolerantCopy tolerant = new TolerantCopy(fileLoad, onError, job);
        Optional<Load> load = tolerant.sort(source);
        if (load.isPresent()) {
            return finish(load.get(), tolerant.rejectedRows(), tolerant::record);
        }
        if (previewRows > 0) {
            List<Column> columns = target.table().definition().columns();
            return Result.of(
                    columns.stream()
                            .map(column -> new Field(column.name(), column.type()))
                            .toList(),
                    List.of());
        }
        context.catalog().commit(tolerant::record);
        return counts(0, tolerant.rejectedRows());
    }

    private Result finish(Load load, long rejected, Consumer<Change> record) {
        return previewRows > 0
                ? fileLoad.rehearse(load).withRows(this::preview)
                : counts(target.append(load, record), rejected);
    }

    private Result counts(long records, long rejected) {
        context.session().activity().execution().count(records, rejected);
        return onError == OnError.ABORT
                ? Result.of(List.of(RECORDS), List.of(List.of(records)))
                : Result.of(List.of(RECORDS, REJECTED), List.of(List.of(records, rejected)));
    }

    private Result preview(RowSource fitted) {
        // Counting meets every row, so a preview fails where the load would.
        context.engine().execute("SELECT count(*) FROM (" + fitted.sql() + ")");
        RowSource shown = fitted.forClient(context.now().getZone(), context.engine());
        return Result.of(
                shown.fields(),
                context.engine()
                        .query(shown.sql() + " LIMIT " + previewRows, shown.fields())
                        .toList());
    }
}
