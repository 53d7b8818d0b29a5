package dev.tarn.formats;

import dev.tarn.engine.EngineSql;
import dev.tarn.formats.ParquetTypes.Element;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the engine's name for the type of a nested column, such as {@code MAP(DATE, STRUCT(n INTEGER)[])}. */
final class NestedParquet {
    private static final Pattern NAME = Pattern.compile("\"((?:[^\"]++|\"\")*+)\" |([^ ]++) ");
    private static final Pattern LEAF = Pattern.compile("DECIMAL\\([^)]*+\\)|[^,()\\[]++");

    /** A type, and what makes SQL for a value of it out of SQL for what the file holds. */
    private record Part(DataType type, UnaryOperator<String> read) {}

    private final Element column;
    private final ZoneId zone;
    private final Iterator<Element> leaves;
    private int at;

    private NestedParquet(Element column, ZoneId zone) {
        this.column = column;
        this.zone = zone;
        this.leaves = column.leaves().iterator();
    }

    static boolean describes(String engineType) {
        return engineType.endsWith("[]") || engineType.startsWith("STRUCT(") || engineType.startsWith("MAP(");
    }

    static FileScan.Column column(Element column, String sql, ZoneId zone) {
        Part whole = new NestedParquet(column, zone).part();
        return new FileScan.Column(
                column.name(), whole.type(), EngineSql.typed(whole.read().apply(sql), whole.type()));
    }

    private Part part() {
        Part part = skip("STRUCT(") ? struct() : skip("MAP(") ? map() : leaf();
        while (skip("[]")) {
            Part element = part;
            part = new Part(DataType.array(element.type()), sql -> EngineSql.eachOf(sql, element.read()));
        }
        return part;
    }

    private Part struct() {
        List<Field> members = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        do {
            Matcher name = take(NAME);
            String text = name.group(1) == null ? name.group(2) : name.group(1).replace("\"\"", "\"");
            parts.add(part());
            members.add(new Field(Names.fold(text), parts.get(members.size()).type()));
        } while (skip(", "));
        skip(")");
        return new Part(
                DataType.struct(members), sql -> "CASE WHEN " + sql + " IS NOT NULL THEN " + row(sql, parts) + " END");
    }

    private Part map() {
        Part key = part();
        skip(", ");
        Part value = part();
        skip(")");
        return new Part(
                DataType.map(key.type(), value.type()),
                sql -> EngineSql.eachOf("map_entries(" + sql + ")", entry -> row(entry, List.of(key, value))));
    }

    private static String row(String struct, List<Part> parts) {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> parts.get(i).read().apply("struct_extract_at(" + struct + ", " + (i + 1) + ")"))
                .collect(Collectors.joining(", ", "row(", ")"));
    }

    private Part leaf() {
        String type = take(LEAF).group();
        Element described = leaves.hasNext() ? leaves.next() : column;
        // Bytes have no place inside a nested value, so they get a type that is refused.
        Element leaf = new Element(
                column.name(),
                type.equals("BLOB") ? "nested BLOB" : type,
                List.of(),
                described.millis(),
                described.precision());
        return new Part(
                ParquetTypes.column(leaf, "NULL", zone).type(),
                sql -> ParquetTypes.column(leaf, sql, zone).sql());
    }

    private boolean skip(String expected) {
        boolean found = column.engineType().startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    private Matcher take(Pattern pattern) {
        Matcher found = pattern.matcher(column.engineType())
                .region(at, column.engineType().length());
        if (!found.lookingAt()) {
            throw TarnException.unsupported(
                    "The type " + column.engineType() + " of column '" + column.name() + "'", null, "");
        }
        at = found.end();
        return found;
    }
}
