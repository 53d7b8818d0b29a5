package dev.tarn.query.function;

import dev.tarn.types.DataType;

final class DatePartFunctions {
    /** Doris's year 0 has no 29 February, so the days before that fall one weekday later. */
    private static final String WEEKDAY = "CAST($d AS DATE) + CAST($d < DATE '0000-02-29' AS INTEGER)";

    private DatePartFunctions() {}

    static void define(Entries table) {
        table.add("date to_date datev2 to_datev2(d date) date", "The date without its time.")
                .bind(call -> call.argument(0));
        table.add("timestamp(d datetime) d", "The value as a DATETIME.").bind(call -> call.argument(0));
        table.add("timestamp(d datetime, t time) d")
                .bind(call -> call.call("add_time", call.argument(0), call.argument(1)));
        table.add("time(d datetime) time", "The time of day.")
                .bind(call -> call.functions()
                        .cast(call.argument(0), DataType.time(call.type(0).scale())));
        table.add("time(t time) t").bind(call -> call.argument(0));
        table.add("year(d moment) smallint", "The year.")
                .sql("year($d)", row -> (long) row.moment(0).getYear());
        table.add("century(d moment) smallint", "The century; the 21st runs from 2001 to 2100.")
                .sql("(year($d) - 1) // 100 + 1");
        table.add("quarter(d moment) tinyint", "The quarter, 1 to 4.").builtIn();
        table.add("month(d moment) tinyint", "The month, 1 to 12.")
                .sql("month($d)", row -> (long) row.moment(0).getMonthValue());
        table.add("day dayofmonth(d moment) tinyint", "The day of the month.").builtIn();
        table.add("dayofyear doy(d moment) smallint", "The day of the year, from 1.")
                .sql("dayofyear($d) - CAST($d >= DATE '0000-03-01' AND $d < DATE '0001-01-01' AS INTEGER)");
        table.add("dayofweek dow(d moment) tinyint", "1 for Sunday to 7 for Saturday.")
                .sql("dayofweek(" + WEEKDAY + ") + 1");
        table.add("weekday(d moment) tinyint", "0 for Monday to 6 for Sunday.").sql("isodow(" + WEEKDAY + ") - 1");
        table.add("dayname(d moment) text", "The day's English name.").sql("dayname(" + WEEKDAY + ")");
        table.add("monthname(d moment) text", "The month's English name.").builtIn();
        table.add("weekofyear(d moment) tinyint", "The ISO week, 1 to 53; 0 in the year 0.")
                .sql("weekofyear($d) * CAST($d >= DATE '0001-01-01' AS INTEGER)");
        table.add("year_of_week yow(d moment) smallint", "The year of the ISO week.")
                .builtIn("isoyear");
        table.add("week(d moment, mode int=0) tinyint", "The week in one of MySQL's modes, 0 to 7.")
                .sqlWhere("$mode = 0 AND $d >= DATE '0001-01-01'", "CAST(strftime($d, '%U') AS INTEGER)", row ->
                        (long) Weeks.week(row.moment(0), row.integer(1)));
        table.add("yearweek(d moment, mode int=0) int", "The year and the week, as in 202509.")
                .java(row -> Weeks.year(row.moment(0), row.integer(1)) * 100L
                        + Weeks.week(row.moment(0), row.integer(1) | Weeks.FROM_ONE));
        clock(table);
    }

    private static void clock(Entries table) {
        table.add("hour(d datetime) tinyint", "The hour.").builtIn();
        table.add("hour(t time) int").sql("abs($t) // 3600000000");
        table.add("minute(d datetime) tinyint", "The minute.").builtIn();
        table.add("minute(t time) tinyint").sql("abs($t) // 60000000 % 60");
        table.add("second(d datetime) tinyint", "The second.").builtIn();
        table.add("second(t time) tinyint").sql("abs($t) // 1000000 % 60");
        table.add("microsecond(d datetime) int", "The fraction of the second, in microseconds.")
                .sql("microsecond($d) % 1000000");
        table.add("microsecond(t time) int").sql("abs($t) % 1000000");
    }
}
