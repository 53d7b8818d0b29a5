package dev.tarn.query.function;

import com.google.common.math.LongMath;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.schema.PartitionNames;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Names;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Dates written in ISO 8601, as counts of seconds or months, or as the names of partitions. */
final class CalendarFunctions {
    private static final Pattern CALENDAR_DATE =
            Pattern.compile("(\\d{4})(?:-(\\d\\d)(?:-(\\d\\d))?|(\\d\\d)(\\d\\d))?");
    private static final Pattern ORDINAL_DATE = Pattern.compile("(\\d{4})-?(\\d{3})");
    private static final Pattern WEEK_DATE = Pattern.compile("(\\d{4})(-?)W(\\d\\d)(?:\\2([1-7]))?");
    private static final int ISO_WEEKS = 3;

    private CalendarFunctions() {}

    static void define(Entries table) {
        table.add(
                        "to_iso8601(d any) text",
                        "As `2025-03-01` or `2025-03-01T08:30:00.000000`; a TIMESTAMPTZ has its offset too.")
                .bind(CalendarFunctions::isoText);
        table.add(
                        "from_iso8601_date(s text) date?",
                        "A date such as `2025-03-01`, `2025-060` or `2025-W09-6`, with or without dashes; or NULL.")
                .java(row -> isoDate(row.text(0)));
        table.add("to_seconds(d datetime) bigint", "The seconds since the year 0.")
                .bind(call -> call.call(
                        "+",
                        call.call("*", call.call("to_days", call.argument(0)), new Constant(86_400L, DataType.BIGINT)),
                        call.call("time_to_sec", call.call("time", call.argument(0)))));
        table.add(
                        "period_add(period bigint, months bigint) bigint",
                        "The month, written as YYYYMM or YYMM, so many months later.")
                .checked((row, call) -> {
                    long month = LongMath.saturatedAdd(month(row, 0, call), row.integer(1));
                    if (month < 0 || month > Long.MAX_VALUE / 100) {
                        throw call.invalid(1, "is " + row.integer(1), "The result must be a month after the year 0.");
                    }
                    return fullYear(month / 12) * 100 + month % 12 + 1;
                });
        table.add("period_diff(end bigint, start bigint) bigint", "The months between two such periods.")
                .checked((row, call) -> month(row, 0, call) - month(row, 1, call));
        table.add(
                        "auto_partition_name(kind text, values text...) text!",
                        "The name of an AUTO table's partition: for `'list'` and its values, or for `'range'`, a unit and a date.")
                .bind(CalendarFunctions::partitionName);
        for (String part : List.of("hour", "minute", "second")) {
            table.add(part + "_from_unixtime(seconds bigint) tinyint", "`" + part + "(from_unixtime(seconds))`.")
                    .bind(call -> call.call(part, call.call("from_second", call.argument(0))));
        }
        table.add("microsecond_from_unixtime(seconds number) int", "`microsecond(from_unixtime(seconds))`.")
                .bind(call -> call.call(
                        "microsecond",
                        call.call("from_unixtime", call.functions().cast(call.argument(0), DataType.decimal(18, 6)))));
    }

    private static Scalar isoText(CallSite call) {
        DataType type = call.type(0).is(Kind.TIMESTAMPTZ)
                ? DataType.timestamptz(DataType.MAX_TIME_SCALE)
                : DataType.DATE.equals(Domain.MOMENT.typeFor(call.argument(0)))
                        ? DataType.DATE
                        : DataType.datetime(DataType.MAX_TIME_SCALE);
        return call.casting(0, type).casting(0, DataType.STRING).sql("replace($d, ' ', 'T')");
    }

    private static Scalar partitionName(CallSite call) {
        String kind = Names.fold((String) call.requireKnown(0));
        if (kind.equals("list")) {
            return call.javaWithNulls(CalendarFunctions::listName);
        }
        if (!kind.equals("range") || call.arguments().size() != 3) {
            throw call.invalid(0, "is '" + kind + "'", "Give 'list' and values, or 'range', a unit and a date.");
        }
        DateUnit unit = DateUnit.of(call, 1, DateUnit.SECOND);
        if (unit == DateUnit.QUARTER || unit == DateUnit.WEEK) {
            throw call.invalid(1, "is '" + unit.word() + "'", "Give year, month, day, hour, minute or second.");
        }
        Scalar start =
                call.call("date_trunc", call.functions().cast(call.argument(2), DataType.DATETIME), call.argument(1));
        return call.with(List.of(start)).javaWithNulls(row -> {
            if (row.isNull(0)) {
                throw call.invalid(1, "holds no date", "Write it like 2025-03-01 or 2025-03-01 08:30:00.");
            }
            return PartitionNames.ofRange(row.moment(0));
        });
    }

    private static String listName(Row row) {
        return PartitionNames.ofList(IntStream.range(1, row.size())
                .<@Nullable String>mapToObj(i -> (String) row.orNull(i))
                .toList());
    }

    private static @Nullable LocalDate isoDate(String text) {
        Matcher calendar = CALENDAR_DATE.matcher(text);
        Matcher ordinal = ORDINAL_DATE.matcher(text);
        Matcher week = WEEK_DATE.matcher(text);
        try {
            if (calendar.matches()) {
                int month = calendar.group(4) == null ? 2 : 4;
                return LocalDate.of(number(calendar, 1), number(calendar, month), number(calendar, month + 1));
            }
            if (week.matches() && number(week, 3) >= 1 && number(week, 3) <= 53) {
                LocalDate date = Weeks.day(number(week, 1), number(week, 3), DayOfWeek.of(number(week, 4)), ISO_WEEKS);
                return date.getYear() > 9999 ? null : date;
            }
            if (ordinal.matches() && number(ordinal, 2) == 0 && number(ordinal, 1) > 0) {
                // Doris counts it back into the year before.
                return LocalDate.of(number(ordinal, 1) - 1, 12, 31);
            }
            return ordinal.matches() ? LocalDate.ofYearDay(number(ordinal, 1), number(ordinal, 2)) : null;
        } catch (DateTimeException noSuchDate) {
            return null;
        }
    }

    /** A part that is left out is the first. */
    private static int number(Matcher date, int group) {
        return date.group(group) == null ? 1 : Integer.parseInt(date.group(group));
    }

    /** The months since the year 0. */
    private static long month(Row row, int index, CallSite call) {
        long period = row.integer(index);
        if (period % 100 < 1 || period % 100 > 12) {
            throw call.invalid(index, "is " + period, "Write a year and a month, as in 202503.");
        }
        return fullYear(period / 100) * 12 + period % 100 - 1;
    }

    private static long fullYear(long year) {
        return year >= 100 ? year : year + (year < 70 ? 2000 : 1900);
    }
}
