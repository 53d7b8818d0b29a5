package dev.tarn.lake.hive;

import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column's type as Hive or Spark states it.
 *
 * @param name in lower case; for a nested type, only its first word
 * @param shown Tarn's type for the values, which is STRING for a type that Tarn cannot read
 * @param parts an array's element, a map's key and value, or a struct's members
 */
public record HiveType(String name, DataType shown, List<HiveType> parts) {
    private static final int DEEPEST = 32;
    private static final Pattern SIZED =
            Pattern.compile("(decimal|varchar|char) ?\\( ?(\\d{1,9}) ?(?:, ?(\\d{1,2}) ?)?\\)");
    private static final Map<String, DataType> PLAIN = Map.ofEntries(
            Map.entry("boolean", DataType.BOOLEAN),
            Map.entry("tinyint", DataType.TINYINT),
            Map.entry("smallint", DataType.SMALLINT),
            Map.entry("int", DataType.INT),
            Map.entry("integer", DataType.INT),
            Map.entry("bigint", DataType.BIGINT),
            Map.entry("float", DataType.FLOAT),
            Map.entry("double", DataType.DOUBLE),
            Map.entry("double precision", DataType.DOUBLE),
            Map.entry("decimal", DataType.decimal(10, 0)),
            Map.entry("string", DataType.STRING),
            Map.entry("binary", DataType.VARBINARY),
            Map.entry("date", DataType.DATE),
            Map.entry("timestamp", DataType.datetime(6)),
            Map.entry("timestamp_ntz", DataType.datetime(6)),
            Map.entry("timestamp with local time zone", DataType.datetime(6)));

    /** It never fails: text that is no type stands for a type that cannot be read. */
    public static HiveType parse(String text) {
        return parse(text.strip(), 0);
    }

    /** The type that holds a column of Tarn's in a Hive table. */
    public static HiveType of(DataType type) {
        List<HiveType> parts =
                type.children().stream().map(part -> of(part.type())).toList();
        return switch (type.kind()) {
            case ARRAY, MAP, STRUCT ->
                nested(
                        Names.fold(type.kind().name()),
                        type.children().stream().map(Field::name).toList(),
                        parts);
            case STRING, NULL -> primitive("string");
            case VARCHAR -> primitive(type.equals(DataType.VARCHAR) ? "string" : type.toString());
            case DATETIME, TIMESTAMPTZ -> primitive("timestamp");
            case VARBINARY -> primitive("binary");
            case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DECIMAL, DATE, CHAR ->
                primitive(type.toString());
            default ->
                throw TarnException.unsupported(
                        "The type " + type + " in a Hive table", null, "Use STRING, or DECIMAL for a number.");
        };
    }

    static HiveType primitive(String text) {
        String name = Names.fold(text);
        return new HiveType(name, Objects.requireNonNullElse(primitiveType(name), DataType.STRING), List.of());
    }

    /** Only a struct's parts need names. */
    static HiveType nested(String kind, List<String> names, List<HiveType> parts) {
        if (parts.isEmpty()
                || parts.stream().anyMatch(part -> !part.isReadable() || part.is(DataType.Kind.VARBINARY))) {
            return primitive(kind + parts.stream().map(HiveType::toString).collect(Collectors.joining(",", "<", ">")));
        }
        DataType shown = switch (kind) {
            case "array" -> DataType.array(parts.get(0).shown);
            case "map" -> DataType.map(parts.get(0).shown, parts.get(1).shown);
            default ->
                DataType.struct(IntStream.range(0, parts.size())
                        .mapToObj(i -> new Field(names.get(i), parts.get(i).shown))
                        .toList());
        };
        return new HiveType(kind, shown, parts);
    }

    public boolean isReadable() {
        return shown.isNested() || primitiveType(name) != null;
    }

    boolean is(DataType.Kind kind) {
        return shown.is(kind);
    }

    /** Whether Parquet files hold it as a moment in UTC, rather than as a clock's reading. */
    boolean isMoment() {
        return is(DataType.Kind.DATETIME) && !name.equals("timestamp_ntz");
    }

    String memberName(int index) {
        return shown.children().get(index).name();
    }

    /** As the metastore holds it. */
    @Override
    public String toString() {
        return parts.isEmpty()
                ? name
                : IntStream.range(0, parts.size())
                        .mapToObj(i -> (is(DataType.Kind.STRUCT) ? memberName(i) + ":" : "") + parts.get(i))
                        .collect(Collectors.joining(",", name + "<", ">"));
    }

    private static @Nullable DataType primitiveType(String name) {
        Matcher sized = SIZED.matcher(name);
        if (!sized.matches()) {
            return PLAIN.get(name);
        }
        int size = Integer.parseInt(sized.group(2));
        int scale = sized.group(3) == null ? 0 : Integer.parseInt(sized.group(3));
        if (size == 0) {
            return null;
        }
        return switch (sized.group(1)) {
            case "decimal" ->
                size > DataType.MAX_DECIMAL_PRECISION || scale > size ? null : DataType.decimal(size, scale);
            case "char" -> size > DataType.MAX_CHAR_LENGTH ? DataType.STRING : DataType.character(size);
            default -> size > DataType.MAX_VARCHAR_LENGTH ? DataType.STRING : DataType.varchar(size);
        };
    }

    private static HiveType parse(String text, int depth) {
        int open = text.indexOf('<');
        if (open < 0 || !text.endsWith(">") || depth > DEEPEST) {
            return primitive(text);
        }
        String kind = Names.fold(text.substring(0, open).strip());
        List<String> items = split(text.substring(open + 1, text.length() - 1), ',');
        List<String> names = new ArrayList<>();
        List<HiveType> parts = new ArrayList<>();
        for (String item : items) {
            List<String> halves = split(item, ':');
            if (halves.size() != (kind.equals("struct") ? 2 : 1)) {
                return primitive(text);
            }
            names.add(halves.get(0).replaceAll("(?s)^`(.*)`$", "$1").replace("``", "`"));
            parts.add(parse(halves.get(halves.size() - 1), depth + 1));
        }
        boolean known =
                kind.equals("struct") || parts.size() == List.of("array", "map").indexOf(kind) + 1;
        return known ? nested(kind, names, parts) : primitive(text);
    }

    /** Splits at the separators that stand in no brackets or backquotes. */
    private static List<String> split(String text, char separator) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '`' || quoted) {
                quoted ^= next == '`';
            } else if (next == separator && depth == 0) {
                items.add(text.substring(start, i).strip());
                start = i + 1;
            } else {
                depth += (next == '<' || next == '(' ? 1 : 0) - (next == '>' || next == ')' ? 1 : 0);
            }
        }
        items.add(text.substring(start).strip());
        return items;
    }
}
