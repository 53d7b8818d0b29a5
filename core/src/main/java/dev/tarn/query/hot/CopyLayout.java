package dev.tarn.query.hot;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.scan.Address;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;

/**
 * How a copy stores its columns. Plain values scan fastest while they stay in memory, so they are compressed only if
 * they would not. Text that repeats is always compressed: the engine then computes once for each distinct value.
 *
 * @param plain the columns that are not compressed
 * @param bytesPerRow an estimate
 */
record CopyLayout(List<Column> columns, Set<Column> plain, double bytesPerRow) {
    private static final int SAMPLED_ROWS = 20_000;
    private static final double LEAST_VARIED_SHARE = 0.5;
    private static final int REPEATED_TEXT_BYTES = 4;
    /** The engine's dictionaries hold few such values or none, so repeats save little. */
    private static final int LONG_TEXT_BYTES = 1000;

    private static final int NESTED_BYTES = 64;
    private static final double COMPRESSED_SHARE = 0.4;

    /** What a sample shows of a column whose values differ in size. */
    private record Sampled(double distinctShare, double bytes) {}

    /** {@code room} is the memory that the copy of so many rows, like those of the sample, may fill. */
    static CopyLayout choose(List<Column> columns, String sample, long rows, long room, EngineConnection engine) {
        List<Column> stored =
                columns.stream().filter(column -> !Address.includes(column)).toList();
        Map<Column, Double> varied = new HashMap<>();
        double otherBytes = 1;
        for (Map.Entry<Column, Sampled> measured :
                measure(stored, sample, engine).entrySet()) {
            Sampled values = measured.getValue();
            if (!isText(measured.getKey())) {
                otherBytes += Math.max(NESTED_BYTES, values.bytes());
            } else if (values.distinctShare() > LEAST_VARIED_SHARE) {
                varied.put(measured.getKey(), values.bytes() + Integer.BYTES);
            } else {
                otherBytes += values.bytes() > LONG_TEXT_BYTES ? values.bytes() : REPEATED_TEXT_BYTES;
            }
        }
        Map<Column, Double> flat = new HashMap<>(varied);
        stored.stream()
                .filter(column -> width(column.type()) > 0)
                .forEach(column -> flat.put(column, (double) width(column.type())));
        CopyLayout layout = with(columns, flat.keySet(), flat, otherBytes);
        for (Set<Column> fewer : List.of(varied.keySet(), Set.<Column>of())) {
            if (layout.bytesPerRow() * rows > room) {
                layout = with(columns, fewer, flat, otherBytes);
            }
        }
        return layout;
    }

    String definition() {
        StringJoiner definition = new StringJoiner(", ", "(", ")").add(CopySql.SLOT + " INTEGER");
        for (Column column : columns) {
            definition.add(column.physicalName() + " " + EngineSql.type(column.type())
                    + (plain.contains(column) ? " USING COMPRESSION uncompressed" : ""));
        }
        return definition.toString();
    }

    private static CopyLayout with(
            List<Column> columns, Set<Column> plain, Map<Column, Double> widths, double otherBytes) {
        double flatBytes = widths.entrySet().stream()
                .mapToDouble(width -> width.getValue() * (plain.contains(width.getKey()) ? 1 : COMPRESSED_SHARE))
                .sum();
        return new CopyLayout(columns, plain, flatBytes + otherBytes);
    }

    private static Map<Column, Sampled> measure(List<Column> columns, String sample, EngineConnection engine) {
        List<Column> uneven =
                columns.stream().filter(column -> width(column.type()) == 0).toList();
        StringJoiner measures = new StringJoiner(", ").add("count(*)");
        uneven.forEach(column -> measures.add("approx_count_distinct(%1$s), coalesce(avg(strlen(%1$s)), 0)"
                .formatted("CAST(" + column.physicalName() + " AS VARCHAR)")));
        Iterator<Double> measured = engine
                .execute("SELECT %s FROM (FROM (%s) LIMIT %d)".formatted(measures, sample, SAMPLED_ROWS))
                .get(0)
                .stream()
                .map(value -> ((Number) Objects.requireNonNull(value)).doubleValue())
                .iterator();
        double rows = Math.max(1, measured.next());
        Map<Column, Sampled> sampled = new HashMap<>();
        uneven.forEach(column -> sampled.put(column, new Sampled(measured.next() / rows, measured.next())));
        return sampled;
    }

    private static boolean isText(Column column) {
        return EngineSql.type(column.type()).equals("VARCHAR");
    }

    /** In the engine; 0 if its values differ in size. */
    private static int width(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT -> 1;
            case SMALLINT -> 2;
            case INT, FLOAT, DATE -> 4;
            case BIGINT, DOUBLE, DATETIME, TIME, IPV4 -> 8;
            case DECIMAL -> type.precision() <= 9 ? 4 : type.precision() <= 18 ? 8 : 16;
            case LARGEINT -> 16;
            default -> 0;
        };
    }
}
