package dev.tarn.write;

import dev.tarn.catalog.Table;
import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The rows that a MERGE writes. Each clause's values are fitted to their columns before they meet those of the other
 * clauses, so they need no common type.
 *
 * @param choices first the number of each row's clause, or NULL; then the file and position of the row that it matched
 * @param clauses for each clause, the field of the choices that fills each column. The others get their defaults.
 */
record ClauseRows(RowSource choices, List<Map<Column, Integer>> clauses, Fitting fitting, Defaults defaults) {
    private static final String CLAUSE = RowSource.column(0);
    private static final String MATCHED = RowSource.column(1) + ", " + RowSource.column(2);

    Load toLoad() {
        Table table = defaults.table();
        clauses.forEach(clause ->
                ColumnMapping.inOrder(table, List.copyOf(clause.keySet())).requireSequence());
        List<Column> columns = table.definition().model().storedColumns();
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < columns.size(); i++) {
            values.add(value(columns.get(i)) + " AS " + RowSource.column(i));
        }
        String twice = EngineSql.failure(
                ErrorCode.SUBQUERY_ROWS,
                EngineSql.text("MERGE would change a row of " + table + " twice, because several source rows match it"),
                "No row was written. Keep one source row for each key.");
        String applying =
                "SELECT * FROM (%s) WHERE %s IS NOT NULL QUALIFY CASE WHEN %s IS NOT NULL AND count(*) OVER (PARTITION BY %s) > 1 THEN %s ELSE true END"
                        .formatted(choices.sql(), CLAUSE, RowSource.column(1), MATCHED, twice);
        RowSource rows = new RowSource(
                "SELECT " + values + " FROM (" + applying + ") AS choices",
                columns.stream().map(Column::field).toList(),
                choices.estimatedRows());
        return new Load(rows, ColumnMapping.inOrder(table, columns), table.regularPartitions(), fitting);
    }

    private String value(Column column) {
        StringBuilder cases = new StringBuilder("CASE");
        for (int clause = 0; clause < clauses.size(); clause++) {
            Integer field = clauses.get(clause).get(column);
            cases.append(" WHEN choices." + CLAUSE + " = " + clause + " THEN ")
                    .append(EngineSql.typed(
                            field == null ? defaults.sql(column) : fitted(field, column), column.type()));
        }
        return cases + " END";
    }

    private String fitted(int field, Column column) {
        String given = "choices." + RowSource.column(field);
        DataType type = choices.fields().get(field).type();
        String fitted = fitting.fitSql(given, type, column, defaults.engine());
        if (!fitting.strict() || CastSql.alwaysFits(type, column.type())) {
            return fitted;
        }
        String misfit = EngineSql.failure(
                ErrorCode.INVALID_VALUE,
                "'The value ' || left(CAST(" + given + " AS VARCHAR), " + Misfit.MOST_CHARACTERS_SHOWN + ") || "
                        + EngineSql.text(" does not fit column '" + column.name() + "', which is " + column.type()),
                "No row was written. Change the value, or widen the column.");
        return "CASE WHEN %s IS NULL AND %s IS NOT NULL THEN %s ELSE %s END".formatted(fitted, given, misfit, fitted);
    }
}
