package dev.tarn.schema;

import dev.tarn.types.Names;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A second copy of a table's rows, with fewer columns or in another order; or, with a {@code view}, a synchronous
 * materialized view. A column that is the table's own has the table's id for it.
 *
 * @param keyCount how many of the leading columns it is sorted, and perhaps merged, by
 */
public record RollupDefinition(
        int id,
        String name,
        KeyModel keyModel,
        int keyCount,
        List<Integer> columnIds,
        @Nullable View view) {

    /**
     * The query of a materialized view, in parts, so that it outlives its table's name.
     *
     * @param filter the text of WHERE, or empty
     * @param qualifier what the texts call the table
     * @param reads the ids of the table's columns that the texts name
     */
    public record View(
            List<Output> outputs, String filter, String qualifier, List<Integer> reads, String sqlMode, ZoneId zone) {

        /** The query over a table that is written so. */
        public String toSql(String table) {
            String items = outputs.stream()
                    .map(output -> output.expression() + " AS "
                            + Names.quote(output.column().name()))
                    .collect(Collectors.joining(", "));
            return "SELECT " + items + " FROM " + table + " " + Names.quote(qualifier)
                    + (filter.isEmpty() ? "" : " WHERE " + filter);
        }
    }

    /** A column of a materialized view, and the text that computes it. */
    public record Output(Column column, String expression) {}

    public RollupDefinition {
        columnIds = List.copyOf(columnIds);
    }

    /** Whether one of its rows may stand for several rows of the table. */
    public boolean groups(TableDefinition table) {
        return keyModel == KeyModel.AGGREGATE && (view != null || keyCount < table.keyCount());
    }

    /** The query of a materialized view, whole. */
    public String toSql(String table) {
        String keys =
                IntStream.rangeClosed(1, keyCount).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        String ending = switch (keyModel) {
            case AGGREGATE -> " GROUP BY " + keys;
            case DUPLICATE -> " ORDER BY " + keys;
            case UNIQUE -> "";
        };
        return Objects.requireNonNull(view).toSql(table) + ending;
    }

    /** The columns that it was declared with. */
    public List<Column> columns(TableDefinition table) {
        Map<Integer, Column> byId = new HashMap<>();
        if (view != null) {
            view.outputs().forEach(output -> byId.put(output.column().id(), output.column()));
        }
        table.columns().forEach(column -> byId.put(column.id(), column));
        return columnIds.stream()
                .map(id -> Objects.requireNonNull(byId.get(id)))
                .toList();
    }

    /** What it is as a table of its own. It always stores the sequence column, which its merge rule needs. */
    public TableDefinition definitionIn(TableDefinition table) {
        List<Column> columns = new ArrayList<>(columns(table));
        table.model()
                .sequence()
                .filter(sequence -> table.columns().contains(sequence) && !columns.contains(sequence))
                .ifPresent(columns::add);
        Map<String, String> properties = new HashMap<>(table.properties());
        ColumnProperties.setList(
                properties,
                TableProperty.BLOOM_FILTER_COLUMNS,
                table.bloomFilterColumns().stream().filter(columns::contains).toList());
        return new TableDefinition(
                columns,
                keyModel,
                keyCount,
                KeyRules.shortKeyCount(columns.subList(0, keyCount)),
                columnIds.containsAll(table.partitioning().columnIds()) ? table.partitioning() : Partitioning.NONE,
                columnIds.containsAll(table.distribution().columnIds())
                        ? table.distribution()
                        : Distribution.random(table.distribution().buckets()),
                table.indexes().stream()
                        .filter(index -> columnIds.contains(index.columnId()))
                        .toList(),
                "",
                properties);
    }

    ColumnOrder order() {
        return new ColumnOrder(columnIds, keyCount);
    }

    RollupDefinition with(ColumnOrder order) {
        return new RollupDefinition(id, name, keyModel, order.keyCount(), order.ids(), view);
    }
}
