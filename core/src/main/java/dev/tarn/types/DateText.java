package dev.tarn.types;

import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in the spellings that Doris takes. The year always comes first. */
public final class DateText {
    private static final String FRACTION = "(?:\\.(\\d*))?";
    private static final String ZONE = "\\s*([+-]\\d{1,2}(?::?\\d{2})?|[A-Za-z]+(?:/[\\w/+-]+)?)?";
    private static final String YEAR = "(\\d{4}|\\d{2})";
    private static final String PART = "(\\d{1,2})";
    // The parts of a time have colons between them, or two digits each.
    private static final String COLON = "(?::|(?<=\\d\\d)(?=\\d\\d))";
    private static final String TIME = PART + "(?:" + COLON + PART + "(?:" + COLON + PART + FRACTION + ")?)?" + ZONE;
    private static final String MARK = "[^\\dA-Za-z]";
    private static final Pattern SEPARATED =
            Pattern.compile(YEAR + "[-/]" + PART + "[-/]" + PART + "(?:[ T]" + TIME + ")?");
    private static final Pattern COMPACT =
            Pattern.compile(YEAR + "(\\d{2})(\\d{2})(?:(?:[ T]|(?<=\\d{8})(?=\\d{6}))" + TIME + ")?");
    private static final Pattern ANY_MARKS = Pattern.compile(
            YEAR + MARK + PART + MARK + PART + "(?:[ T]" + PART + MARK + PART + MARK + PART + FRACTION + ZONE + ")?");
    private static final int MOST_SECONDS_WEST = 12 * 3600;
    private static final int MOST_SECONDS_EAST = 14 * 3600;
    private static final Pattern CLOCK =
            Pattern.compile("([+-]?)(\\d{1,3}):(\\d{1,2})(?::(\\d{1,2})" + FRACTION + ")?");
    private static final Pattern COMPACT_CLOCK =
            Pattern.compile("([+-]?)(\\d{1,3}?)??(\\d{1,2}?)??(\\d{1,2})" + FRACTION);
    private static final Pattern SHORT_OFFSET = Pattern.compile("^([+-])(\\d(?::?\\d{2})?)$");

    private DateText() {}

    /** The moment to the nanosecond, or null. Text that states a zone is moved into {@code zone}. */
    public static @Nullable LocalDateTime parse(String text, ZoneId zone) {
        return read(text, null, zone);
    }

    /** The same, where text that states no zone is taken to be in {@code assumed}. */
    static @Nullable LocalDateTime parse(String text, ZoneId assumed, ZoneId zone) {
        return read(text, assumed, zone);
    }

    /** The same instant on another zone's clocks. A time that the clocks skipped stands for the instant at which they jumped. */
    public static LocalDateTime move(LocalDateTime local, ZoneId from, ZoneId to) {
        ZoneOffsetTransition change = from.getRules().getTransition(local);
        return LocalDateTime.ofInstant(
                change != null && change.isGap()
                        ? change.getInstant()
                        : local.atZone(from).toInstant(),
                to);
    }

    /** The day as it is written, or null. As in Doris, a zone in the text must exist, and moves nothing. */
    static @Nullable LocalDate parseDay(String text) {
        LocalDateTime moment = read(text, null, null);
        return moment == null ? null : moment.toLocalDate();
    }

    /** Whether only the usual marks stand between the parts, as a strict cast demands. */
    public static boolean isStandard(String text) {
        return SEPARATED.matcher(text).matches() || COMPACT.matcher(text).matches();
    }

    private static @Nullable LocalDateTime read(String text, @Nullable ZoneId assumed, @Nullable ZoneId zone) {
        Matcher parts = SEPARATED.matcher(text.strip());
        if (!parts.matches()
                && !parts.usePattern(COMPACT).matches()
                && !parts.usePattern(ANY_MARKS).matches()) {
            return null;
        }
        int year = number(parts, 1);
        if (parts.group(1).length() == 2) {
            year += year < 70 ? 2000 : 1900;
        }
        try {
            LocalDateTime moment = LocalDateTime.of(
                    year,
                    number(parts, 2),
                    number(parts, 3),
                    number(parts, 4),
                    number(parts, 5),
                    number(parts, 6),
                    nanos(parts.group(7)));
            ZoneId stated = parts.group(8) == null ? assumed : statedZone(parts.group(8));
            return stated == null || zone == null ? moment : move(moment, stated, zone);
        } catch (DateTimeException notADate) {
            return null;
        }
    }

    /** A number such as 20250301, 250301 or 20250301120000.5, or null. Short ones are in the year 2000 and after. */
    static @Nullable LocalDateTime parseNumber(BigDecimal number) {
        String digits = number.toBigInteger().toString();
        String whole = switch (digits.length()) {
            case 3, 4, 5, 6 -> Strings.padStart(digits, 6, '0');
            case 8, 14 -> digits;
            default -> "";
        };
        LocalDateTime moment = number.signum() > 0 ? parse(whole, ZoneOffset.UTC) : null;
        return moment == null
                ? null
                : moment.plusNanos(
                        number.remainder(BigDecimal.ONE).movePointRight(9).longValue());
    }

    /** "12:34:56.7", "12:34" or "123456", or null. */
    public static @Nullable Duration parseTime(String text) {
        Matcher parts = CLOCK.matcher(text.strip());
        if (!parts.matches() && !parts.usePattern(COMPACT_CLOCK).matches()) {
            return null;
        }
        if (number(parts, 3) > 59 || number(parts, 4) > 59) {
            return null;
        }
        Duration length = Duration.ofSeconds(
                number(parts, 2) * 3600L + number(parts, 3) * 60L + number(parts, 4), nanos(parts.group(5)));
        return parts.group(1).equals("-") ? length.negated() : length;
    }

    /** An offset after a time has 0, 30 or 45 minutes. */
    private static ZoneId statedZone(String name) {
        ZoneId zone = zone(name);
        if (zone instanceof ZoneOffset offset
                && !Set.of(0, 30, 45).contains(Math.abs(offset.getTotalSeconds()) / 60 % 60)) {
            throw new DateTimeException("No zone has the offset " + name);
        }
        return zone;
    }

    /** A zone by offset or by name, in any letter case. Doris reads CST as China's. */
    public static ZoneId zone(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "CST" -> ZoneId.of("Asia/Shanghai");
            case "Z", "ZULU", "UTC", "GMT" -> ZoneOffset.UTC;
            default -> onEarth(inAnyCase(SHORT_OFFSET.matcher(name).replaceFirst("$10$2")));
        };
    }

    private static ZoneId onEarth(ZoneId zone) {
        if (zone instanceof ZoneOffset offset
                && (offset.getTotalSeconds() < -MOST_SECONDS_WEST || offset.getTotalSeconds() > MOST_SECONDS_EAST)) {
            throw new DateTimeException("Offsets run from -12:00 to +14:00");
        }
        return zone;
    }

    private static ZoneId inAnyCase(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException unknown) {
            return ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .map(ZoneId::of)
                    .orElseThrow(() -> unknown);
        }
    }

    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }

    private static int nanos(@Nullable String fraction) {
        return fraction == null ? 0 : Integer.parseInt((fraction + "000000000").substring(0, 9));
    }
}
