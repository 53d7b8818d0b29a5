package dev.tarn.schema;

import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import dev.tarn.types.Sketches;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** A default other than NULL. {@code text} is a literal's text, a timestamp's precision, a first number, an expression, or empty. */
public record ColumnDefault(Kind kind, String text) implements Serializable {
    public enum Kind {
        LITERAL,
        CURRENT_TIMESTAMP,
        /** CURRENT_TIMESTAMP, both as the default and ON UPDATE. */
        UPDATE_TIMESTAMP,
        AUTO_INCREMENT,
        /** Computed from the row's other columns. */
        GENERATED,
        CURRENT_DATE,
        PI,
        E,
        BITMAP_EMPTY
    }

    public static ColumnDefault literal(String text) {
        return new ColumnDefault(Kind.LITERAL, text);
    }

    public static ColumnDefault currentTimestamp(int precision) {
        return new ColumnDefault(Kind.CURRENT_TIMESTAMP, precision == 0 ? "" : Integer.toString(precision));
    }

    /** The value for a column of this type, or null where it does not fit. */
    @Nullable
    Object valueAt(ZonedDateTime now, DataType type) {
        return switch (kind) {
            case LITERAL -> Conversions.fit(text, DataType.STRING, type, now.getZone());
            case AUTO_INCREMENT, GENERATED -> null;
            case CURRENT_TIMESTAMP, UPDATE_TIMESTAMP ->
                truncated((type.isDate() ? now : now.withZoneSameInstant(ZoneOffset.UTC)).toLocalDateTime());
            case CURRENT_DATE -> now.toLocalDate();
            case PI -> Math.PI;
            case E -> Math.E;
            case BITMAP_EMPTY -> Sketches.EMPTY;
        };
    }

    int precision() {
        return text.isEmpty() ? 0 : Integer.parseInt(text);
    }

    private LocalDateTime truncated(LocalDateTime moment) {
        int unit = (int) Math.pow(10, 9 - precision());
        return moment.minusNanos(moment.get(ChronoField.NANO_OF_SECOND) % unit);
    }

    /** The clauses of a column's definition that declare this. */
    public String toClauses() {
        return switch (kind) {
            case AUTO_INCREMENT -> toString();
            case GENERATED -> "AS (" + text + ")";
            case UPDATE_TIMESTAMP -> "DEFAULT " + this + " ON UPDATE " + this;
            default -> "DEFAULT " + toSql();
        };
    }

    /** What follows DEFAULT in a column's definition. */
    public String toSql() {
        return kind == Kind.LITERAL ? Names.quoteText(text) : toString();
    }

    /** As DESC shows it. */
    @Override
    public String toString() {
        if (kind == Kind.LITERAL) {
            return text;
        }
        Kind shown = kind == Kind.UPDATE_TIMESTAMP ? Kind.CURRENT_TIMESTAMP : kind;
        return text.isEmpty() ? shown.name() : shown + "(" + text + ")";
    }
}
