package dev.tarn.spark.scalar;

import dev.tarn.query.function.DateUnit;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Dates and times. The session's zone is UTC, so a moment becomes Spark's TIMESTAMP without being moved. */
final class DateTemplates {
    /** Doris's year 0 has no 29 February, so the days before that fall one weekday later. */
    private static final String WEEKDAY = "date_add(CAST($0 AS DATE), CAST($0 < DATE '0000-02-29' AS INT))";

    private DateTemplates() {}

    static void define(Templates table) {
        parts(table);
        clock(table);
        for (DateUnit unit : DateUnit.values()) {
            table.add(unit.word() + "s_add", call -> checked(call, moved(unit, "$1")));
            table.add(unit.word() + "s_sub", call -> checked(call, moved(unit, "-$1")));
            table.add(
                    unit.word() + "s_diff",
                    "(%s - %s) div %sL".formatted(position(unit, "$0"), position(unit, "$1"), unit.length()));
        }
        table.builtIn("datediff last_day");
        table.add(
                "date_trunc",
                call -> call.sql("date_trunc('%s', CAST($0 AS TIMESTAMP_LTZ))"
                        .formatted(
                                DateUnit.valueOf(String.valueOf(call.known(1)).toUpperCase(Locale.ROOT)))));
        table.add(
                "to_monday",
                "CASE WHEN $0 BETWEEN DATE '1970-01-01' AND DATE '1970-01-04' THEN DATE '1970-01-01' ELSE trunc($0, 'WEEK') END");
        table.add("to_days", "datediff($0, DATE '0000-01-01') + CAST($0 < DATE '0000-02-29' AS INT)");
        table.add("from_days", call -> checked(call, "date_add(DATE '0000-01-01', $0 - CAST($0 < 60 AS INT))"));
        table.add("makedate", call -> checked(call, "date_add(make_date(IF($1 < 1, -1, $0), 1, 1), $1 - 1)"));
        table.add("to_iso8601", "replace($0, ' ', 'T')");
    }

    private static void parts(Templates table) {
        table.builtIn("year quarter month day");
        table.add("century", "(year($0) - 1) div 100 + 1");
        table.add("dayofyear", "dayofyear($0) - CAST($0 >= DATE '0000-03-01' AND $0 < DATE '0001-01-01' AS INT)");
        table.add("dayofweek weekday", call -> call.sql(call.name() + "(" + WEEKDAY + ")"));
        table.add("dayname", named(DayOfWeek.values(), "weekday(" + WEEKDAY + ") + 1"));
        table.add("monthname", named(Month.values(), "month($0)"));
        table.add("weekofyear", "weekofyear($0) * CAST($0 >= DATE '0001-01-01' AS INT)");
        table.add("year_of_week", "extract(YEAROFWEEK FROM $0)");
    }

    private static void clock(Templates table) {
        part(table, "hour", "hour($0)", "abs($0) div 3600000000");
        part(table, "minute", "minute($0)", "abs($0) div 60000000 % 60");
        part(table, "second", "second($0)", "abs($0) div 1000000 % 60");
        part(table, "microsecond", "pmod(" + micros("$0") + ", 1000000)", "abs($0) % 1000000");
        table.add("timediff", asTime(micros("$0") + " - " + micros("$1")));
        table.add("time_to_sec", "$0 div 1000000");
        table.add("sec_to_time", call -> call.sql(asTime("rint($0 * 1000000D)")));
        table.add("add_time sub_time", call -> {
            String amount = call.name().equals("add_time") ? "$1" : "-$1";
            return call.type(0).is(DataType.Kind.TIME)
                    ? call.sql(asTime("$0 + " + amount))
                    : checked(call, moved(DateUnit.MICROSECOND, amount));
        });
        table.add(
                "maketime",
                "CASE WHEN $1 >= 0 AND $1 < 60 AND $2 >= 0 AND $2 < 60 THEN "
                        + asTime(
                                "IF($0 < 0, -1, 1) * (abs(double($0)) * 3600000000 + $1 * 60000000 + floor($2 * 1000000 + 0.5D))")
                        + " END");
    }

    static String micros(String moment) {
        return "unix_micros(CAST(" + moment + " AS TIMESTAMP_LTZ))";
    }

    private static void part(Templates table, String name, String ofMoment, String ofTime) {
        table.add(name, call -> call.sql(call.type(0).is(DataType.Kind.TIME) ? ofTime : ofMoment));
    }

    private static String named(Enum<?>[] values, String place) {
        return Arrays.stream(values)
                .map(value ->
                        "'" + value.name().charAt(0) + Names.fold(value.name().substring(1)) + "'")
                .collect(Collectors.joining(", ", "elt(" + place + ", ", ")"));
    }

    private static String moved(DateUnit unit, String count) {
        return unit.months() > 0
                ? "(CAST($0 AS TIMESTAMP_NTZ) + make_ym_interval(0, CAST(%s * %s AS INT)))"
                        .formatted(count, unit.months())
                : "CAST(timestamp_micros(%s + %s * %sL) AS TIMESTAMP_NTZ)"
                        .formatted(micros("$0"), count, unit.length());
    }

    /** Microseconds on a line where every unit is equally long. */
    private static String position(DateUnit unit, String moment) {
        return unit.months() == 0
                ? micros(moment)
                : "(((year(%1$s) * 12L + month(%1$s)) * 31 + day(%1$s)) * %3$sL + pmod(%2$s, %3$sL))"
                        .formatted(moment, micros(moment), DateUnit.DAY.length());
    }

    private static String checked(SparkCall call, String moment) {
        String failure = Literals.failure(
                ErrorCode.OUT_OF_RANGE,
                "The result of " + call.name() + " is out of range",
                "Dates run from 0000-01-01 to 9999-12-31.");
        return call.sql(
                "CASE WHEN year(%1$s) NOT BETWEEN 0 AND 9999 THEN %2$s ELSE %1$s END".formatted(moment, failure));
    }

    private static String asTime(String micros) {
        return "CASE WHEN abs(%1$s) > 3020399000000 THEN IF(%1$s < 0, -1, 1) * 3020399000000 ELSE %1$s END"
                .formatted(micros);
    }
}
