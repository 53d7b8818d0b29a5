package dev.tarn.schema;

import dev.tarn.types.Names;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Optional;

/** The periods of {@code date_trunc}, by which automatic and dynamic ranges are cut. */
public enum CalendarUnit {
    YEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY,
    HOUR,
    MINUTE,
    SECOND;

    static Optional<CalendarUnit> named(String name) {
        return Arrays.stream(values())
                .filter(unit -> Names.same(unit.name(), name))
                .findFirst();
    }

    LocalDateTime startOf(LocalDateTime moment) {
        LocalDateTime day = moment.truncatedTo(ChronoUnit.DAYS);
        return switch (this) {
            case YEAR -> day.withDayOfYear(1);
            case QUARTER -> day.withDayOfMonth(1).with(day.getMonth().firstMonthOfQuarter());
            case MONTH -> day.withDayOfMonth(1);
            case WEEK -> day.with(DayOfWeek.MONDAY);
            default -> moment.truncatedTo(ChronoUnit.valueOf(name() + "S"));
        };
    }

    LocalDateTime plus(LocalDateTime moment, long periods) {
        return this == QUARTER
                ? moment.plusMonths(3 * periods)
                : moment.plus(periods, ChronoUnit.valueOf(name() + "S"));
    }
}
