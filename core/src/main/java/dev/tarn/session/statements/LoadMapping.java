package dev.tarn.session.statements;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.engine.CastSql;
import dev.tarn.formats.BodyField;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableModel;
import dev.tarn.syntax.SqlParser;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.LoadColumns;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import dev.tarn.write.ColumnMapping;
import dev.tarn.write.FileSpelling;
import dev.tarn.write.Fitting;
import dev.tarn.write.FlexibleRows;
import dev.tarn.write.Load;
import dev.tarn.write.Sieve;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the fields of a body become a table's columns. Each step adds one column to the rows, and takes its name from any
 * earlier one. Computed columns see the fields as they were given; conditions see them in their columns' types.
 */
final class LoadMapping {
    private final Table table;
    private final LoadOptions options;
    private final LoadColumns columns;
    private final StatementContext context;
    private final boolean strict;

    private final Map<Column, Integer> filled = new LinkedHashMap<>();
    private RowSource rows;

    LoadMapping(
            Table table,
            LoadOptions options,
            LoadColumns columns,
            boolean strict,
            RowSource rows,
            StatementContext context) {
        this.table = table;
        this.options = options;
        this.columns = columns;
        this.strict = strict;
        this.rows = rows;
        this.context = context;
    }

    /** The listed fields, or else the table's columns but those set to constants. A file may name its own. */
    static List<BodyField> fields(
            Table table, LoadOptions options, LoadColumns columns, Optional<List<String>> inFile, ZonedDateTime now) {
        if (options.coverage().isFlexible()) {
            if (!columns.fields().isEmpty() || !columns.computed().isEmpty()) {
                throw options.invalid(LoadOption.UNIQUE_KEY_UPDATE_MODE, "It does not go with a list of columns.");
            }
            return flexibleFields(table.definition());
        }
        List<String> names =
                new ArrayList<>(columns.fields().stream().map(Identifier::text).toList());
        if (names.isEmpty()) {
            names.addAll(inFile.orElse(table.definition().columnNames()));
            names.removeIf(name -> columns.constant().stream().anyMatch(constant -> Names.same(constant, name)));
        }
        for (Column hidden : hiddenFields(table, options, columns)) {
            if (names.stream().noneMatch(name -> Names.same(name, hidden.name()))) {
                names.add(hidden.name());
            }
        }
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(Names.fold(name))) {
                throw new TarnException(ErrorCode.DUPLICATE_NAME, "Duplicate column: " + name, "List it once.");
            }
        }
        return names.stream()
                .map(name -> field(name, table.definition().model().column(name), now))
                .toList();
    }

    /**
     * Flink's connector names the delete sign in every load, whether or not the table or the rows have one. So a table without
     * it passes it over, and so does a list of fields that go by position.
     */
    private static List<Column> hiddenFields(Table table, LoadOptions options, LoadColumns columns) {
        boolean byName =
                options.text(LoadOption.FORMAT).filter("json"::equalsIgnoreCase).isPresent()
                        && !options.has(LoadOption.JSONPATHS);
        boolean hasSign = table.definition().model().hiddenColumns().contains(TableModel.DELETE_SIGN);
        List<Identifier> listed = options.names(LoadOption.HIDDEN_COLUMNS).stream()
                .filter(name -> hasSign || !Names.same(name.text(), TableModel.DELETE_SIGN.name()))
                .toList();
        List<Column> hidden = listed.isEmpty() ? List.of() : InsertStatement.columns(table, listed);
        return columns.fields().isEmpty() || byName ? hidden : List.of();
    }

    private static BodyField field(String name, Optional<Column> target, ZonedDateTime now) {
        Optional<Column> defaulted = target.filter(column -> !column.isRequired() && !column.isAutoIncrement());
        return new BodyField(
                name,
                () -> defaulted
                        .map(column -> column.defaultAt(now))
                        .map(value ->
                                ValueText.of(value, defaulted.orElseThrow().type()))
                        .orElse(null),
                target.filter(column -> column.type().is(DataType.Kind.JSON)).isPresent(),
                BodyField.Role.OPTIONAL);
    }

    private static List<BodyField> flexibleFields(TableDefinition table) {
        List<BodyField> fields = new ArrayList<>();
        for (Column column : FlexibleRows.fillable(table)) {
            boolean required = table.keyColumns().contains(column) && !column.isAutoIncrement();
            fields.add(new BodyField(
                    column.name(),
                    () -> null,
                    column.type().is(DataType.Kind.JSON),
                    required ? BodyField.Role.REQUIRED : BodyField.Role.OPTIONAL));
        }
        fields.add(new BodyField("", () -> null, false, BodyField.Role.PRESENCE));
        return fields;
    }

    Load toLoad(List<Partition> partitions, Sieve sieve) {
        for (int field = 0; field < sieve.numberField(); field++) {
            fill(rows.fields().get(field).name(), field);
        }
        for (Statement.Setting setting : columns.computed()) {
            String name = setting.column().parts().get(0);
            fill(name, compute(name, setting.value()));
        }
        if (filled.isEmpty()) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_COLUMN, "No field has the name of a column of " + table, "Check columns.");
        }
        options.names(LoadOption.SEQUENCE_COL).forEach(this::fillSequence);
        applyConditions();
        if (options.coverage().isFlexible()) {
            filled.put(FlexibleRows.FILLED, sieve.numberField() - 1);
            filled.put(FlexibleRows.NUMBER, add(List.of(FlexibleRows.NUMBER.field()), List.of("row_number() OVER ()")));
        }
        requireHiddenSequence();
        // A cast would read 31/12/24 as a day of 2031, which only a lenient load may.
        FileSpelling spelling = strict ? new FileSpelling(null, null, null, false) : null;
        return new Load(
                rows,
                List::of,
                ColumnMapping.of(table, filled, options.coverage()).requireSequence(),
                partitions,
                new Fitting(strict, context.now(), spelling),
                sieve);
    }

    private void fill(String name, int field) {
        table.definition()
                .model()
                .column(name)
                .filter(column -> !column.isGenerated())
                .ifPresent(column -> filled.put(column, field));
    }

    /** As in Doris, even a partial load must say what the sequence is, unless a declared column does. */
    private void requireHiddenSequence() {
        TableModel model = table.definition().model();
        Column hidden = model.sequence().filter(model.hiddenColumns()::contains).orElse(null);
        if (hidden != null && !filled.containsKey(hidden)) {
            throw ColumnMapping.noSequence(table, hidden);
        }
    }

    private void fillSequence(Identifier source) {
        Column sequence = table.definition()
                .model()
                .sequence()
                .orElseThrow(() -> options.invalid(
                        LoadOption.SEQUENCE_COL, "There is no sequence column in the table " + table + "."));
        if (table.definition().columns().contains(sequence) && !Names.same(sequence.name(), source.text())) {
            throw options.invalid(LoadOption.SEQUENCE_COL, "The table's is '" + sequence.name() + "'.");
        }
        filled.put(sequence, compute("", new Expression.Column(source.position(), List.of(source.text()), false)));
    }

    private void applyConditions() {
        String mergeType = options.choice(LoadOption.MERGE_TYPE, "APPEND", "DELETE", "MERGE");
        if (!mergeType.equals("APPEND") && !table.definition().model().isUnique()) {
            throw options.invalid(LoadOption.MERGE_TYPE, "Only a load into a UNIQUE table can delete.");
        }
        if (mergeType.equals("MERGE") != options.has(LoadOption.DELETE)) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "merge_type MERGE and the condition in delete go together",
                    "Give both or neither.");
        }
        Optional<Expression> delete = options.parsed(LoadOption.DELETE, SqlParser::parseExpression);
        Optional<Expression> where = options.parsed(LoadOption.WHERE, SqlParser::parseExpression);
        List<String> misfits = delete.isPresent() || where.isPresent() ? addTypedColumns() : List.of();
        if (!mergeType.equals("APPEND")) {
            String sign = delete.map(condition -> "CASE WHEN " + test(condition) + " THEN 1 ELSE 0 END")
                    .orElse("1");
            filled.put(TableModel.DELETE_SIGN, add(List.of(new Field("", DataType.INT)), List.of(sign)));
        }
        if (where.isPresent()) {
            // A value that does not fit is a fault to report, not a reason to leave the row out.
            String kept = test(where.get()) + (strict ? String.join("", misfits) : "");
            rows = new RowSource(
                    "SELECT * FROM (" + rows.sql() + ") WHERE " + kept, rows.fields(), rows.estimatedRows());
        }
    }

    /** Gives, for each column, the SQL " OR its value cannot be cast". */
    private List<String> addTypedColumns() {
        List<Field> fields = new ArrayList<>();
        List<String> values = new ArrayList<>();
        List<String> misfits = new ArrayList<>();
        filled.forEach((column, field) -> {
            DataType given = rows.fields().get(field).type();
            if (CastSql.isPossible(given, column.type())) {
                String raw = RowSource.column(field);
                String typed = RowSource.column(rows.fields().size() + fields.size());
                fields.add(new Field(column.name(), column.type()));
                values.add(CastSql.cast(raw, given, column.type(), context.now().getZone(), context.engine()));
                misfits.add(" OR (" + raw + " IS NOT NULL AND " + typed + " IS NULL)");
            }
        });
        add(fields, values);
        return misfits;
    }

    private String test(Expression condition) {
        Expression.Cast truth = new Expression.Cast(condition.position(), condition, DataType.BOOLEAN, false);
        return RowSource.column(compute("", truth));
    }

    private int compute(String name, Expression value) {
        RowSource wider = context.planner().extend(rows, value);
        int index = rows.fields().size();
        rows = new RowSource(
                wider.sql(),
                with(List.of(new Field(name, wider.fields().get(index).type()))),
                rows.estimatedRows());
        return index;
    }

    /** Gives the index of the last. */
    private int add(List<Field> fields, List<String> values) {
        StringBuilder sql = new StringBuilder("SELECT *");
        for (int i = 0; i < values.size(); i++) {
            sql.append(", " + values.get(i) + " AS "
                    + RowSource.column(rows.fields().size() + i));
        }
        rows = new RowSource(sql + " FROM (" + rows.sql() + ")", with(fields), rows.estimatedRows());
        return rows.fields().size() - 1;
    }

    private List<Field> with(List<Field> added) {
        Set<String> taken =
                added.stream().map(field -> Names.fold(field.name())).collect(Collectors.toSet());
        return Stream.concat(
                        rows.fields().stream()
                                .map(field ->
                                        taken.contains(Names.fold(field.name())) ? new Field("", field.type()) : field),
                        added.stream())
                .toList();
    }
}
