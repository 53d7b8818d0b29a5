package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** Rounds moments to periods that are counted from an origin. */
final class DatePeriodFunctions {
    private static final Constant ONE = new Constant(1L, DataType.INT);
    private static final Constant FIRST_DAY = new Constant(LocalDate.of(1, 1, 1), DataType.DATE);
    private static final String PERIOD_FIX = "Give a number from 1 up.";

    private DatePeriodFunctions() {}

    static void define(Entries table) {
        for (DateUnit unit : EnumSet.range(DateUnit.YEAR, DateUnit.SECOND)) {
            String periods = " of a period of so many " + unit.word() + "s, counted from the origin or 0001-01-01.";
            rounding(table, unit, unit.word() + "_floor", 1, "The last start, up to `d`," + periods);
            rounding(table, unit, unit.word() + "_ceil", -1, "The first start, from `d` on," + periods);
        }
        table.add(
                        "months_between(end date, start date, rounded boolean=true) double",
                        "The months between, a day being 1/31; whole between two ends of months. Rounded to 8 digits.")
                .java(DatePeriodFunctions::monthsBetween);
        table.add("next_day(d date, weekday text) date", "The first later date on that weekday: MO, MON or MONDAY.")
                .bind(call -> call.java(row ->
                        Moments.checked(() -> row.moment(0).with(TemporalAdjusters.next(weekday(row, call))), call)));
    }

    private static void rounding(Entries table, DateUnit unit, String name, int sign, String description) {
        // Text is read as a DATETIME, even without a time.
        for (String type : List.of("datetime", "date")) {
            table.add(name + "(d " + type + ", period int=1) moment", type.equals("date") ? "" : description)
                    .bind(call -> round(call, unit, sign, call.argument(1), FIRST_DAY));
            table.add(name + "(d " + type + ", origin moment) moment")
                    .bind(call -> round(call, unit, sign, ONE, call.argument(1)));
            table.add(name + "(d " + type + ", period int, origin moment) moment")
                    .bind(call -> round(call, unit, sign, call.argument(1), call.argument(2)));
        }
    }

    /** Rounding up is rounding down with the sign turned. */
    private static Scalar round(CallSite call, DateUnit unit, int sign, Scalar period, Scalar origin) {
        Scalar moment = call.argument(0);
        DataType type = unit.isWholeDays()
                        && moment.type().equals(DataType.DATE)
                        && origin.type().equals(DataType.DATE)
                ? DataType.DATE
                : DataType.datetime(
                        Math.max(moment.type().scale(), origin.type().scale()));
        Scalar start = call.functions().cast(origin, type);
        CallSite count = call.with(List.of(moment, period, start)).returning(DataType.BIGINT);
        String badPeriod = "The period of " + call.name() + " is below 1";
        Scalar units = count.folded(
                row -> {
                    if (row.integer(1) < 1) {
                        throw new TarnException(ErrorCode.INVALID_ARGUMENT, badPeriod, PERIOD_FIX);
                    }
                    long whole = sign > 0
                            ? unit.floorBetween(row.moment(2), row.moment(0))
                            : unit.floorBetween(row.moment(0), row.moment(2));
                    return sign * (whole - Math.floorMod(whole, row.integer(1)));
                },
                count.render((sql, engine) -> {
                    String whole = sign > 0
                            ? unit.floorBetweenSql(sql.get(2), sql.get(0))
                            : unit.floorBetweenSql(sql.get(0), sql.get(2));
                    String failure =
                            EngineSql.failure(ErrorCode.INVALID_ARGUMENT, EngineSql.text(badPeriod), PERIOD_FIX);
                    return "CASE WHEN %2$s < 1 AND %1$s IS NOT NULL THEN %3$s ELSE %4$d * (%1$s - (%1$s %% %2$s + %2$s) %% %2$s) END"
                            .formatted(whole, sql.get(1), failure, sign);
                }));
        return call.call(unit.word() + "s_add", start, units);
    }

    private static double monthsBetween(Row row) {
        LocalDate end = row.moment(0).toLocalDate();
        LocalDate start = row.moment(1).toLocalDate();
        boolean monthEnds =
                end.getDayOfMonth() == end.lengthOfMonth() && start.getDayOfMonth() == start.lengthOfMonth();
        double months = ChronoUnit.MONTHS.between(start.withDayOfMonth(1), end.withDayOfMonth(1))
                + (monthEnds ? 0 : (end.getDayOfMonth() - start.getDayOfMonth()) / 31.0);
        return (Boolean) row.get(2) ? Math.round(months * 1e8) / 1e8 : months;
    }

    private static DayOfWeek weekday(Row row, CallSite call) {
        String name = row.text(1).toUpperCase(Locale.ROOT);
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> day.name().equals(name)
                        || ((name.length() == 2 || name.length() == 3)
                                && day.name().startsWith(name)))
                .findFirst()
                .orElseThrow(() -> call.invalid(1, "is '" + row.text(1) + "'", "Name a weekday, such as MON."));
    }
}
