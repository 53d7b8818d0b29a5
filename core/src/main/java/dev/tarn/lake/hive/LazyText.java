package dev.tarn.lake.hive;

import com.google.common.primitives.Ints;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of Hive's LazySimpleSerDe: no quotes, and another separator for each level of nesting.
 *
 * @param separators of fields, then of a collection's items, then of a map's key and value, and so on
 * @param escape one character, or empty
 * @param escapesBreaks whether a line break may be written as the escape and a letter
 */
record LazyText(
        List<String> separators,
        String escape,
        boolean escapesBreaks,
        String nullText,
        boolean lastTakesRest,
        CellRules rules)
        implements LineFormat {
    private static final String DEEPER = "\4\5\6\7\10\13\16\17\20\21\22\23\24\25\26\27\30\31\32\34\35\36\37";

    /** @param longSeparator whether the field separator is all of its text, as for MultiDelimitSerDe */
    static LazyText of(Map<String, String> options, boolean longSeparator) {
        String field = options.getOrDefault("field.delim", options.getOrDefault("serialization.format", ""));
        // Hive before 3 misspells the name.
        String item = options.getOrDefault("collection.delim", options.getOrDefault("colelction.delim", ""));
        List<String> separators = new ArrayList<>(List.of(
                longSeparator && !field.isEmpty() ? field : oneByte(field, "\1"),
                oneByte(item, "\2"),
                oneByte(options.getOrDefault("mapkey.delim", ""), "\3")));
        DEEPER.chars().mapToObj(Character::toString).forEach(separators::add);
        return new LazyText(
                separators,
                options.containsKey("escape.delim") ? oneByte(options.get("escape.delim"), "\\") : "",
                Boolean.parseBoolean(options.get("serialization.escape.crlf")),
                options.getOrDefault("serialization.null.format", "\\N"),
                Boolean.parseBoolean(options.get("serialization.last.column.takes.rest")),
                Boolean.parseBoolean(options.get("hive.lazysimple.extended_boolean_literal"))
                        ? CellRules.HIVE_SHORT_BOOLEANS
                        : CellRules.HIVE);
    }

    /** A number stands for the character with that code, and other text for its first character. */
    private static String oneByte(String stated, String otherwise) {
        if (stated.isEmpty()) {
            return otherwise;
        }
        Integer number = Ints.tryParse(stated);
        int code = number != null && number == number.byteValue() ? number : stated.charAt(0);
        if (code < 0 || code > Byte.MAX_VALUE) {
            throw TarnException.unsupported(
                    "The delimiter '" + stated + "', which is not ASCII,", null, "Use MultiDelimitSerDe.");
        }
        return Character.toString(code);
    }

    @Override
    public Optional<Simple> simple() {
        return Optional.of(separators.get(0))
                .filter(separator -> separator.length() == 1)
                .map(separator -> new Simple(separator.charAt(0), escape, List.of(nullText)));
    }

    @Override
    public void read(String line, Lines more, List<TableColumn> columns, Consumer<List<?>> rows) {
        rows.accept(members(line, 0, columns.stream().map(TableColumn::type).toList(), lastTakesRest));
    }

    private List<@Nullable Object> members(String text, int level, List<HiveType> types, boolean withRest) {
        List<String> fields = split(text, level, types.size() + (withRest ? 0 : 1));
        List<@Nullable Object> cells = new ArrayList<>(types.size());
        for (int i = 0; i < types.size(); i++) {
            cells.add(i < fields.size() ? cell(fields.get(i), level + 1, types.get(i)) : null);
        }
        return cells;
    }

    private @Nullable Object cell(String text, int level, HiveType type) {
        if (text.equals(nullText)) {
            return null;
        }
        return switch (type.shown().kind()) {
            case STRUCT -> members(text, level, type.parts(), false);
            case ARRAY ->
                items(text, level)
                        .map(item -> cell(item, level + 1, type.parts().get(0)))
                        .toList();
            case MAP -> {
                Set<Object> keys = new HashSet<>();
                yield items(text, level)
                        .map(entry -> members(entry, level + 1, type.parts(), true))
                        .filter(entry -> entry.get(0) != null && keys.add(entry.get(0)))
                        .toList();
            }
            case VARBINARY -> LineFormat.base64ToHex(text);
            default -> unescaped(text);
        };
    }

    private Stream<String> items(String text, int level) {
        return text.isEmpty() ? Stream.empty() : split(text, level, Integer.MAX_VALUE).stream();
    }

    private List<String> split(String text, int level, int most) {
        String separator = separator(level);
        List<String> fields = new ArrayList<>();
        int start = 0;
        int at = 0;
        while (at < text.length() && fields.size() < most - 1) {
            if (text.startsWith(separator, at)) {
                fields.add(text.substring(start, at));
                at += separator.length();
                start = at;
            } else {
                at += isEscape(text.charAt(at)) ? 2 : 1;
            }
        }
        fields.add(text.substring(start));
        return fields;
    }

    private String unescaped(String text) {
        if (escape.isEmpty() || !text.contains(escape)) {
            return text;
        }
        StringBuilder plain = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (isEscape(next) && at < text.length()) {
                char escaped = text.charAt(at++);
                next = escaped == 'n' ? '\n' : escaped == 'r' ? '\r' : escaped;
            }
            plain.append(next);
        }
        return plain.toString();
    }

    @Override
    public String write(List<?> cells, List<TableColumn> columns) {
        StringJoiner line = new StringJoiner(separator(0));
        for (int i = 0; i < cells.size(); i++) {
            TableColumn column = columns.get(i);
            String text = print(cells.get(i), 1, column.type());
            if (text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0) {
                throw LineFormat.unwritable(
                        column, "has a line break", "Give the table escape.delim and serialization.escape.crlf.");
            }
            // With its separator after it, as in the file.
            List<?> reread = members(text + separator(0), 0, List.of(column.type()), false);
            if (!Objects.equals(reread.get(0), cells.get(i))) {
                throw LineFormat.unwritable(
                        column,
                        "has a delimiter, or looks like NULL or an empty collection",
                        "Give the table escape.delim or other delimiters, or use Parquet.");
            }
            line.add(text);
        }
        return line.toString();
    }

    private String print(@Nullable Object cell, int level, HiveType type) {
        if (!(cell instanceof List<?> parts)) {
            return cell == null
                    ? nullText
                    : type.is(DataType.Kind.VARBINARY) ? LineFormat.hexToBase64((String) cell) : escaped((String) cell);
        }
        StringJoiner text = new StringJoiner(separator(level));
        for (int i = 0; i < parts.size(); i++) {
            text.add(
                    type.is(DataType.Kind.MAP) && parts.get(i) instanceof List<?> entry
                            ? print(entry.get(0), level + 2, type.parts().get(0))
                                    + separator(level + 1)
                                    + print(
                                            entry.get(1),
                                            level + 2,
                                            type.parts().get(1))
                            : print(parts.get(i), level + 1, type.parts().get(type.is(DataType.Kind.STRUCT) ? i : 0)));
        }
        return text.toString();
    }

    private String escaped(String text) {
        if (escape.isEmpty()) {
            return text;
        }
        String special = escape + String.join("", separators);
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (escapesBreaks && (next == '\n' || next == '\r')) {
                escaped.append(escape).append(next == '\n' ? 'n' : 'r');
            } else {
                escaped.append(special.indexOf(next) >= 0 ? escape : "").append(next);
            }
        }
        return escaped.toString();
    }

    private boolean isEscape(char character) {
        return !escape.isEmpty() && character == escape.charAt(0);
    }

    private String separator(int level) {
        if (level >= separators.size()) {
            throw TarnException.unsupported(
                    "Text with over " + separators.size() + " levels of nesting", null, "Use Parquet.");
        }
        return separators.get(level);
    }
}
