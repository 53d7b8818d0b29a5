package dev.tarn.session.statements;

import com.google.common.collect.Lists;
import dev.tarn.formats.RowSource;
import dev.tarn.lake.iceberg.IcebergTable;
import dev.tarn.lake.iceberg.InsertCasts;
import dev.tarn.query.PreparedQuery;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.prune.ScanConditions;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** INSERT into an Iceberg table. As in Dremio, values that come from no table are cast, and others must be safe. */
final class IcebergInsert {
    private static final List<Field> FIELDS = List.of(new Field("Records", DataType.BIGINT, false));

    private IcebergInsert() {}

    static Result run(Statement.Insert insert, StatementContext context) {
        IcebergTable table = context.iceberg().writable(insert.table());
        IcebergChanges.refuseNamedPartitions(insert.partitions());
        if (insert.label() != null) {
            throw TarnException.unsupported("WITH LABEL on an Iceberg table", insert.position(), "Remove it.");
        }
        List<Field> columns = insert.columns().isEmpty() ? table.fields() : columns(table, insert.columns());
        Query query = insert.query();
        RowSource rows = query.body() instanceof QueryBody.Values values && InsertStatement.isBare(query)
                ? values(values.rows(), columns, context)
                : selected(
                        WrittenQuery.local(query, "INSERT … SELECT into an Iceberg table", context),
                        table,
                        columns,
                        query.position());
        long count = insert.mode() == Statement.Insert.Mode.APPEND
                ? table.append(insert.branch(), rows)
                : table.overwrite(insert.branch(), rows);
        // Dremio's answer in a catalog of files, and Doris's in a database.
        return context.names().lakeName(insert.table()).isPresent()
                ? Result.of(FIELDS, List.of(List.of(count)))
                : Result.affected(count);
    }

    static List<Field> columns(IcebergTable table, List<Identifier> names) {
        return ColumnList.resolve(names, table.fields(), table.name());
    }

    /** The given fields under their columns' names. */
    static List<Field> matched(
            IcebergTable table, List<Field> given, List<Field> columns, BiPredicate<DataType, DataType> rule) {
        List<Field> fields = new ArrayList<>();
        for (Field column : columns) {
            DataType type = given.get(fields.size()).type();
            if (!rule.test(type, column.type())) {
                throw new TarnException(
                        ErrorCode.TYPE_MISMATCH,
                        "Table %s doesn't match with query: the column '%s' is %s, and gets %s"
                                .formatted(table.name(), column.name(), column.type(), type),
                        "Write the CAST yourself.");
            }
            fields.add(new Field(column.name(), type));
        }
        return fields;
    }

    private static RowSource selected(PreparedQuery query, IcebergTable table, List<Field> columns, Position position) {
        RowSource rows = query.source();
        InsertStatement.requireWidth("the query", rows.fields().size(), columns, position);
        List<Field> fields = matched(
                table,
                rows.fields(),
                columns,
                readsTable(query.plan()) ? InsertCasts::isSafe : InsertCasts::isPossible);
        return new RowSource(rows.sql(), fields, rows.estimatedRows());
    }

    private static boolean readsTable(Plan plan) {
        return !ScanConditions.of(plan).isEmpty()
                || !ScanConditions.ofSources(plan).isEmpty();
    }

    /** Each cell is cast by itself. A common type for its column could round it first. */
    static RowSource values(List<QueryBody.ValuesRow> rows, List<Field> columns, StatementContext context) {
        rows.forEach(row -> InsertStatement.requireWidth("a row", row.values().size(), columns, row.position()));
        List<Expression> cells = rows.stream()
                .flatMap(row -> row.values().stream())
                .map(IcebergChanges::stated)
                .toList();
        List<Scalar.Constant> constants = context.planner().evaluateAll(cells);
        List<@Nullable Object> fitted = new ArrayList<>();
        for (int i = 0; i < cells.size(); i++) {
            fitted.add(fit(
                    constants.get(i),
                    columns.get(i % columns.size()),
                    cells.get(i).position(),
                    context.now().getZone()));
        }
        return RowSource.of(
                columns,
                Lists.partition(fitted, columns.size()),
                context.engine().statementCallbacks());
    }

    private static @Nullable Object fit(Scalar.Constant cell, Field column, Position position, ZoneId zone) {
        Object value = cell.value();
        if (value == null) {
            return null;
        }
        Object fitted = InsertCasts.isPossible(cell.type(), column.type())
                ? Conversions.fit(value, cell.type(), column.type(), zone)
                : null;
        if (fitted == null) {
            throw new TarnException(
                    ErrorCode.INVALID_VALUE,
                    "The value '" + ValueText.of(value, cell.type()) + "' does not fit the column '" + column.name()
                            + "' of type " + column.type(),
                    position,
                    "Correct the value, or cast it.");
        }
        return fitted;
    }
}
