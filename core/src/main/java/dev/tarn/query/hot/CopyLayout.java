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
    private static final int NESTED_BYTES = 64;
    private static final double COMPRESSED_SHARE = 0.4;

    /** {@code room} is the memory that the copy of so many rows, like those of the sample, may fill. */
    static CopyLayout choose(List<Column> columns, String sample, long rows, long room, EngineConnection engine) {
        Map<Column, Double> varied = variedTexts(columns, sample, engine);
        Map<Column, Double> flat = new HashMap<>(varied);
        columns.stream()
                .filter(column -> width(column.type()) > 0 && !Address.includes(column))
                .forEach(column -> flat.put(column, (double) width(column.type())));
        CopyLayout layout = with(columns, flat.keySet(), flat);
        for (Set<Column> fewer : List.of(varied.keySet(), Set.<Column>of())) {
            if (layout.bytesPerRow() * rows > room) {
                layout = with(columns, fewer, flat);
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

    private static CopyLayout with(List<Column> columns, Set<Column> plain, Map<Column, Double> widths) {
        double bytes = 1;
        for (Column column : columns) {
            Double width = widths.get(column);
            if (width != null) {
                bytes += plain.contains(column) ? width : width * COMPRESSED_SHARE;
            } else if (!Address.includes(column)) {
                bytes += isText(column) ? REPEATED_TEXT_BYTES : NESTED_BYTES;
            }
        }
        return new CopyLayout(columns, plain, bytes);
    }

    /** The text columns whose values mostly differ, each with the bytes of a value. */
    private static Map<Column, Double> variedTexts(List<Column> columns, String sample, EngineConnection engine) {
        List<Column> texts = columns.stream().filter(CopyLayout::isText).toList();
        StringJoiner measures = new StringJoiner(", ").add("count(*)");
        texts.forEach(text -> measures.add(
                "approx_count_distinct(%1$s), coalesce(avg(strlen(%1$s)), 0)".formatted(text.physicalName())));
        Iterator<Double> measured = engine
                .execute("SELECT %s FROM (FROM (%s) LIMIT %d)".formatted(measures, sample, SAMPLED_ROWS))
                .get(0)
                .stream()
                .map(value -> ((Number) Objects.requireNonNull(value)).doubleValue())
                .iterator();
        double rows = measured.next();
        Map<Column, Double> varied = new HashMap<>();
        for (Column text : texts) {
            double distinct = measured.next();
            double length = measured.next();
            if (distinct > rows * LEAST_VARIED_SHARE) {
                varied.put(text, length + Integer.BYTES);
            }
        }
        return varied;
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
