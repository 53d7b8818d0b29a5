package dev.tarn.schema;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Keeps the properties that name columns in step with the columns. */
final class ColumnProperties {
    private ColumnProperties() {}

    /** The table's properties once it has these columns, which may be renamed or fewer. */
    static Map<String, String> following(TableDefinition table, List<Column> columns) {
        Map<Integer, Column> byId = Maps.uniqueIndex(columns, Column::id);
        Map<String, String> properties = new HashMap<>(table.properties());
        for (TableProperty<List<String>> list :
                List.of(TableProperty.BLOOM_FILTER_COLUMNS, KnownProperties.ROW_STORE_COLUMNS)) {
            setList(
                    properties,
                    list,
                    list.valueIn(properties).stream()
                            .map(name ->
                                    byId.get(table.column(name).orElseThrow().id()))
                            .filter(Objects::nonNull)
                            .toList());
        }
        SequenceGroups.follow(table, byId.keySet(), properties);
        table.model()
                .sequence()
                .map(sequence -> byId.get(sequence.id()))
                .ifPresent(sequence -> properties.put(TableProperty.SEQUENCE_COLUMN.name(), sequence.name()));
        return properties;
    }

    static void setList(Map<String, String> properties, TableProperty<List<String>> list, List<Column> columns) {
        String property = list.name();
        List<String> names = columns.stream().map(Column::name).toList();
        if (names.isEmpty()) {
            properties.remove(property);
        } else if (!names.equals(list.valueIn(properties))) {
            properties.put(property, String.join(", ", names));
        }
    }
}
