package dev.tarn.schema;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the values of properties. Whoever calls a parser adds the property's name and place to its failure. */
final class PropertyParsers {
    private static final String INVALID = "invalid value";
    private static final double LEAST_FALSE_POSITIVE_RATE = 0.0001;
    static final double MOST_FALSE_POSITIVE_RATE = 0.05;

    private PropertyParsers() {}

    static Boolean flag(String text) {
        return choose(text, INVALID, List.of("true", "false")).equals("true");
    }

    static Function<String, Long> integer(long least, long most) {
        return text -> {
            Long number = Longs.tryParse(text.strip());
            if (number == null || number < least || number > most) {
                String range = most == Long.MAX_VALUE ? " up" : " to " + most;
                throw invalid(text, "Give a whole number from " + least + range + ".");
            }
            return number;
        };
    }

    static Function<String, Long> atLeast(long least) {
        return integer(least, Long.MAX_VALUE);
    }

    /** One of the choices, in any letter case; the result is in lower case. */
    static Function<String, String> oneOf(String... choices) {
        return named(INVALID, choices);
    }

    /** As {@link #oneOf}, for a property whose complaint clients know. */
    static Function<String, String> named(String complaint, String... choices) {
        return text -> choose(text, complaint, List.of(choices));
    }

    static Function<String, String> matching(String pattern, String fix) {
        return text -> {
            if (!text.matches(pattern)) {
                throw invalid(text, fix);
            }
            return text;
        };
    }

    static List<String> names(String text) {
        return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(text);
    }

    static Compression compression(String text) {
        List<String> choices = Stream.concat(
                        Arrays.stream(Compression.values()).map(codec -> Names.fold(codec.name())),
                        Stream.of("default_compression"))
                .toList();
        String choice = choose(text, "unknown compression type", choices);
        return choice.startsWith("default")
                ? TableProperty.COMPRESSION.defaultValue()
                : Compression.valueOf(choice.toUpperCase(Locale.ROOT));
    }

    static Double falsePositiveRate(String text) {
        Double rate = Doubles.tryParse(text.strip());
        if (rate == null || !(rate >= LEAST_FALSE_POSITIVE_RATE && rate <= MOST_FALSE_POSITIVE_RATE)) {
            throw invalid(text, "Give a rate from 0.0001 to 0.05.");
        }
        return rate;
    }

    static TarnException invalid(String text, String fix) {
        return failure(INVALID, text, fix);
    }

    private static String choose(String text, String complaint, List<String> choices) {
        String choice = Names.fold(text.strip());
        if (!choices.contains(choice)) {
            throw failure(complaint, text, "Give one of: " + String.join(", ", choices) + ".");
        }
        return choice;
    }

    private static TarnException failure(String complaint, String text, String fix) {
        return new TarnException(ErrorCode.INVALID_PROPERTY, complaint + " '" + text + "'", fix);
    }
}
