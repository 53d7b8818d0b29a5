package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Objects;

final class DateArithmeticFunctions {
    private DateArithmeticFunctions() {}

    static void define(Entries table) {
        for (DateUnit unit : DateUnit.values()) {
            String units = unit.word() + "s";
            String parameters = "(d " + (unit.isWholeDays() ? "moment" : "datetime") + ", n bigint) d";
            String alsoAdd = unit == DateUnit.DAY ? " date_add adddate" : unit == DateUnit.MONTH ? " add_months" : "";
            String alsoSubtract = unit == DateUnit.DAY ? " date_sub subdate" : "";
            table.add(units + "_add" + alsoAdd + parameters, "So many " + units + " later.")
                    .bind(call -> move(call, unit, 1));
            table.add(units + "_sub" + alsoSubtract + parameters, "So many " + units + " earlier.")
                    .bind(call -> move(call, unit, -1));
            table.add(units + "_diff(end datetime, start datetime) bigint", "The whole " + units + " between.")
                    .sql(unit.betweenSql("$start", "$end"));
        }
        CompoundIntervals.define(table);
        table.add("timestampadd(unit text, n bigint, d moment) moment", "So many units later.")
                .bind(call -> call.call(unitsOf(call) + "_add", call.argument(2), call.argument(1)));
        table.add("timestampdiff(unit text, start datetime, end datetime) bigint", "The whole units between.")
                .bind(call -> call.call(unitsOf(call) + "_diff", call.argument(2), call.argument(1)));
        table.add("datediff(end date, start date) int", "The days between two dates, whatever their times.")
                .sql("$end - $start");
        table.add("timediff(end datetime, start datetime) time", "The time between, up to 838:59:59.")
                .bind(call -> call.returning(DataType.time(
                                Math.max(call.type(0).scale(), call.type(1).scale())))
                        .sql(asTime("epoch_us($end) - epoch_us($start)")));
        table.add(
                        "date_trunc(d any, unit any) moment",
                        "The start of the year, quarter, month, week, day, hour, minute or second. The unit may come first.")
                .bind(DateArithmeticFunctions::truncate);
        table.add("last_day(d date) date", "The last day of the month.")
                .sql("last_day($d)", row -> row.moment(0).toLocalDate().with(TemporalAdjusters.lastDayOfMonth()));
        table.add("to_monday(d date) date", "The Monday of the week; in the first days of 1970, 1970-01-01.")
                .sql(
                        "CASE WHEN $d BETWEEN DATE '1970-01-01' AND DATE '1970-01-04' THEN DATE '1970-01-01' ELSE date_trunc('week', $d) END");
        table.add("to_days(d date) int", "The days since the year 0.")
                .sql("$d - DATE '0000-01-01' + CAST($d < DATE '0000-02-29' AS INTEGER)");
        table.add("from_days(n int) date", "The inverse of `to_days`.")
                .bind(call ->
                        call.sql(Moments.checkedSql("(DATE '0000-01-01' + ($n - CAST($n < 60 AS INTEGER)))", call)));
        table.add("makedate(year int, day int) date", "The date of a day of the year, from 1.")
                .bind(call -> call.sql(Moments.checkedSql(
                        "(make_date(CASE WHEN $day < 1 THEN -1 ELSE $year END, 1, 1) + ($day - 1))", call)));
        table.add("time_to_sec(t time) int", "The time in whole seconds.").sql("$t // 1000000");
        table.add("sec_to_time(n int) time", "The seconds as a time.").sql(asTime("CAST($n AS BIGINT) * 1000000"));
        table.add("sec_to_time(n decimal) time")
                .bind(call -> call.call("sec_to_time", call.functions().cast(call.argument(0), DataType.DOUBLE)));
        table.add("sec_to_time(n double) time")
                .bind(call ->
                        call.returning(DataType.time(DataType.MAX_TIME_SCALE)).sql(asTime("($n * 1000000)")));
    }

    private static String unitsOf(CallSite call) {
        return DateUnit.of(call, 0, DateUnit.MICROSECOND).word() + "s";
    }

    static String asTime(String micros) {
        return "CASE WHEN abs(%1$s) > 3020399000000 THEN sign(%1$s) * 3020399000000 ELSE %1$s END".formatted(micros);
    }

    private static Scalar move(CallSite given, DateUnit unit, int sign) {
        CallSite call = unit.compareTo(DateUnit.SECOND) > 0
                ? given.returning(DataType.datetime(DataType.MAX_TIME_SCALE))
                : given;
        return call.folded(
                row -> Moments.checked(() -> unit.add(row.moment(0), sign * row.integer(1)), call),
                call.sql(Moments.checkedSql(unit.addSql("$d", sign < 0 ? "-$n" : "$n"), call)));
    }

    private static Scalar truncate(CallSite given) {
        boolean unitFirst =
                given.known(0) instanceof String text && text.chars().allMatch(Character::isLetter);
        Scalar value = given.argument(unitFirst ? 1 : 0);
        DataType type = value.type().isDate() ? value.type() : Objects.requireNonNull(Domain.DATETIME.typeFor(value));
        CallSite call = given.with(List.of(given.functions().cast(value, type), given.argument(unitFirst ? 0 : 1)))
                .returning(type);
        DateUnit unit = DateUnit.of(call, 1, DateUnit.SECOND);
        return call.folded(
                row -> Moments.checked(() -> unit.truncate(row.moment(0)), call),
                call.sql("date_trunc('" + unit.word() + "', $d)"));
    }
}
