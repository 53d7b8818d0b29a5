package dev.tarn.query.function;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of a function written in Java, for one row. None is NULL, unless the function asks to see those. */
public final class Row {
    interface Body {
        /** The result, of the class that its type names. */
        @Nullable
        Object apply(Row row);
    }

    private final Object[] values;

    public Row(Object[] values) {
        this.values = values;
    }

    public int size() {
        return values.length;
    }

    public boolean isNull(int index) {
        return values[index] == null;
    }

    public boolean hasNull() {
        return Arrays.asList(values).contains(null);
    }

    @Nullable
    public Object orNull(int index) {
        return values[index];
    }

    /** A copy of all the arguments. */
    public List<?> all() {
        return Arrays.asList(values.clone());
    }

    /** An ARRAY, a MAP or a STRUCT. */
    public List<?> list(int index) {
        return (List<?>) values[index];
    }

    public Object get(int index) {
        return values[index];
    }

    public String text(int index) {
        return (String) values[index];
    }

    /** A VARBINARY, or text in UTF-8. */
    public byte[] bytes(int index) {
        return values[index] instanceof byte[] bytes ? bytes : text(index).getBytes(StandardCharsets.UTF_8);
    }

    public long integer(int index) {
        return (Long) values[index];
    }

    public double real(int index) {
        return (Double) values[index];
    }

    /** A DECIMAL, or an integer of any width. */
    public BigDecimal exact(int index) {
        return values[index] instanceof BigDecimal decimal ? decimal : new BigDecimal(values[index].toString());
    }

    public Duration time(int index) {
        return (Duration) values[index];
    }

    /** A DATETIME, or a DATE at midnight. */
    public LocalDateTime moment(int index) {
        return values[index] instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) values[index];
    }
}
