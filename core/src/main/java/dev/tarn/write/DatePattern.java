package dev.tarn.write;

import dev.tarn.engine.EngineSql;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** A pattern such as DD/MM/YYYY HH24:MI:SS, in the notation of Dremio's DATE_FORMAT and TIMESTAMP_FORMAT. */
public final class DatePattern {
    private enum Unit {
        YEAR,
        MONTH,
        DAY,
        WEEKDAY,
        HOUR,
        HALF_OF_DAY,
        MINUTE,
        SECOND,
        FRACTION
    }

    /** A name stands before those that begin it. */
    private enum Element {
        YYYY("%Y", Unit.YEAR),
        YY("%y", Unit.YEAR),
        MONTH("%B", Unit.MONTH),
        MON("%b", Unit.MONTH),
        MM("%m", Unit.MONTH),
        DD("%d", Unit.DAY),
        DAY("%A", Unit.WEEKDAY),
        DY("%a", Unit.WEEKDAY),
        HH24("%H", Unit.HOUR),
        HH12("%I", Unit.HOUR),
        HH("%I", Unit.HOUR),
        AMPM("%p", Unit.HALF_OF_DAY),
        AM("%p", Unit.HALF_OF_DAY),
        PM("%p", Unit.HALF_OF_DAY),
        MI("%M", Unit.MINUTE),
        SS("%S", Unit.SECOND),
        FFF("%f", Unit.FRACTION);

        private final String specifier;
        private final Unit unit;

        Element(String specifier, Unit unit) {
            this.specifier = specifier;
            this.unit = unit;
        }
    }

    private final String text;
    private final StringBuilder format = new StringBuilder();
    private final Set<Unit> units = EnumSet.noneOf(Unit.class);
    private final Set<Element> elements = EnumSet.noneOf(Element.class);

    public DatePattern(String text) {
        this(text, true);
    }

    /** A pattern of a time of day alone, as in TIME_FORMAT. */
    public static DatePattern ofTime(String text) {
        return new DatePattern(text, false);
    }

    private DatePattern(String text, boolean dated) {
        this.text = text;
        int position = 0;
        while (position < text.length()) {
            position = translateAt(position);
        }
        if (!dated && !units.contains(Unit.HOUR)) {
            throw invalid("lacks an hour", "Give one, as in HH24:MI:SS.");
        }
        if (dated && !units.containsAll(EnumSet.of(Unit.YEAR, Unit.MONTH, Unit.DAY))) {
            throw invalid("lacks a year, a month or a day", "Give all three, as in DD/MM/YYYY.");
        }
        boolean twelveHours = elements.contains(Element.HH12) || elements.contains(Element.HH);
        if (twelveHours != units.contains(Unit.HALF_OF_DAY)) {
            throw invalid("has only one of a 12-hour clock and AM", "Use HH24, or both HH12 and AM.");
        }
    }

    /** SQL for the text as a timestamp, or NULL. The guard is there as the engine takes 'epoch', and 24 for YYYY. */
    String parseSql(String sql) {
        return "CASE WHEN regexp_matches(%1$s, '\\d{%2$d}') THEN try_strptime(%1$s, %3$s) END"
                .formatted(
                        sql,
                        elements.contains(Element.YYYY) ? 4 : units.contains(Unit.YEAR) ? 2 : 1,
                        EngineSql.text(format.toString()));
    }

    /** Gives the position after what it translated. */
    private int translateAt(int position) {
        char first = text.charAt(position);
        if (first == '"') {
            int end = text.indexOf('"', position + 1);
            if (end < 0) {
                throw invalid("has a quote that is not closed", "Close it.");
            }
            addLiteral(text.substring(position + 1, end));
            return end + 1;
        }
        Optional<Element> found = Arrays.stream(Element.values())
                .filter(element -> text.regionMatches(
                        true, position, element.name(), 0, element.name().length()))
                .findFirst();
        if (found.isPresent()) {
            add(found.get());
            return position + found.get().name().length();
        }
        if (first != 'T' && (first == '%' || (first < 128 && Character.isLetterOrDigit(first)))) {
            throw invalid(
                    "has an unknown element at '" + text.substring(position) + "'",
                    "The elements are " + Arrays.toString(Element.values()) + "; put other letters in double quotes.");
        }
        addLiteral(String.valueOf(first));
        return position + 1;
    }

    private void add(Element element) {
        if (!units.add(element.unit)) {
            throw invalid("has " + element + " or its like twice", "MM is the month, and MI the minute.");
        }
        elements.add(element);
        format.append(element.specifier);
    }

    private void addLiteral(String literal) {
        format.append(literal.replace("%", "%%"));
    }

    private TarnException invalid(String fault, String fix) {
        return new TarnException(ErrorCode.INVALID_ARGUMENT, "The date pattern '" + text + "' " + fault, fix);
    }

    @Override
    public String toString() {
        return text;
    }
}
