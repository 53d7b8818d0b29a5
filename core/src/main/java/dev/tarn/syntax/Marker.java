package dev.tarn.syntax;

import com.google.common.primitives.Longs;
import dev.tarn.syntax.tree.Expression.Literal;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** A {@code ?} with the value that was bound to it. The value becomes a literal in the tree, and is never SQL text. */
final class Marker extends CommonToken {
    /** Stands for a value that is not known yet: NULL in an expression, and 0 in LIMIT. */
    static final Object UNKNOWN = new Object();

    private static final long serialVersionUID = 1L;

    private final transient List<?> values;
    private final int place;

    /** Its value is whatever the list holds at this place when the tree is built. */
    Marker(Token token, List<?> values, int place) {
        super(token);
        this.values = values;
        this.place = place;
    }

    long count() {
        Object value = values.get(place);
        if (value == UNKNOWN) {
            return 0;
        }
        // Some drivers send every parameter as text.
        Object number = value instanceof String text ? Longs.tryParse(text) : value;
        if (number instanceof Long || number instanceof Integer) {
            long count = ((Number) number).longValue();
            if (count >= 0) {
                return count;
            }
        }
        throw invalid("is not a count of rows", "Bind a whole number, 0 or more.");
    }

    /** A value gets the type that it would have if it were written out, so both ways give one answer. */
    Literal literal() {
        Object value = values.get(place);
        Position position = Terminals.position(this);
        if (value == null || value == UNKNOWN) {
            return new Literal(position, null, DataType.NULL);
        }
        if (value instanceof String text) {
            return LiteralBuilder.text(position, text);
        }
        if (value instanceof Number number) {
            return number(position, number);
        }
        if (value instanceof LocalDateTime moment) {
            checkYear(moment.toLocalDate());
            return new Literal(position, moment, DataType.datetime(scale(moment.get(ChronoField.NANO_OF_SECOND))));
        }
        if (value instanceof LocalDate date) {
            checkYear(date);
            return new Literal(position, date, DataType.DATE);
        }
        if (value instanceof Duration time) {
            return new Literal(position, time, DataType.time(scale(time.toNanosPart())));
        }
        if (value instanceof Boolean || value instanceof byte[]) {
            return new Literal(position, value, value instanceof Boolean ? DataType.BOOLEAN : DataType.VARBINARY);
        }
        throw unknownClass(value);
    }

    private Literal number(Position position, Number number) {
        if (number instanceof Long || number instanceof Integer || number instanceof Short || number instanceof Byte) {
            return LiteralBuilder.integer(position, number.longValue());
        }
        if (number instanceof Double || number instanceof Float) {
            return new Literal(position, number, number instanceof Float ? DataType.FLOAT : DataType.DOUBLE);
        }
        if (number instanceof BigInteger whole) {
            return decimal(position, new BigDecimal(whole));
        }
        if (number instanceof BigDecimal decimal) {
            return decimal(position, decimal);
        }
        throw unknownClass(number);
    }

    private static Literal decimal(Position position, BigDecimal number) {
        if (number.scale() <= 0) {
            long digits = number.signum() == 0 ? 1 : (long) number.precision() - number.scale();
            if (digits <= LiteralBuilder.DIGITS_OF_LARGEINT) {
                return LiteralBuilder.largeInteger(position, number.toPlainString(), (int) digits);
            }
        }
        int precision = Math.max(number.precision(), number.scale());
        return number.scale() <= 0 || precision > DataType.MAX_DECIMAL_PRECISION
                ? LiteralBuilder.floating(position, number.doubleValue())
                : new Literal(position, number, DataType.decimal(precision, number.scale()));
    }

    private int scale(int nanos) {
        if (nanos % 1000 != 0) {
            throw invalid("is finer than a microsecond", "Round it first.");
        }
        return LiteralBuilder.scale(nanos);
    }

    private void checkYear(LocalDate date) {
        if (date.getYear() < 0 || date.getYear() > 9999) {
            throw invalid("is in the year " + date.getYear(), "Years run from 0 to 9999.");
        }
    }

    private TarnException unknownClass(Object bound) {
        return invalid("is a " + bound.getClass().getName(), "Bind a value of a class that results have.");
    }

    private TarnException invalid(String fault, String fix) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT, "The value of this parameter " + fault, Terminals.position(this), fix);
    }
}
