package dev.tarn.write;

import com.google.common.collect.Lists;
import dev.tarn.catalog.Partition;
import dev.tarn.engine.Callbacks;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.RowSource;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.ValueText;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are given cell by cell, as in VALUES. Each cell is fitted to its own column here, so cells need no common
 * type, and the engine fetches them through callbacks, so the SQL does not grow with the rows.
 */
public final class ValueRows {
    private final List<Column> columns;
    private final ColumnMapping mapping;
    private final Fitting fitting;
    private final LongFunction<String> place;
    private final List<@Nullable Object> cells = new ArrayList<>();

    /** The mapping fills the columns in their order. {@code place} is as in {@link FileTable.Part}. */
    public ValueRows(List<Column> columns, ColumnMapping mapping, Fitting fitting, LongFunction<String> place) {
        this.columns = List.copyOf(columns);
        this.mapping = mapping;
        this.fitting = fitting;
        this.place = place;
    }

    /** Adds the next cell. Rows are filled from left to right. */
    public void add(@Nullable Object value, DataType type) {
        Column column = nextColumn();
        ColumnMapping.requireNotGenerated(List.of(column));
        Object fitted = value == null ? null : fitting.fit(value, type, column);
        if (fitted == null && fitting.strict() && (value != null || !(column.nullable() || column.isAutoIncrement()))) {
            throw Misfit.explain(nextPlace(), column, value == null ? null : ValueText.of(value, type), fitting);
        }
        cells.add(fitted);
    }

    public void addDefault() {
        Column column = nextColumn();
        if (column.isRequired()) {
            throw ColumnMapping.noValue(column, "the row asks for its default", "Give it a value.");
        }
        cells.add(column.defaultAt(fitting.now()));
    }

    /** The rows, which the engine can read until the callbacks are closed. */
    public Load toLoad(List<Partition> partitions, Callbacks callbacks) {
        RowSource rows = RowSource.of(
                columns.stream().map(Column::field).toList(), Lists.partition(cells, columns.size()), callbacks);
        return new Load(rows, () -> List.of(FileTable.Part.of(rows, place)), mapping, partitions, fitting);
    }

    int count() {
        return cells.size() / columns.size();
    }

    ColumnMapping mapping() {
        return mapping;
    }

    ZonedDateTime now() {
        return fitting.now();
    }

    /** The rows in the mapping's written columns. Empty if one is generated, or if a lenient write has left NULL where none may be. */
    Optional<List<List<@Nullable Object>>> completed(Defaults defaults) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int row = 0; row < count(); row++) {
            rows.add(new ArrayList<>());
        }
        for (Column column : mapping.written()) {
            if (column.isGenerated()) {
                return Optional.empty();
            }
            OptionalInt field = mapping.fieldOf(column);
            List<@Nullable Object> values = new ArrayList<>();
            for (int row = 0; row < count(); row++) {
                values.add(
                        field.isPresent()
                                ? cells.get(row * columns.size() + field.getAsInt())
                                : column.defaultAt(fitting.now()));
            }
            int nulls = Collections.frequency(values, null);
            if (nulls > 0 && column.isAutoIncrement()) {
                AtomicLong next = new AtomicLong(defaults.firstOf(nulls, column));
                values.replaceAll(value -> value == null ? Long.valueOf(next.getAndIncrement()) : value);
            } else if (nulls > 0 && !column.nullable()) {
                return Optional.empty();
            }
            IntStream.range(0, count()).forEach(row -> rows.get(row).add(values.get(row)));
        }
        return Optional.of(rows);
    }

    private Column nextColumn() {
        return columns.get(cells.size() % columns.size());
    }

    private String nextPlace() {
        return place.apply(cells.size() / columns.size() + 1);
    }
}
