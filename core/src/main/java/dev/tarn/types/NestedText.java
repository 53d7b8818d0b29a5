package dev.tarn.types;

import dev.tarn.types.DataType.Kind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Doris's text for nested values: {@code [1, null]}, {@code {"key":2}}. JSON's arrays and objects read as such too. */
final class NestedText {
    private static final Pattern ESCAPED_IN_SINGLE_QUOTES = Pattern.compile("\\\\(['\\\\])");

    private NestedText() {}

    /** As in Doris, quotes within text are not escaped. */
    static String print(List<?> parts, DataType type, ZoneId zone) {
        StringJoiner text = type.is(Kind.ARRAY) ? new StringJoiner(", ", "[", "]") : new StringJoiner(", ", "{", "}");
        for (int i = 0; i < parts.size(); i++) {
            Object part = parts.get(i);
            text.add(
                    switch (type.kind()) {
                        case ARRAY -> printPart(part, type.child(0), zone);
                        case STRUCT ->
                            '"' + type.children().get(i).name() + "\":" + printPart(part, type.child(i), zone);
                        default ->
                            printPart(((List<?>) part).get(0), type.child(0), zone) + ":"
                                    + printPart(((List<?>) part).get(1), type.child(1), zone);
                    });
        }
        return text.toString();
    }

    private static String printPart(@Nullable Object value, DataType type, ZoneId zone) {
        if (value == null) {
            return "null";
        }
        boolean bare = type.isNumeric() || type.isNested() || type.is(Kind.BOOLEAN);
        return bare ? ValueText.of(value, type, zone) : '"' + ValueText.of(value, type, zone) + '"';
    }

    /** The text in the shape of a value of the type, with text or null for each part. Null if it is malformed. */
    static @Nullable List<?> split(String text, DataType type) {
        String whole = text.strip();
        String brackets = type.is(Kind.ARRAY) ? "[]" : "{}";
        if (whole.length() < 2 || whole.charAt(0) != brackets.charAt(0) || !whole.endsWith(brackets.substring(1))) {
            return null;
        }
        String inside = whole.substring(1, whole.length() - 1);
        List<String> parts = inside.isBlank() ? List.of() : pieces(inside, ',', Integer.MAX_VALUE);
        if (parts == null) {
            return null;
        }
        return switch (type.kind()) {
            case ARRAY ->
                parts.stream().map(part -> present(part, type.child(0))).toList();
            case MAP -> entries(parts, type);
            default -> members(parts, type);
        };
    }

    private static @Nullable List<?> entries(List<String> parts, DataType type) {
        List<List<@Nullable String>> entries = new ArrayList<>();
        for (String part : parts) {
            List<String> pair = pieces(part, ':', 2);
            if (pair == null || pair.size() < 2) {
                return null;
            }
            entries.add(Arrays.asList(present(pair.get(0), type.child(0)), present(pair.get(1), type.child(1))));
        }
        return entries;
    }

    /** All members are named, in any order, or none is. */
    private static @Nullable List<?> members(List<String> parts, DataType type) {
        List<@Nullable String> members =
                new ArrayList<>(Collections.nCopies(type.children().size(), null));
        Set<Integer> named = new HashSet<>();
        for (int i = 0; i < parts.size() && parts.size() == members.size(); i++) {
            List<String> pair = Objects.requireNonNull(pieces(parts.get(i), ':', 2));
            int index = pair.size() < 2 ? -1 : type.indexOf(unquote(pair.get(0)));
            if (index >= 0) {
                named.add(index);
                members.set(index, present(pair.get(1), type.child(index)));
            } else if (pair.size() < 2 || Character.isDigit(parts.get(i).charAt(0))) {
                members.set(i, present(parts.get(i), type.child(i)));
            } else {
                return null;
            }
        }
        boolean whole = parts.size() == members.size() && (named.isEmpty() || named.size() == members.size());
        return whole || parts.isEmpty() ? members : null;
    }

    private static @Nullable String present(String part, DataType type) {
        return part.equals("null") || (!type.isText() && part.equalsIgnoreCase("null")) ? null : part;
    }

    /** Splits at the separators that stand outside quotes and brackets. Null if one of those is left open. */
    private static @Nullable List<String> pieces(String text, char separator, int most) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        int depth = 0;
        char quote = 0;
        // In the middle of a bare word, a single quote is only an apostrophe.
        boolean atStart = true;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (quote != 0) {
                at += next == '\\' ? 1 : 0;
                quote = next == quote ? 0 : quote;
            } else if (next == '"' || (atStart && next == '\'')) {
                quote = next;
            } else if (next == '[' || next == '{') {
                depth++;
            } else if (next == ']' || next == '}') {
                depth--;
            } else if (next == separator && depth == 0 && pieces.size() + 1 < most) {
                pieces.add(text.substring(start, at).strip());
                start = at + 1;
            }
            atStart = Character.isWhitespace(next) ? atStart : "[{,:".indexOf(next) >= 0;
        }
        pieces.add(text.substring(start).strip());
        return quote == 0 && depth == 0 ? pieces : null;
    }

    /** Without its quotes, if it has any. Escapes are JSON's between double quotes, and {@code \'} and {@code \\} between single ones. */
    static String unquote(String part) {
        if (part.length() < 2
                || "\"'".indexOf(part.charAt(0)) < 0
                || part.charAt(0) != part.charAt(part.length() - 1)) {
            return part;
        }
        if (part.charAt(0) == '\'') {
            return ESCAPED_IN_SINGLE_QUOTES
                    .matcher(part.substring(1, part.length() - 1))
                    .replaceAll("$1");
        }
        return part.indexOf('\\') >= 0 && JsonText.parse(part) instanceof Json.Text text
                ? text.value()
                : part.substring(1, part.length() - 1);
    }
}
