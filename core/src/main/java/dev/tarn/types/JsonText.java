package dev.tarn.types;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.base.Utf8;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads and prints JSON. The printed form has no spaces, and one spelling for each string and number. */
public final class JsonText {
    /** Doris's limit. */
    private static final int DEEPEST = 100;

    // Doris prints a double in full between these powers of ten, and no double lies beyond the last.
    private static final int LEAST_PLAIN_POWER = -4;
    private static final int MOST_PLAIN_POWER = 15;
    private static final int MOST_POWER = 324;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final JsonFactory LOOSE = FACTORY.rebuild()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private JsonText() {}

    /** Checks and normalises text from anywhere. Null if it is not one JSON value. */
    public static @Nullable Json parse(String text) {
        return parse(text, FACTORY);
    }

    /** The same as Spark reads it: with single quotes, and with NaN and the infinities, which become text. */
    public static @Nullable Json parseLoosely(String text) {
        return parse(text, LOOSE);
    }

    private static @Nullable Json parse(String text, JsonFactory factory) {
        try (JsonParser parser = factory.createParser(text)) {
            Json value = parser.nextToken() == null ? null : value(parser, true);
            return parser.nextToken() == null ? value : null;
        } catch (IOException | IllegalArgumentException malformed) {
            return null;
        }
    }

    /** Takes apart a value of the type JSON. */
    public static Json read(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            parser.nextToken();
            return value(parser, false);
        } catch (IOException malformed) {
            throw new TarnException(ErrorCode.INVALID_VALUE, "A JSON value is malformed or nested too deeply", "")
                    .because(malformed);
        }
    }

    public static String print(Json value) {
        return print(value, new StringBuilder()).toString();
    }

    /** A number with a fraction or an exponent, spelt as Doris spells a double but with all its digits. */
    static Json.Numeral fractional(BigDecimal number) {
        BigDecimal digits = number.stripTrailingZeros();
        long power = (long) digits.precision() - digits.scale() - 1;
        if (Math.abs(power) > MOST_POWER) {
            throw new IllegalArgumentException("Out of range");
        }
        return new Json.Numeral(
                power >= LEAST_PLAIN_POWER && power <= MOST_PLAIN_POWER
                        ? digits.toPlainString()
                        : digits.scaleByPowerOfTen((int) -power).toPlainString()
                                + String.format(Locale.ROOT, "e%+03d", power));
    }

    private static Json value(JsonParser parser, boolean foreign) throws IOException {
        if (foreign && parser.getParsingContext().getNestingDepth() > DEEPEST) {
            throw new IllegalArgumentException("Too deep");
        }
        return switch (parser.currentToken()) {
            case START_ARRAY -> {
                List<Json> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value(parser, foreign));
                }
                yield new Json.Items(items);
            }
            case START_OBJECT -> {
                List<Json.Member> members = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String key = text(parser, foreign);
                    parser.nextToken();
                    members.add(new Json.Member(key, value(parser, foreign)));
                }
                yield new Json.Members(members);
            }
            case VALUE_STRING -> new Json.Text(text(parser, foreign));
            case VALUE_NUMBER_INT -> new Json.Numeral(parser.getText().equals("-0") ? "0" : parser.getText());
            case VALUE_NUMBER_FLOAT -> {
                if (!Character.isDigit(parser.getText().charAt(parser.getTextLength() - 1))) {
                    yield new Json.Text(Double.toString(parser.getDoubleValue()));
                }
                yield foreign ? fractional(new BigDecimal(parser.getText())) : new Json.Numeral(parser.getText());
            }
            case VALUE_TRUE -> Json.Keyword.TRUE;
            case VALUE_FALSE -> Json.Keyword.FALSE;
            default -> Json.Keyword.NULL;
        };
    }

    private static String text(JsonParser parser, boolean foreign) throws IOException {
        String text = parser.getText();
        if (foreign) {
            // An escape can spell half of a surrogate pair, for which this throws.
            int unused = Utf8.encodedLength(text);
        }
        return text;
    }

    private static StringBuilder print(Json value, StringBuilder out) {
        if (value instanceof Json.Items array) {
            out.append('[');
            for (int i = 0; i < array.items().size(); i++) {
                print(array.items().get(i), i == 0 ? out : out.append(','));
            }
            return out.append(']');
        }
        if (value instanceof Json.Members object) {
            out.append('{');
            for (int i = 0; i < object.members().size(); i++) {
                Json.Member member = object.members().get(i);
                print(
                        member.value(),
                        quote(member.key(), i == 0 ? out : out.append(',')).append(':'));
            }
            return out.append('}');
        }
        if (value instanceof Json.Text text) {
            return quote(text.value(), out);
        }
        return out.append(value instanceof Json.Numeral number ? number.text() : Names.fold(value.toString()));
    }

    private static StringBuilder quote(String text, StringBuilder out) {
        JsonStringEncoder.getInstance().quoteAsString(text, out.append('"'));
        return out.append('"');
    }
}
