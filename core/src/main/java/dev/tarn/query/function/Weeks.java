package dev.tarn.query.function;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.WeekFields;

/** MySQL's eight ways to number weeks. As in Doris, all of the year 0 is week 0. */
final class Weeks {
    /** The bit of a mode that counts the days before week 1 with the year before, rather than as week 0. */
    static final int FROM_ONE = 2;

    private Weeks() {}

    static int week(LocalDateTime moment, long mode) {
        return moment.getYear() == 0
                ? 0
                : moment.get(
                        (mode & FROM_ONE) == 0
                                ? fields(mode).weekOfYear()
                                : fields(mode).weekOfWeekBasedYear());
    }

    static int year(LocalDateTime moment, long mode) {
        return moment.getYear() == 0 ? 0 : moment.get(fields(mode).weekBasedYear());
    }

    /** The day of a week that is numbered in the mode. */
    static LocalDate day(int year, int week, DayOfWeek day, long mode) {
        WeekFields fields = fields(mode);
        LocalDate inFirstWeek = LocalDate.of(year, 1, fields.getMinimalDaysInFirstWeek());
        return inFirstWeek.with(fields.dayOfWeek(), 1).plusWeeks(week - 1L).with(TemporalAdjusters.nextOrSame(day));
    }

    private static WeekFields fields(long mode) {
        boolean fromMonday = (mode & 1) != 0;
        boolean mostOfAWeek = fromMonday != ((mode & 4) != 0);
        return WeekFields.of(fromMonday ? DayOfWeek.MONDAY : DayOfWeek.SUNDAY, mostOfAWeek ? 4 : 7);
    }
}
