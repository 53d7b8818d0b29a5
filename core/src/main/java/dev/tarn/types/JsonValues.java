package dev.tarn.types;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.tarn.types.DataType.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values of other types as JSON, and back. */
public final class JsonValues {
    private JsonValues() {}

    /** Text becomes a JSON string, as does whatever JSON has no form for. A MAP or a STRUCT becomes an object. */
    public static Json of(@Nullable Object value, DataType type) {
        if (value == null) {
            return Json.Keyword.NULL;
        }
        return switch (type.kind()) {
            case JSON -> JsonText.read((String) value);
            case BOOLEAN -> (Boolean) value ? Json.Keyword.TRUE : Json.Keyword.FALSE;
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT, DECIMAL, DECIMAL256 ->
                new Json.Numeral(ValueText.of(value, type));
            case FLOAT, DOUBLE ->
                Double.isFinite(((Number) value).doubleValue())
                        ? JsonText.fractional(new BigDecimal(shortest((Number) value)))
                        : new Json.Text(value.toString());
            case ARRAY ->
                new Json.Items(((List<?>) value)
                        .stream().map(item -> of(item, type.child(0))).toList());
            case MAP ->
                new Json.Members(((List<?>) value)
                        .stream().map(entry -> member((List<?>) entry, type)).toList());
            case STRUCT ->
                new Json.Members(IntStream.range(0, type.children().size())
                        .mapToObj(i -> new Json.Member(
                                type.children().get(i).name(), of(((List<?>) value).get(i), type.child(i))))
                        .toList());
            default -> new Json.Text(ValueText.of(value, type));
        };
    }

    /** A string without its quotes, and anything else as it prints. */
    public static String unquoted(Json value) {
        return value instanceof Json.Text text ? text.value() : JsonText.print(value);
    }

    /** Java 17 sometimes prints a digit more than is needed. */
    private static String shortest(Number number) {
        return number instanceof Float single
                ? NumberOutput.toString(single, true)
                : NumberOutput.toString(number.doubleValue(), true);
    }

    private static Json.Member member(List<?> entry, DataType map) {
        if (entry.get(0) == null) {
            throw new TarnException(
                    ErrorCode.INVALID_VALUE,
                    "A map with a NULL key cannot be written as JSON",
                    "Cast it to STRING instead.");
        }
        return new Json.Member(unquoted(of(entry.get(0), map.child(0))), of(entry.get(1), map.child(1)));
    }

    /** Null where the document has no counterpart in the type. */
    static @Nullable Object convert(Json value, DataType to, NestedConversion rule) {
        if (to.is(Kind.JSON)) {
            return JsonText.print(value);
        }
        // A cast makes JSON's null a NULL. To a column that would mean a misfit, so a column of text gets the word.
        if (value == Json.Keyword.NULL && !rule.strict()) {
            return null;
        }
        if (to.isText() || value instanceof Json.Text) {
            return rule.convert(unquoted(value), DataType.STRING, to);
        }
        if (value instanceof Json.Numeral number) {
            BigDecimal exact = new BigDecimal(number.text());
            return to.is(Kind.BOOLEAN)
                    ? (Object) (exact.signum() != 0)
                    : rule.convert(exact.toPlainString(), DataType.STRING, to);
        }
        if (value == Json.Keyword.TRUE || value == Json.Keyword.FALSE) {
            boolean possible = to.isNumeric() || to.is(Kind.BOOLEAN);
            return possible ? rule.convert(value == Json.Keyword.TRUE, DataType.BOOLEAN, to) : null;
        }
        List<?> parts = parts(value, to);
        return parts == null
                ? null
                : rule.assemble(parts, to, to, (part, unused, type) -> convert((Json) part, type, rule));
    }

    /** The document in the shape of a value of the type, with a document or null for each part. */
    private static @Nullable List<?> parts(Json value, DataType to) {
        if (value instanceof Json.Items array && to.is(Kind.ARRAY)) {
            return array.items().stream().map(JsonValues::present).toList();
        }
        if (value instanceof Json.Members object && to.is(Kind.MAP)) {
            return object.members().stream()
                    .map(member -> Arrays.asList(new Json.Text(member.key()), present(member.value())))
                    .toList();
        }
        if (value instanceof Json.Members object && to.is(Kind.STRUCT)) {
            List<@Nullable Json> members =
                    new ArrayList<>(Collections.nCopies(to.children().size(), null));
            for (Json.Member member : object.members()) {
                int index = to.indexOf(member.key());
                if (index < 0) {
                    return null;
                }
                members.set(index, present(member.value()));
            }
            return members;
        }
        return null;
    }

    private static @Nullable Json present(Json value) {
        return value == Json.Keyword.NULL ? null : value;
    }
}
