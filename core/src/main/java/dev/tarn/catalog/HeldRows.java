package dev.tarn.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows that wait to go to PostgreSQL as one statement, with an array for each column. Foreign keys are checked at the
 * end of a statement, so the order of the tables does not matter.
 */
final class HeldRows {
    private static final int MOST_ROWS = 50_000;
    private static final int MOST_BYTES = 8 << 20;

    private record Target(String table, String columns) {}

    /** A statement and its arguments. */
    record Insert(String text, List<Object> arrays) {}

    private final Map<Target, List<@Nullable Object[]>> rows = new LinkedHashMap<>();
    private int count;
    private long bytes;

    void add(String table, String columns, @Nullable Object[] values) {
        rows.computeIfAbsent(new Target(table, columns), target -> new ArrayList<>())
                .add(values);
        count++;
        for (Object value : values) {
            bytes +=
                    value instanceof byte[] content ? content.length : value instanceof String text ? text.length() : 0;
        }
    }

    boolean isEmpty() {
        return count == 0;
    }

    boolean isFull() {
        return count >= MOST_ROWS || bytes >= MOST_BYTES;
    }

    void clear() {
        rows.clear();
        count = 0;
        bytes = 0;
    }

    Insert take() {
        List<String> inserts = new ArrayList<>();
        List<Object> arrays = new ArrayList<>();
        rows.forEach(
                (target, held) -> inserts.add("t" + inserts.size() + " AS (" + insert(target, held, arrays) + ")"));
        clear();
        return new Insert("WITH " + String.join(", ", inserts) + " SELECT 1", arrays);
    }

    /** An array of a type that the driver knows. At least one of the values is not null. */
    static Object array(Collection<?> values) {
        Object sample = values.stream().filter(Objects::nonNull).findFirst().orElseThrow();
        if (sample instanceof Double || sample instanceof Float) {
            return convert(values, new Double[values.size()], value -> ((Number) value).doubleValue());
        }
        if (sample instanceof Number) {
            return convert(values, new Long[values.size()], value -> ((Number) value).longValue());
        }
        return values.toArray((Object[]) java.lang.reflect.Array.newInstance(sample.getClass(), values.size()));
    }

    private static String insert(Target target, List<@Nullable Object[]> held, List<Object> arrays) {
        StringJoiner values = new StringJoiner(", ");
        for (int column = 0; column < held.get(0).length; column++) {
            List<@Nullable Object> cells = new ArrayList<>(held.size());
            for (@Nullable Object[] row : held) {
                cells.add(row[column]);
            }
            if (cells.stream().allMatch(Objects::isNull)) {
                values.add("NULL");
            } else {
                values.add("unnest(?)");
                arrays.add(array(cells));
            }
        }
        return Sql.insertInto(target.table(), target.columns()) + " SELECT " + values;
    }

    private static <T> Object convert(Collection<?> values, @Nullable T[] array, Function<Object, T> conversion) {
        int index = 0;
        for (Object value : values) {
            array[index++] = value == null ? null : conversion.apply(value);
        }
        return array;
    }
}
