package dev.tarn.write;

import dev.tarn.catalog.Table;
import dev.tarn.engine.Callbacks;
import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.RowSource;
import dev.tarn.query.bind.GeneratedColumns;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.render.Renderer;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The SQL that checks and routes one source. It keeps the source's columns and adds the table's under their physical
 * names, {@link #FAULT} and {@link #FILE}.
 */
final class RoutedRows {
    /** The position of the first column whose value does not fit, or {@link #NO_FAULT}. */
    static final String FAULT = "fault";
    /** NULL for a row that has a fault or no partition. */
    static final String FILE = "file_number";

    static final int NO_FAULT = -1;

    static final int MOST_VALUES_SHOWN = 12;

    private final Table table;
    private final Fitting fitting;
    private final RowSource source;
    private final ColumnMapping mapping;
    private final Defaults defaults;
    private final EngineConnection engine;

    /** A column's value before it is fitted. */
    private record Given(String sql, DataType type) {}

    /** The source is the load's rows, or a part of them. */
    RoutedRows(Load load, RowSource source, Defaults defaults) {
        this.table = defaults.table();
        this.defaults = defaults;
        this.fitting = load.fitting();
        this.source = source;
        this.mapping = load.columns();
        this.engine = defaults.engine();
    }

    String sql(Placing router, Callbacks callbacks) {
        return extend(checkedSql(), router.fileSql("(" + FAULT + " = " + NO_FAULT + ")", callbacks) + " AS " + FILE);
    }

    /** The same without {@link #FILE}. */
    String checkedSql() {
        StringJoiner fitted = new StringJoiner(", ");
        Map<Boolean, List<Column>> columns =
                mapping.written().stream().collect(Collectors.partitioningBy(Column::isGenerated));
        for (Column column : columns.getOrDefault(false, List.of())) {
            fitted.add(fitted(column) + " AS " + column.physicalName());
        }
        String sql = fitted.length() == 0 ? source.sql() : extend(source.sql(), fitted.toString());
        for (Column column : columns.getOrDefault(true, List.of())) {
            sql = withGenerated(sql, column);
        }
        return extend(sql, fault() + " AS " + FAULT);
    }

    /** For a row without a file, the text of the value at fault, or else of its partition columns' values. */
    String culpritSql() {
        StringBuilder cases = new StringBuilder();
        List<Column> columns = mapping.written();
        for (int i = 0; i < columns.size(); i++) {
            Given given = given(columns.get(i));
            if (given != null) {
                cases.append(" WHEN " + FAULT + " = " + i + " THEN " + text(given.sql(), given.type()));
            }
        }
        List<String> tuple = table.definition().partitionColumns().stream()
                .map(column ->
                        EngineSql.text(column.name() + " = ") + " || " + shown(column.physicalName(), column.type()))
                .toList();
        return "CASE WHEN " + FAULT + " = " + NO_FAULT + " THEN " + listed(tuple) + cases + " END";
    }

    /** The first values of the source's row, as a user would write them. */
    String valuesSql(int fields) {
        List<String> values = new ArrayList<>();
        for (int field = 0; field < Math.min(fields, MOST_VALUES_SHOWN); field++) {
            values.add(shown(RowSource.column(field), typeOf(field)));
        }
        if (fields > MOST_VALUES_SHOWN) {
            values.add("'...'");
        }
        return listed(values);
    }

    private String fitted(Column column) {
        OptionalInt field = mapping.fieldOf(column);
        String value = field.isPresent()
                ? fitting.fitSql(RowSource.column(field.getAsInt()), typeOf(field.getAsInt()), column, engine)
                : defaults.sql(column);
        if (field.isPresent() && column.isAutoIncrement()) {
            // A lenient write reads a value that does not fit as NULL.
            String given = fitting.strict() ? RowSource.column(field.getAsInt()) : "(" + value + ")";
            value = "CASE WHEN %s IS NULL THEN %s ELSE %s END".formatted(given, defaults.sql(column), value);
        }
        return EngineSql.typed(value, column.type());
    }

    /** A key that the row has already is kept, since in another time zone its expression may give another. */
    private String withGenerated(String rows, Column column) {
        Given computed = Objects.requireNonNull(given(column));
        String value = Renderer.ofScans(engine, fitting.now().getZone(), (scan, columns) -> "")
                .render(
                        generation(column),
                        read -> table.definition().column(read.number()).physicalName());
        String fitted = new Fitting(fitting.strict(), fitting.now(), null)
                .fitSql(computed.sql(), computed.type(), column, engine);
        String kept = mapping.fieldOf(column).isPresent() ? "coalesce(" + fitted(column) + ", " + fitted + ")" : fitted;
        return extend(
                extend(rows, value + " AS " + computed.sql()),
                EngineSql.typed(kept, column.type()) + " AS " + column.physicalName());
    }

    private Scalar generation(Column column) {
        return new GeneratedColumns(table.definition()).valueOf(column, fitting.now());
    }

    private @Nullable Given given(Column column) {
        if (column.isGenerated()) {
            return new Given("computed_" + column.id(), generation(column).type());
        }
        OptionalInt field = mapping.fieldOf(column);
        return field.isPresent() ? new Given(RowSource.column(field.getAsInt()), typeOf(field.getAsInt())) : null;
    }

    private String fault() {
        StringBuilder cases = new StringBuilder();
        List<Column> columns = mapping.written();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Given given = given(column);
            String isNull = " WHEN " + column.physicalName() + " IS NULL";
            if (!column.nullable()) {
                cases.append(
                        isNull + (mapping.coverage().isFlexible() ? " AND " + FlexibleRows.has(i) : "") + " THEN " + i);
            } else if (fitting.strict() && given != null && !Fitting.alwaysFits(given.type(), column.type())) {
                cases.append(isNull + " AND " + given.sql() + " IS NOT NULL THEN " + i);
            }
        }
        return cases.isEmpty() ? Integer.toString(NO_FAULT) : "CASE" + cases + " ELSE " + NO_FAULT + " END";
    }

    private String shown(String sql, DataType type) {
        String text = "left(" + text(sql, type) + ", " + Misfit.MOST_CHARACTERS_SHOWN + ")";
        return "coalesce(" + (type.isNumeric() ? text : "'''' || " + text + " || ''''") + ", 'NULL')";
    }

    private String text(String sql, DataType type) {
        return type.is(DataType.Kind.VARBINARY)
                ? "('0x' || hex(" + sql + "))"
                : CastSql.cast(sql, type, DataType.STRING, fitting.now().getZone(), engine);
    }

    private DataType typeOf(int field) {
        return source.fields().get(field).type();
    }

    private static String listed(List<String> texts) {
        return texts.isEmpty() ? "''" : "concat_ws(', ', " + String.join(", ", texts) + ")";
    }

    private static String extend(String sql, String columns) {
        return "SELECT *, " + columns + " FROM (" + sql + ")";
    }
}
