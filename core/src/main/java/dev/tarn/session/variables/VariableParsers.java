package dev.tarn.session.variables;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.DateText;
import dev.tarn.types.Spelling;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** Reads the values of system variables. A refusal's message is the fix. */
final class VariableParsers {
    private static final List<String> SQL_MODES = List.of(
            "ALLOW_INVALID_DATES",
            "ANSI",
            "ANSI_QUOTES",
            "ERROR_FOR_DIVISION_BY_ZERO",
            "HIGH_NOT_PRECEDENCE",
            "IGNORE_SPACE",
            "NO_AUTO_CREATE_USER",
            "NO_AUTO_VALUE_ON_ZERO",
            "NO_BACKSLASH_ESCAPES",
            "NO_DIR_IN_CREATE",
            "NO_ENGINE_SUBSTITUTION",
            "NO_UNSIGNED_SUBTRACTION",
            "NO_ZERO_DATE",
            "NO_ZERO_IN_DATE",
            "ONLY_FULL_GROUP_BY",
            "PAD_CHAR_TO_FULL_LENGTH",
            "PIPES_AS_CONCAT",
            "REAL_AS_FLOAT",
            "STRICT_ALL_TABLES",
            "STRICT_TRANS_TABLES",
            "TIME_TRUNCATE_FRACTIONAL",
            "TRADITIONAL");

    private VariableParsers() {}

    static boolean flag(String text) {
        if (Conversions.cast(text, DataType.STRING, DataType.BOOLEAN, ZoneOffset.UTC) instanceof Boolean flag) {
            return flag;
        }
        throw new IllegalArgumentException("Give true or false.");
    }

    /** One of the words, in any letter case. */
    static Function<String, String> oneOf(String... words) {
        return text -> Arrays.stream(words)
                .filter(text.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Give " + String.join(" or ", words) + "."));
    }

    static Function<String, Long> between(long least, long most) {
        return text -> {
            Long number = Longs.tryParse(text.strip());
            if (number == null || number < least || number > most) {
                throw new IllegalArgumentException("Give a whole number from " + least + " to " + most + ".");
            }
            return number;
        };
    }

    static double ratio(String text) {
        Double ratio = Doubles.tryParse(text);
        if (ratio == null || !(ratio >= 0 && ratio <= 1)) {
            throw new IllegalArgumentException("Give a number from 0 to 1.");
        }
        return ratio;
    }

    static String zone(String text) {
        try {
            DateText.zone(text);
            return text;
        } catch (DateTimeException unknown) {
            String fix =
                    Spelling.suggest(text, ZoneId.getAvailableZoneIds(), "Give a name like Europe/Oslo, or +08:00.");
            throw new IllegalArgumentException(fix, unknown);
        }
    }

    static String sqlMode(String text) {
        Set<String> words = new LinkedHashSet<>(
                Splitter.on(',').trimResults().omitEmptyStrings().splitToList(text.toUpperCase(Locale.ROOT)));
        for (String word : words) {
            if (!SQL_MODES.contains(word)) {
                throw new IllegalArgumentException(Spelling.suggest(word, SQL_MODES, word + " is not a mode."));
            }
        }
        return String.join(",", words);
    }
}
