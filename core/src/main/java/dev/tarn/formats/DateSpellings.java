package dev.tarn.formats;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.JavaFunction;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Puts the year first in dates that have it last, where no doubt remains: the month has a name, or some value of the
 * same column in the same file can only be read in one order, and none only in the other.
 */
public final class DateSpellings {
    private static final String CLOCK = "(?:(?:,? |T)(\\d{1,2})(:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?) ?([AaPp][Mm])?)?";
    private static final String NUMBERS = "(\\d{1,2})[./-] ?(\\d{1,2})[./-] ?(\\d{4})";
    private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th|\\.)?";
    private static final String MONTH = "([A-Za-z]{3,9})\\.?";
    private static final String DAY_THEN_NAME = DAY + "[ /-]" + MONTH + ",?[ /-](\\d{4})";
    private static final String NAME_THEN_DAY = MONTH + "[ /-]" + DAY + ",?[ /-](\\d{4})";
    private static final String ABOVE_TWELVE = "(1[3-9]|2\\d|3[01])";

    /** Matches a date in numbers with the year last, in Java and in the engine. */
    public static final String IN_NUMBERS = NUMBERS + CLOCK;

    /** The same, or one with a word for its month. */
    public static final String YEAR_LAST = "(?:" + NUMBERS + "|" + DAY_THEN_NAME + "|" + NAME_THEN_DAY + ")" + CLOCK;

    private static final Pattern NUMBERED = Pattern.compile(IN_NUMBERS);
    private static final Pattern NAME_SECOND = Pattern.compile(DAY_THEN_NAME + CLOCK);
    private static final Pattern NAME_FIRST = Pattern.compile(NAME_THEN_DAY + CLOCK);
    private static final int DAY_FIRST = 1;
    private static final int MONTH_FIRST = 2;
    private static final int SEEN = 4;
    private static final JavaFunction YEAR_FIRST = JavaFunction.perRow(
            "year_first",
            List.of(DataType.STRING, DataType.INT),
            DataType.STRING,
            values -> yearFirst((String) values[0], ((Long) values[1]).intValue()));

    private DateSpellings() {}

    /** Reads the files once. The result is empty if none of these text columns has such a date. */
    public static Optional<FileTable> settle(FileTable files, List<Integer> columns, EngineConnection engine) {
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        String survey = columns.stream().map(DateSpellings::evidenceSql).collect(Collectors.joining(", "));
        List<BinaryOperator<String>> rewrites = new ArrayList<>();
        boolean any = false;
        for (int file = 0; file < files.fileNames().size(); file++) {
            List<@Nullable Object> found = engine.execute("SELECT " + survey + " FROM ("
                            + files.only(List.of(file)).rows().sql() + ")")
                    .get(0);
            Map<String, Integer> orders = new HashMap<>();
            for (int i = 0; i < columns.size(); i++) {
                if (found.get(i) instanceof Number evidence && evidence.intValue() != 0) {
                    orders.put(Names.fold(files.columns().get(columns.get(i)).name()), evidence.intValue() & ~SEEN);
                }
            }
            any |= !orders.isEmpty();
            rewrites.add((name, sql) -> {
                Integer order = orders.get(Names.fold(name));
                return order == null ? sql : engine.call(YEAR_FIRST, List.of(sql, order.toString()));
            });
        }
        return any ? Optional.of(files.rewritten(rewrites)) : Optional.empty();
    }

    private static String evidenceSql(int column) {
        return """
                bit_or(CASE WHEN %1$s LIKE '____-__-__%%' OR NOT regexp_full_match(trim(%1$s), %2$s) THEN 0
                WHEN regexp_matches(%1$s, '^ *%3$s[./-] ?(0?[1-9]|1[0-2])\\D') THEN %4$d
                WHEN regexp_matches(%1$s, '^ *(0?[1-9]|1[0-2])[./-] ?%3$s\\D') THEN %5$d
                WHEN %1$s IS NOT NULL THEN %6$d END)""".formatted(
                RowSource.column(column), EngineSql.text(YEAR_LAST), ABOVE_TWELVE, DAY_FIRST, MONTH_FIRST, SEEN);
    }

    /** Text that is no such date, or whose order is in doubt, stays as it is. */
    private static String yearFirst(String text, int order) {
        Matcher parts = NUMBERED.matcher(text.strip());
        if (parts.matches()) {
            int first = Integer.parseInt(parts.group(1));
            int second = Integer.parseInt(parts.group(2));
            if (order == DAY_FIRST || first == second) {
                return written(parts, second, first, text);
            }
            return order == MONTH_FIRST ? written(parts, first, second, text) : text;
        }
        if (parts.usePattern(NAME_SECOND).matches()) {
            return written(parts, month(parts.group(2)), Integer.parseInt(parts.group(1)), text);
        }
        return parts.usePattern(NAME_FIRST).matches()
                ? written(parts, month(parts.group(1)), Integer.parseInt(parts.group(2)), text)
                : text;
    }

    private static int month(String word) {
        String start = word.toUpperCase(Locale.ROOT);
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(start))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    private static String written(Matcher parts, int month, int day, String otherwise) {
        int year = Integer.parseInt(parts.group(3));
        if (month < 1 || month > 12 || !YearMonth.of(year, month).isValidDay(day)) {
            return otherwise;
        }
        String date = LocalDate.of(year, month, day).toString();
        if (parts.group(4) == null) {
            return date;
        }
        int hour = Integer.parseInt(parts.group(4));
        if (parts.group(6) != null) {
            if (hour > 12) {
                return otherwise;
            }
            hour = hour % 12 + (Names.same(parts.group(6), "pm") ? 12 : 0);
        }
        return date
                + (hour < 10 ? " 0" : " ")
                + hour
                + parts.group(5)
                + (parts.group(5).length() == 3 ? ":00" : "");
    }
}
