package dev.tarn.schema;

import dev.tarn.types.DataType;
import dev.tarn.types.DateText;
import dev.tarn.types.Names;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.WeekFields;
import java.util.Locale;

/** The lengths of time by which a run of partitions can step, and how Doris names each partition. */
enum PeriodUnit {
    HOUR("uuuuMMddHH"),
    DAY("uuuuMMdd"),
    WEEK("uuuu"),
    MONTH("uuuuMM"),
    YEAR("uuuu");

    /** Even in hours this passes the year 9999, and even in years it does not overflow. */
    private static final long LONGEST_STEP = 100_000_000;

    private static final WeekFields WEEKS = WeekFields.of(DayOfWeek.MONDAY, 1);

    private final String pattern;

    PeriodUnit(String pattern) {
        this.pattern = pattern;
    }

    static PeriodUnit of(Word word, DataType column) {
        for (PeriodUnit unit : values()) {
            if (Names.same(unit.name(), word.text())) {
                if (unit == HOUR && column.is(DataType.Kind.DATE)) {
                    throw word.invalid("A DATE column cannot be partitioned by HOUR", "Use DAY, or DATETIME.");
                }
                return unit;
            }
        }
        throw word.invalid("Partitions cannot step by " + word, "Use HOUR, DAY, WEEK, MONTH or YEAR.");
    }

    /** A date, or just as much of one as this unit needs, such as 2025-03 for MONTH. */
    LocalDateTime read(Word word, ZoneId zone) {
        String text = word.text();
        if (this == YEAR && text.matches("\\d{4}")) {
            text += "0101";
        } else if (this == MONTH && text.matches("\\d{4}-?\\d{2}")) {
            text = text.replace("-", "") + "01";
        } else if (this == HOUR && text.matches("\\d{10}")) {
            text += "0000";
        }
        LocalDateTime moment = DateText.parse(text, zone);
        if (moment == null) {
            throw word.invalid(word + " is not a date", "Write it as 2025-03-01 or 2025-03-01 09:00:00.");
        }
        return moment;
    }

    /** Where the next range starts. Weeks, months and years fall into line with the calendar after the first. */
    LocalDateTime after(LocalDateTime start, long step) {
        long units = Math.min(step, LONGEST_STEP);
        return switch (this) {
            case HOUR -> start.plusHours(units);
            case DAY -> start.plusDays(units);
            case WEEK -> start.with(DayOfWeek.MONDAY).plusWeeks(units);
            case MONTH -> start.withDayOfMonth(1).plusMonths(units);
            case YEAR -> start.withDayOfYear(1).plusYears(units);
        };
    }

    String suffix(LocalDateTime start) {
        String suffix = start.format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT));
        return this == WEEK ? String.format(Locale.ROOT, "%s_%02d", suffix, start.get(WEEKS.weekOfYear())) : suffix;
    }
}
