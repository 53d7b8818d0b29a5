package dev.tarn.check;

import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How many rows a file really has, and each column's NULLs and its least and greatest value, where it claims any. */
record FileExtremes(long rows, Map<Column, ColumnBounds> columns) {
    static FileExtremes of(DataFile file, List<Column> columns, FileReader reader, EngineConnection engine) {
        DataFile whole = file.withDeleted(DeletedRows.NONE);
        return file.isInline() ? inline(whole, columns) : parquet(whole, columns, reader, engine);
    }

    private static FileExtremes inline(DataFile file, List<Column> columns) {
        List<List<@Nullable Object>> rows = FileReader.inlineRows(file, columns);
        Map<Column, ColumnBounds> found = new LinkedHashMap<>();
        for (Column column : columns) {
            int place = found.size();
            List<Object> values = rows.stream()
                    .map(row -> row.get(place))
                    .filter(Objects::nonNull)
                    .toList();
            boolean bounded = isBounded(file, column) && !values.isEmpty();
            found.put(
                    column,
                    new ColumnBounds(
                            bounded ? Collections.min(values, Values::compare) : null,
                            bounded ? Collections.max(values, Values::compare) : null,
                            rows.size() - values.size()));
        }
        return new FileExtremes(rows.size(), found);
    }

    private static FileExtremes parquet(
            DataFile file, List<Column> columns, FileReader reader, EngineConnection engine) {
        Field count = new Field("count", DataType.BIGINT);
        List<Field> fields = new ArrayList<>(List.of(count));
        StringJoiner totals = new StringJoiner(", ").add("count(*)");
        for (Column column : columns) {
            boolean bounded = isBounded(file, column);
            totals.add((bounded ? "min(%1$s), max(%1$s), count(*) - count(%1$s)" : "count(*) - count(%1$s)")
                    .formatted(column.physicalName()));
            fields.addAll(bounded ? List.of(column.field(), column.field(), count) : List.of(count));
        }
        // The engine would answer from the file's own statistics, which are where the bounds came from.
        String sql = "SELECT " + totals + " FROM (" + reader.stored(List.of(file), columns) + ") WHERE random() >= 0";
        Iterator<@Nullable Object> values =
                engine.query(sql, fields).toList().get(0).iterator();
        long rows = number(values.next());
        Map<Column, ColumnBounds> found = new LinkedHashMap<>();
        for (Column column : columns) {
            boolean bounded = isBounded(file, column);
            found.put(
                    column,
                    new ColumnBounds(
                            bounded ? values.next() : null, bounded ? values.next() : null, number(values.next())));
        }
        return new FileExtremes(rows, found);
    }

    private static boolean isBounded(DataFile file, Column column) {
        ColumnBounds stated = file.bounds(column).orElseThrow();
        return stated.least() != null || stated.greatest() != null;
    }

    private static long number(@Nullable Object value) {
        return (Long) Objects.requireNonNull(value);
    }
}
