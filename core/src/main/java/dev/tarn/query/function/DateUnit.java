package dev.tarn.query.function;

import dev.tarn.types.Names;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;

/** A unit of date arithmetic: a number of months, or else of microseconds. */
public enum DateUnit {
    YEAR(12, 0),
    QUARTER(3, 0),
    MONTH(1, 0),
    WEEK(0, 604_800_000_000L),
    DAY(0, 86_400_000_000L),
    HOUR(0, 3_600_000_000L),
    MINUTE(0, 60_000_000),
    SECOND(0, 1_000_000),
    MILLISECOND(0, 1000),
    MICROSECOND(0, 1);

    private static final long LONGEST_MONTH = 31 * 86_400_000_000L;
    private static final long LONGEST_SPAN = 20_000 * 12 * LONGEST_MONTH;

    private final int months;
    private final long micros;

    DateUnit(int months, long micros) {
        this.months = months;
        this.micros = micros;
    }

    /** The unit that a constant argument names, which may be no finer than the one given. */
    static DateUnit of(CallSite call, int index, DateUnit finest) {
        String name = Names.fold(call.requireKnown(index).toString());
        List<String> words = Arrays.stream(values())
                .filter(unit -> unit.compareTo(finest) <= 0)
                .map(DateUnit::word)
                .toList();
        if (!words.contains(name)) {
            throw call.invalid(index, "is '" + name + "'", "Give one of " + String.join(", ", words) + ".");
        }
        return values()[words.indexOf(name)];
    }

    public String word() {
        return Names.fold(name());
    }

    boolean isWholeDays() {
        return compareTo(DAY) <= 0;
    }

    LocalDateTime add(LocalDateTime moment, long count) {
        return months > 0
                ? moment.plusMonths(Math.multiplyExact(count, months))
                : moment.plus(Math.multiplyExact(count, micros), ChronoUnit.MICROS);
    }

    /** The count is a BIGINT. */
    String addSql(String moment, String count) {
        return months > 0
                ? "(" + moment + " + to_months(CAST(" + count + " * " + months + " AS INTEGER)))"
                : "(" + moment + " + to_microseconds(" + count + " * " + micros + "))";
    }

    /** The whole units from one moment to another. A month is whole once its day and time of day come round again. */
    String betweenSql(String start, String end) {
        return "(" + positionSql(end) + " - " + positionSql(start) + ") // " + length();
    }

    /** As {@link #betweenSql}, but rounded down where that rounds towards zero. */
    String floorBetweenSql(String start, String end) {
        long bias = LONGEST_SPAN / length();
        return "((%s - %s + %d) // %d - %d)"
                .formatted(positionSql(end), positionSql(start), bias * length(), length(), bias);
    }

    long floorBetween(LocalDateTime start, LocalDateTime end) {
        return Math.floorDiv(position(end) - position(start), length());
    }

    /** Microseconds on a line where every unit is equally long: for months, as if each had 31 days. */
    private String positionSql(String moment) {
        return months == 0
                ? "epoch_us(" + moment + ")"
                : "((year(%1$s) * 12 + month(%1$s)) * %2$s + epoch_us(%1$s) - epoch_us(date_trunc('month', %1$s)))"
                        .formatted(moment, LONGEST_MONTH);
    }

    private long position(LocalDateTime moment) {
        long days = months == 0
                ? moment.toLocalDate().toEpochDay()
                : (moment.getYear() * 12L + moment.getMonthValue()) * 31 + moment.getDayOfMonth();
        return days * DAY.micros + moment.toLocalTime().toNanoOfDay() / 1000;
    }

    /** 0 for a unit of a fixed length. */
    public int months() {
        return months;
    }

    /** In microseconds, as if each month had 31 days. */
    public long length() {
        return months == 0 ? micros : months * LONGEST_MONTH;
    }

    LocalDateTime truncate(LocalDateTime moment) {
        LocalDateTime day = moment.truncatedTo(ChronoUnit.DAYS);
        if (months > 0) {
            return day.withDayOfMonth(1).minusMonths((moment.getMonthValue() - 1L) % months);
        }
        return this == WEEK ? day.with(DayOfWeek.MONDAY) : add(day, ChronoUnit.MICROS.between(day, moment) / micros);
    }
}
