package dev.tarn.query.function;

import com.google.common.base.Strings;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions that make, add and print values of TIME, which run from -838:59:59 to 838:59:59. */
final class TimeFunctions {
    private static final Pattern SPECIFIER = Pattern.compile("%(.)", Pattern.DOTALL);
    private static final List<String> STYLES = List.of("USA", "JIS", "ISO", "EUR", "INTERNAL");
    private static final Map<String, List<String>> FORMATS = Map.of(
            "DATE", List.of("%m.%d.%Y", "%Y-%m-%d", "%Y-%m-%d", "%d.%m.%Y", "%Y%m%d"),
            "DATETIME",
                    List.of(
                            "%Y-%m-%d %H.%i.%s",
                            "%Y-%m-%d %H:%i:%s", "%Y-%m-%d %H:%i:%s", "%Y-%m-%d %H.%i.%s", "%Y%m%d%H%i%s"),
            "TIME", List.of("%h:%i:%s %p", "%H:%i:%s", "%H:%i:%s", "%H.%i.%s", "%H%i%s"));

    private TimeFunctions() {}

    static void define(Entries table) {
        for (String name : List.of("add_time", "sub_time")) {
            String sign = name.equals("add_time") ? "+" : "-";
            table.add(name + "(d datetime, t time) d", sign.equals("+") ? "So much later." : "So much earlier.")
                    .bind(call -> call.returning(DataType.datetime(finerScale(call)))
                            .sql(Moments.checkedSql("($d " + sign + " to_microseconds($t))", call)));
            table.add(name + "(d time, t time) d")
                    .bind(call -> call.returning(DataType.time(finerScale(call)))
                            .sql(DateArithmeticFunctions.asTime("($d " + sign + " $t)")));
        }
        table.add(
                        "maketime(hour bigint, minute bigint, second bigint) time?",
                        "The time; NULL for a minute or a second outside 0 to 59.")
                .bind(TimeFunctions::made);
        for (String type : List.of("decimal", "double")) {
            table.add("maketime(hour bigint, minute bigint, second " + type + ") time?")
                    .bind(call ->
                            made(call.casting(2, DataType.DOUBLE).returning(DataType.time(DataType.MAX_TIME_SCALE))));
        }
        table.add(
                        "time_format(t time, format text) text?",
                        "As `date_format`. Hours may pass 23, and numbers of the date are 0; its names give NULL.")
                .java(row -> printed(row.time(0), row.text(1)));
        table.add("time_format(d datetime, format text) text?")
                .bind(call -> call.call("time_format", call.call("time", call.argument(0)), call.argument(1)));
        table.add(
                        "get_format(kind text, style text) text?",
                        "MySQL's format for DATE, DATETIME or TIME in the style USA, JIS, ISO, EUR or INTERNAL.")
                .checked(TimeFunctions::format);
    }

    private static int finerScale(CallSite call) {
        return Math.max(call.type(0).scale(), call.type(1).scale());
    }

    private static Scalar made(CallSite call) {
        String micros =
                "(CASE WHEN $hour < 0 THEN -1 ELSE 1 END * (abs(CAST($hour AS HUGEINT)) * 3600000000 + $minute * 60000000 + CAST(round($second * 1000000) AS BIGINT)))";
        return call.sql("CASE WHEN $minute BETWEEN 0 AND 59 AND $second >= 0 AND $second < 60 THEN "
                + DateArithmeticFunctions.asTime(micros) + " END");
    }

    private static @Nullable String printed(Duration time, String format) {
        if (format.isEmpty()
                || SPECIFIER.matcher(format).results().anyMatch(letter -> "abDjMUuVvWwXx".contains(letter.group(1)))) {
            return null;
        }
        Duration length = time.abs();
        LocalDateTime clock = LocalDate.EPOCH.atStartOfDay().plus(length);
        String hours = Strings.padStart(Long.toString(length.toHours()), 2, '0');
        return (time.isNegative() ? "-" : "")
                + SPECIFIER
                        .matcher(format)
                        .replaceAll(letter -> Matcher.quoteReplacement(
                                switch (letter.group(1)) {
                                    case "Y" -> "0000";
                                    case "y", "m", "d" -> "00";
                                    case "c", "e" -> "0";
                                    case "H" -> hours;
                                    case "k" -> Long.toString(length.toHours());
                                    case "T" -> hours + DateFormat.print(clock, ":%i:%s");
                                    default -> DateFormat.print(clock, letter.group());
                                }));
    }

    private static @Nullable String format(Row row, CallSite call) {
        List<String> formats = FORMATS.get(row.text(0).toUpperCase(Locale.ROOT));
        if (formats == null) {
            throw call.invalid(0, "is '" + row.text(0) + "'", "Give DATE, DATETIME or TIME.");
        }
        int style = STYLES.indexOf(row.text(1).toUpperCase(Locale.ROOT));
        return style < 0 ? null : formats.get(style);
    }
}
