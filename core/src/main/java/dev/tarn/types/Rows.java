package dev.tarn.types;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cursor over rows. Columns count from 0; {@link DataType.Kind} names the class of each value. */
public interface Rows extends AutoCloseable {
    List<Field> fields();

    /** Moves to the next row, and says whether there is one. */
    boolean next();

    @Nullable
    Object get(int column);

    /** The value as the mysql client shows it, or null. */
    default @Nullable String text(int column) {
        Object value = get(column);
        return value == null ? null : ValueText.of(value, fields().get(column).type());
    }

    /** Gives the whole current row to the sink, which is the fastest way to read it. */
    default void send(CellSink sink) {
        for (int column = 0; column < fields().size(); column++) {
            sink.value(column, get(column));
        }
    }

    /** Reads all remaining rows and closes the cursor. */
    default List<List<@Nullable Object>> toList() {
        try (this) {
            return take(Integer.MAX_VALUE);
        }
    }

    /** Reads this many rows, or all that remain. */
    default List<List<@Nullable Object>> take(int most) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (rows.size() < most && next()) {
            @Nullable Object[] row = new Object[fields().size()];
            Arrays.setAll(row, this::get);
            rows.add(Arrays.asList(row));
        }
        return rows;
    }

    @Override
    void close();

    static Rows of(List<Field> fields, List<? extends List<?>> rows) {
        Iterator<? extends List<?>> remaining = rows.iterator();
        return new Rows() {
            private List<?> current = List.of();

            @Override
            public List<Field> fields() {
                return fields;
            }

            @Override
            public boolean next() {
                boolean found = remaining.hasNext();
                if (found) {
                    current = remaining.next();
                }
                return found;
            }

            @Override
            public @Nullable Object get(int column) {
                return current.get(column);
            }

            @Override
            public void close() {}
        };
    }
}
