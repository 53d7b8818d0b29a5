package dev.tarn.query.function;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import org.jspecify.annotations.Nullable;

/** Reads one text in one of MySQL's formats. Spaces are skipped, and either may end before the other. */
final class DateReader {
    /** Stands for a field that the text does not give. */
    private static final int ABSENT = -1;

    private final String text;
    private int at;
    private boolean failed;
    private int year = ABSENT;
    private int month = ABSENT;
    private int day = ABSENT;
    private int dayOfYear = ABSENT;
    private int week = ABSENT;
    private int weekMode;
    private int weekday = ABSENT;
    private int hour;
    private boolean twelveHours;
    private boolean afternoon;
    private int minute;
    private int second;
    private int nanos;

    private DateReader(String text) {
        this.text = text;
    }

    static @Nullable LocalDateTime read(String text, String format) {
        DateReader reader = new DateReader(text);
        reader.follow(DateFormat.expand(format));
        try {
            return reader.failed || reader.year == ABSENT ? null : reader.moment();
        } catch (DateTimeException noSuchDate) {
            return null;
        }
    }

    private void follow(String format) {
        int next = 0;
        while (next < format.length() && !failed && skipSpaces()) {
            char character = format.charAt(next++);
            if (character == '%' && next < format.length()) {
                field(format.charAt(next++));
            } else if (!Character.isWhitespace(character)) {
                failed = text.charAt(at++) != character;
            }
        }
    }

    private void field(char letter) {
        switch (letter) {
            case 'Y', 'X', 'x' -> year = year(4);
            case 'y' -> year = year(2);
            case 'm', 'c' -> month = number(2);
            case 'M', 'b' -> month = name(Month.values(), letter == 'b');
            case 'd', 'e' -> day = number(2);
            case 'D' -> {
                day = number(2);
                at += 2;
            }
            case 'j' -> dayOfYear = number(3);
            case 'U', 'u', 'V', 'v' -> {
                week = number(2);
                weekMode = DateFormat.weekMode(letter);
            }
            case 'W', 'a' -> weekday = name(DayOfWeek.values(), letter == 'a');
            case 'w' -> {
                int fromSunday = number(1);
                weekday = fromSunday == 0 ? 7 : fromSunday;
            }
            default -> clockField(letter);
        }
    }

    private void clockField(char letter) {
        switch (letter) {
            case 'H', 'k', 'h', 'I', 'l' -> {
                hour = number(2);
                twelveHours = letter != 'H' && letter != 'k';
            }
            case 'i' -> minute = number(2);
            case 's', 'S' -> second = number(2);
            case 'f' -> {
                int start = at;
                nanos = number(6) * (int) Math.pow(10, 9.0 - (at - start));
            }
            case 'p' -> {
                afternoon = take("PM");
                failed = !twelveHours || !(afternoon || take("AM"));
            }
            case 'r' -> follow("%h:%i:%s %p");
            case 'T' -> follow("%H:%i:%s");
            default -> failed = letter != '%' || !take("%");
        }
    }

    private @Nullable LocalDateTime moment() {
        LocalDate date;
        if (dayOfYear != ABSENT) {
            date = LocalDate.ofYearDay(year, dayOfYear);
        } else if (week != ABSENT && weekday != ABSENT) {
            date = Weeks.day(year, week, DayOfWeek.of(weekday), weekMode);
        } else {
            date = LocalDate.of(year, month == ABSENT ? 1 : month, day == ABSENT ? 1 : day);
        }
        if ((twelveHours && (hour < 1 || hour > 12)) || week > 53 || date.getYear() < 0 || date.getYear() > 9999) {
            return null;
        }
        return date.atTime(twelveHours ? hour % 12 + (afternoon ? 12 : 0) : hour, minute, second, nanos);
    }

    private int year(int mostDigits) {
        int start = at;
        int number = number(mostDigits);
        return at - start > 2 ? number : number + (number < 70 ? 2000 : 1900);
    }

    private int number(int mostDigits) {
        int start = at;
        int number = 0;
        while (at < text.length() && at - start < mostDigits && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            number = number * 10 + (text.charAt(at++) - '0');
        }
        failed |= at == start;
        return number;
    }

    /** The place of the name that comes next, from 1. */
    private int name(Enum<?>[] names, boolean abbreviated) {
        for (int i = 0; i < names.length; i++) {
            if (take(abbreviated ? names[i].name().substring(0, 3) : names[i].name())) {
                return i + 1;
            }
        }
        failed = true;
        return ABSENT;
    }

    private boolean take(String word) {
        boolean found = text.regionMatches(true, at, word, 0, word.length());
        at += found ? word.length() : 0;
        return found;
    }

    /** Whether any text is left. */
    private boolean skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at < text.length();
    }
}
