package dev.tarn.lake.iceberg;

import dev.tarn.formats.RowSource;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Columns that are computed from items of one kind. */
final class Sheet<T> {
    private final Workspace workspace;
    private final List<Field> fields = new ArrayList<>();
    private final List<Function<T, @Nullable Object>> cells = new ArrayList<>();

    Sheet(Workspace workspace) {
        this.workspace = workspace;
    }

    Sheet<T> add(String name, DataType type, Function<T, @Nullable Object> cell) {
        fields.add(new Field(name, type));
        cells.add(cell);
        return this;
    }

    Sheet<T> text(String name, Function<T, @Nullable Object> cell) {
        return add(
                name,
                DataType.STRING,
                item -> Optional.ofNullable(cell.apply(item))
                        .map(Object::toString)
                        .orElse(null));
    }

    Sheet<T> number(String name, Function<T, @Nullable Number> cell) {
        return add(
                name,
                DataType.BIGINT,
                item -> Optional.ofNullable(cell.apply(item))
                        .map(Number::longValue)
                        .orElse(null));
    }

    Sheet<T> moment(String name, ToLongFunction<T> millis) {
        return add(
                name,
                DataType.datetime(3),
                item -> LocalDateTime.ofInstant(Instant.ofEpochMilli(millis.applyAsLong(item)), workspace.zone()));
    }

    RowSource of(Iterable<T> items) {
        List<List<?>> rows = new ArrayList<>();
        items.forEach(
                item -> rows.add(cells.stream().map(cell -> cell.apply(item)).toList()));
        return RowSource.of(fields, rows, workspace.engine().statementCallbacks());
    }
}
