package dev.tarn.query.function;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.tarn.types.DataType;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints dates in MySQL's formats. */
final class DateFormat {
    private static final Pattern SPECIFIER = Pattern.compile("%(.?)", Pattern.DOTALL);
    private static final String NOT_IN_ENGINE = "DuVX";

    private DateFormat() {}

    /** Doris also takes three formats in Java's notation. */
    static String expand(String format) {
        return switch (format) {
            case "yyyyMMdd" -> "%Y%m%d";
            case "yyyy-MM-dd" -> "%Y-%m-%d";
            case "yyyy-MM-dd HH:mm:ss" -> "%Y-%m-%d %H:%i:%s";
            default -> format;
        };
    }

    /** The type that holds what the format spells. */
    static DataType typeOf(String format) {
        String letters = letters(format);
        if (letters.contains("f")) {
            return DataType.datetime(DataType.MAX_TIME_SCALE);
        }
        return CharMatcher.anyOf("HhIiklrSsTp").matchesAnyOf(letters) ? DataType.DATETIME : DataType.DATE;
    }

    /** The same format for the engine's strftime, or null if it has none. */
    static @Nullable String forEngine(String format) {
        if (format.isEmpty() || CharMatcher.anyOf(NOT_IN_ENGINE).matchesAnyOf(letters(format))) {
            return null;
        }
        return replace(format, letter -> switch (letter) {
            case "a", "b", "d", "f", "H", "I", "j", "m", "p", "S", "U", "w", "Y", "y", "%" -> "%" + letter;
            case "c" -> "%-m";
            case "e" -> "%-d";
            case "h" -> "%I";
            case "i" -> "%M";
            case "k" -> "%-H";
            case "l" -> "%-I";
            case "M" -> "%B";
            case "r" -> "%I:%M:%S %p";
            case "s" -> "%S";
            case "T" -> "%H:%M:%S";
            case "v" -> "%V";
            case "W" -> "%A";
            case "x" -> "%G";
            case "" -> "%%";
            default -> letter;
        });
    }

    static String print(LocalDateTime moment, String format) {
        return replace(format, letter -> switch (letter) {
            case "a" -> name(moment.getDayOfWeek()).substring(0, 3);
            case "b" -> name(moment.getMonth()).substring(0, 3);
            case "c" -> digits(moment.getMonthValue(), 1);
            case "D" -> ordinal(moment.getDayOfMonth());
            case "d" -> digits(moment.getDayOfMonth(), 2);
            case "e" -> digits(moment.getDayOfMonth(), 1);
            case "f" -> digits(moment.get(ChronoField.MICRO_OF_SECOND), 6);
            case "H" -> digits(moment.getHour(), 2);
            case "h", "I" -> digits(moment.get(ChronoField.CLOCK_HOUR_OF_AMPM), 2);
            case "i" -> digits(moment.getMinute(), 2);
            case "j" -> digits(moment.getDayOfYear(), 3);
            case "k" -> digits(moment.getHour(), 1);
            case "l" -> digits(moment.get(ChronoField.CLOCK_HOUR_OF_AMPM), 1);
            case "M" -> name(moment.getMonth());
            case "m" -> digits(moment.getMonthValue(), 2);
            case "p" -> moment.getHour() < 12 ? "AM" : "PM";
            case "r" -> print(moment, "%h:%i:%s %p");
            case "S", "s" -> digits(moment.getSecond(), 2);
            case "T" -> print(moment, "%H:%i:%s");
            case "U", "u", "V", "v" -> digits(Weeks.week(moment, weekMode(letter.charAt(0))), 2);
            case "W" -> name(moment.getDayOfWeek());
            case "w" -> digits(moment.getDayOfWeek().getValue() % 7, 1);
            case "X", "x" -> digits(Weeks.year(moment, letter.equals("X") ? 2 : 3), 4);
            case "Y" -> digits(moment.getYear(), 4);
            case "y" -> digits(moment.getYear() % 100, 2);
            case "" -> "%";
            default -> letter;
        });
    }

    static int weekMode(char letter) {
        return "UuVv".indexOf(letter);
    }

    private static String letters(String format) {
        return SPECIFIER
                .matcher(expand(format))
                .results()
                .map(specifier -> specifier.group(1))
                .collect(Collectors.joining());
    }

    private static String replace(String format, UnaryOperator<String> byLetter) {
        return SPECIFIER
                .matcher(expand(format))
                .replaceAll(specifier -> Matcher.quoteReplacement(byLetter.apply(specifier.group(1))));
    }

    private static String name(Enum<?> monthOrDay) {
        return Texts.capitalized(monthOrDay.name());
    }

    private static String digits(int number, int width) {
        return Strings.padStart(Integer.toString(number), width, '0');
    }

    private static String ordinal(int day) {
        return day
                + (day / 10 == 1 || day % 10 > 3
                        ? "th"
                        : List.of("th", "st", "nd", "rd").get(day % 10));
    }
}
