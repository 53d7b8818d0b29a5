package dev.tarn.query.function;

import com.google.common.base.Strings;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Intervals of several units, as in {@code INTERVAL '2 10:30:00' DAY_SECOND}. The first number's sign holds for all. */
final class CompoundIntervals {
    private static final int FRACTION_DIGITS = 6;

    private CompoundIntervals() {}

    static void define(Entries table) {
        define(
                table,
                "day_second",
                "d h:m:s",
                ChronoUnit.DAYS,
                ChronoUnit.HOURS,
                ChronoUnit.MINUTES,
                ChronoUnit.SECONDS);
        define(table, "day_hour", "d h", ChronoUnit.DAYS, ChronoUnit.HOURS);
        define(table, "minute_second", "m:s", ChronoUnit.MINUTES, ChronoUnit.SECONDS);
        define(table, "second_microsecond", "s.f", ChronoUnit.SECONDS, ChronoUnit.MICROS);
    }

    private static void define(Entries table, String name, String shape, ChronoUnit... units) {
        Pattern form = Pattern.compile(
                shape.replace(".", "\\.").replaceAll("[a-z]", Matcher.quoteReplacement(" *+([+-]?)(\\d{1,12}) *")));
        String move = finest(units) == ChronoUnit.MICROS ? "microseconds" : "seconds";
        for (String direction : List.of("_add", "_sub")) {
            table.add(
                            name + direction + "(d datetime, amount text) d",
                            (direction.equals("_add") ? "Later" : "Earlier") + " by an amount written as `" + shape
                                    + "`.")
                    .bind(call -> call.call(
                            move + direction,
                            call.argument(0),
                            call.with(List.of(call.argument(1)))
                                    .returning(DataType.BIGINT)
                                    .java(row -> amount(row.text(0), form, shape, units))));
        }
    }

    private static ChronoUnit finest(ChronoUnit[] units) {
        return units[units.length - 1] == ChronoUnit.MICROS ? ChronoUnit.MICROS : ChronoUnit.SECONDS;
    }

    /** In seconds or, if the units have them, microseconds. */
    private static long amount(String text, Pattern form, String shape, ChronoUnit[] units) {
        Matcher parts = form.matcher(text);
        if (!parts.matches()) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + text + "' is not an amount for this interval",
                    "Write it as '" + shape + "'.");
        }
        long total = 0;
        long smallest = finest(units).getDuration().toNanos();
        for (int i = 0; i < units.length; i++) {
            String digits = parts.group(2 * i + 2);
            long count = Long.parseLong(
                    units[i] == ChronoUnit.MICROS ? Strings.padEnd(digits, FRACTION_DIGITS, '0') : digits);
            total += count * (units[i].getDuration().toNanos() / smallest);
        }
        return parts.group(1).equals("-") ? -total : total;
    }
}
