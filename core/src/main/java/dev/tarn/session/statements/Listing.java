package dev.tarn.session.statements;

import dev.tarn.session.Result;
import dev.tarn.syntax.tree.ShowFilter;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of a SHOW or DESC result, each declared beside the way to read it from an item. */
final class Listing<T> {
    private final List<Field> fields = new ArrayList<>();
    private final List<Function<T, ? extends @Nullable Object>> readers = new ArrayList<>();

    Listing<T> column(String name, DataType type, Function<T, ? extends @Nullable Object> reader) {
        fields.add(new Field(name, type));
        readers.add(reader);
        return this;
    }

    Listing<T> text(String name, Function<T, @Nullable String> reader) {
        return column(name, DataType.VARCHAR, reader);
    }

    Listing<T> number(String name, Function<T, Number> reader) {
        return column(name, DataType.BIGINT, item -> reader.apply(item).longValue());
    }

    /** Columns with one value in every row: clients expect some by position that mean nothing in Tarn. */
    Listing<T> fixed(@Nullable String value, String... names) {
        for (String name : names) {
            text(name, item -> value);
        }
        return this;
    }

    /** Columns that are always NULL. */
    Listing<T> absent(DataType type, String... names) {
        for (String name : names) {
            column(name, type, item -> null);
        }
        return this;
    }

    Listing<T> time(String name, Function<T, @Nullable Instant> reader, ZoneId zone) {
        return column(name, DataType.DATETIME, item -> {
            Instant time = reader.apply(item);
            return time == null ? null : LocalDateTime.ofInstant(time, zone).withNano(0);
        });
    }

    List<Field> fields() {
        return fields;
    }

    Result show(List<T> items) {
        return Result.of(fields, rows(items));
    }

    Result show(List<T> items, ShowFilter filter, StatementContext context) {
        return context.show(fields, rows(items), filter);
    }

    List<List<@Nullable Object>> rows(List<T> items) {
        List<List<@Nullable Object>> rows = new ArrayList<>(items.size());
        for (T item : items) {
            List<@Nullable Object> row = new ArrayList<>(readers.size());
            readers.forEach(reader -> row.add(reader.apply(item)));
            rows.add(row);
        }
        return rows;
    }
}
