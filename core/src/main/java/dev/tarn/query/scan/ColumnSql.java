package dev.tarn.query.scan;

import dev.tarn.schema.Column;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists of columns in SQL, under their physical names. */
public final class ColumnSql {
    private ColumnSql() {}

    public static String names(Collection<Column> columns) {
        return columns.stream().map(Column::physicalName).collect(Collectors.joining(", "));
    }

    /** A select list that gives each column this value. */
    public static String select(Collection<Column> columns, Function<Column, String> value) {
        return columns.isEmpty()
                ? "1"
                : columns.stream()
                        .map(column -> named(value.apply(column), column.physicalName()))
                        .collect(Collectors.joining(", "));
    }

    private static String named(String value, String name) {
        return value.equals(name) ? name : value + " AS " + name;
    }

    /** The columns and then the others, each once. */
    public static List<Column> with(Collection<Column> columns, Collection<Column> others) {
        return Stream.concat(columns.stream(), others.stream()).distinct().toList();
    }

    public static List<Column> with(Collection<Column> columns, Column... others) {
        return with(columns, List.of(others));
    }

    /** The condition that two aliases have the same key. NULL is a key like any other. */
    public static String sameKey(List<Column> keys, String left, String right) {
        return keys.stream()
                .map(key -> left + "." + key.physicalName() + (key.nullable() ? " IS NOT DISTINCT FROM " : " = ")
                        + right + "." + key.physicalName())
                .collect(Collectors.joining(" AND "));
    }
}
