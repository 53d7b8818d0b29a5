package dev.tarn.query.bind;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tarn.catalog.Table;
import dev.tarn.engine.CastSql;
import dev.tarn.query.function.CallContext;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.ColumnDefinition;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Binds and checks the expressions of a table's generated columns. A symbol's number is its column's id. */
public final class GeneratedColumns {
    private static final CallContext NO_SESSION = ViewBinder.timeless(ZoneOffset.UTC);
    private static final CallContext ANOTHER_SESSION = new CallContext(Instant.EPOCH, ZoneOffset.UTC, "d", "u", "c", 1);

    private final TableDefinition table;

    public GeneratedColumns(TableDefinition table) {
        this.table = table;
    }

    /** The column's value in a write at this moment. */
    public Scalar valueOf(Column column, ZonedDateTime now) {
        return bind(stored(column), new CallContext(now.toInstant(), now.getZone(), "", "", "", 0));
    }

    /** The ordinary columns that these are computed from, directly or through other generated ones. */
    public Set<Column> sourcesOf(List<Column> columns) {
        Set<Column> sources = new LinkedHashSet<>();
        Set<Column> wanted = new HashSet<>(columns);
        // A generated column reads only earlier ones.
        for (Column column : Lists.reverse(generated())) {
            if (wanted.contains(column)) {
                reads(column).forEach(read -> (read.isGenerated() ? wanted : sources).add(read));
            }
        }
        return sources;
    }

    /** For a new table, whose columns were declared so. */
    public void checkDeclared(List<ColumnDefinition> declared) {
        for (int i = 0; i < declared.size(); i++) {
            ColumnDefinition.Generated generated = declared.get(i).generated();
            if (generated != null) {
                check(table.columns().get(i), generated.value());
            }
        }
    }

    /** Refuses a definition under which a generated column would not read what it reads now. */
    public void checkChange(TableDefinition changed, Position place) {
        Map<Integer, Column> remaining = Maps.uniqueIndex(changed.columns(), Column::id);
        for (Column before : generated()) {
            Column column = remaining.get(before.id());
            if (column == null) {
                continue;
            }
            for (Column read : reads(before)) {
                Column now = remaining.get(read.id());
                if (now == null || !Names.same(now.name(), read.name())) {
                    throw invalid(
                            column,
                            "depends on column '" + read.name() + "', which therefore cannot be dropped or renamed",
                            place,
                            "Drop the generated column first.");
                }
            }
            GeneratedColumns after = new GeneratedColumns(changed);
            after.checkValue(column, after.bind(stored(column), NO_SESSION), place);
        }
    }

    private void check(Column column, Expression declared) {
        Position place = declared.position();
        Scalar value = bind(declared, NO_SESSION);
        if (!value.equals(bind(stored(column), ANOTHER_SESSION))) {
            throw invalid(
                    column,
                    "depends on the session, or on its sql_mode",
                    place,
                    "Write it as under the default sql_mode, without user() or the like.");
        }
        checkValue(column, value, place);
    }

    private void checkValue(Column column, Scalar value, Position place) {
        if (!CastSql.isPossible(value.type(), column.type())) {
            throw invalid(
                    column,
                    "is " + column.type() + " and cannot take a value of type " + value.type(),
                    place,
                    "Convert the value.");
        }
        for (Column read : columnsIn(value)) {
            if (read.isAutoIncrement()) {
                throw invalid(
                        column,
                        "cannot refer to auto-increment column '" + read.name() + "'",
                        place,
                        "Compute it in a view.");
            }
            if (read.isGenerated()
                    && table.columns().indexOf(read) >= table.columns().indexOf(column)) {
                throw invalid(
                        column,
                        "can refer only to generated columns defined prior to it",
                        place,
                        "Put '" + read.name() + "' before it.");
            }
        }
    }

    private List<Column> generated() {
        return table.columns().stream().filter(Column::isGenerated).toList();
    }

    private List<Column> reads(Column column) {
        return columnsIn(bind(stored(column), NO_SESSION));
    }

    private List<Column> columnsIn(Scalar value) {
        return Plans.symbolsIn(value).stream()
                .map(symbol -> table.column(symbol.number()))
                .toList();
    }

    private Scalar bind(Expression expression, CallContext call) {
        Plan.Scan scan = ViewBinder.scan(new Table(0, "", "", 0, 0, table, List.of()), table.columns());
        return new ViewBinder(scan, "", table.columns().stream().map(Column::id).toList(), call)
                .bind(expression, Clause.GENERATED);
    }

    private static Expression stored(Column column) {
        return SqlParser.parseExpression(
                Objects.requireNonNull(column.defaultValue()).text());
    }

    private static TarnException invalid(Column column, String complaint, Position place, String fix) {
        return new TarnException(
                ErrorCode.INVALID_DEFINITION, "The generated column '" + column.name() + "' " + complaint, place, fix);
    }
}
