package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.grammar.TarnSqlParser.LiteralContext;
import dev.tarn.syntax.grammar.TarnSqlParser.RowValueContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TypedLiteralContext;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Expression.Literal;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.DateText;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Gives each literal its value and the narrowest type that holds it. */
final class LiteralBuilder {
    private static final int DIGITS_THAT_FIT_A_LONG = 18;
    static final int DIGITS_OF_LARGEINT = 39;

    private static final Pattern EXACT_NUMBER = Pattern.compile("-?0*+\\d{0,99}(\\.\\d{0,99})?([eE][+-]?0*\\d{1,2})?");

    private final Terminals terminals;

    LiteralBuilder(Terminals terminals) {
        this.terminals = terminals;
    }

    static Literal text(Position position, String text) {
        int bytes = text.getBytes(StandardCharsets.UTF_8).length;
        return new Literal(
                position,
                text,
                bytes > DataType.MAX_VARCHAR_LENGTH ? DataType.STRING : DataType.varchar(Math.max(1, bytes)));
    }

    static Literal integer(Position position, long value) {
        if (value == (byte) value) {
            return new Literal(position, value, DataType.TINYINT);
        }
        if (value == (short) value) {
            return new Literal(position, value, DataType.SMALLINT);
        }
        return new Literal(position, value, value == (int) value ? DataType.INT : DataType.BIGINT);
    }

    /** A value of a row that is not a general expression. */
    Expression rowValue(RowValueContext value) {
        if (value.literal() != null) {
            return literal(value.literal());
        }
        return value.DEFAULT() != null ? new Expression.Default(position(value)) : doubleQuoted(value.start);
    }

    Expression doubleQuoted(Token token) {
        return terminals.mode().ansiQuotes()
                ? new Expression.Column(position(token), List.of(Terminals.unquote(token.getText())), true)
                : literal(token);
    }

    Literal literal(LiteralContext literal) {
        return literal.DASH() != null ? number(position(literal), literal.token, true) : literal(literal.token);
    }

    Literal literal(Token token) {
        Position position = position(token);
        return switch (token.getType()) {
            case TarnSqlParser.NULL -> new Literal(position, null, DataType.NULL);
            case TarnSqlParser.TRUE -> new Literal(position, true, DataType.BOOLEAN);
            case TarnSqlParser.FALSE -> new Literal(position, false, DataType.BOOLEAN);
            case TarnSqlLexer.INTEGER, TarnSqlLexer.NUMBER -> number(position, token, false);
            case TarnSqlLexer.MARKER -> ((Marker) token).literal();
            case TarnSqlLexer.HEX ->
                bytes(position, Terminals.unquote(token.getText().substring(1)));
            default -> text(position, terminals.string(token));
        };
    }

    static Literal number(Position position, Token token, boolean negative) {
        String digits = token.getText();
        String text = negative ? "-" + digits : digits;
        if (token.getType() == TarnSqlLexer.INTEGER) {
            return digits.length() <= DIGITS_THAT_FIT_A_LONG
                    ? integer(position, Long.parseLong(text))
                    : largeInteger(position, text, significant(digits));
        }
        BigDecimal value = exact(text);
        int precision = value == null ? Integer.MAX_VALUE : Math.max(value.precision(), value.scale());
        return value == null || precision > DataType.MAX_DECIMAL256_PRECISION
                ? floating(position, Double.parseDouble(text))
                : new Literal(position, value, DataType.decimal(precision, value.scale()));
    }

    /** With the exponent written out. Null for a number that is far too long for a DECIMAL. */
    private static @Nullable BigDecimal exact(String text) {
        if (!EXACT_NUMBER.matcher(text).matches()) {
            return null;
        }
        BigDecimal value = new BigDecimal(text);
        return value.setScale(Math.max(value.scale(), 0));
    }

    /** The length without leading zeros. */
    private static int significant(String digits) {
        int zeros = 0;
        while (zeros < digits.length() && digits.charAt(zeros) == '0') {
            zeros++;
        }
        return digits.length() - zeros;
    }

    static Literal largeInteger(Position position, String text, int digits) {
        BigInteger value = digits > DIGITS_OF_LARGEINT ? null : new BigInteger(text);
        if (value == null || value.bitLength() >= DataType.LARGEINT.bits()) {
            throw new TarnException(
                    ErrorCode.OUT_OF_RANGE,
                    "This integer is out of range for LARGEINT",
                    position,
                    "For an approximate DOUBLE, end it with e0.");
        }
        return value.bitLength() < Long.SIZE
                ? integer(position, value.longValue())
                : new Literal(position, value, DataType.LARGEINT);
    }

    static Literal floating(Position position, double value) {
        if (Double.isInfinite(value)) {
            throw new TarnException(
                    ErrorCode.OUT_OF_RANGE,
                    "This number is out of range for DOUBLE",
                    position,
                    "The largest is about 1.8e308.");
        }
        return new Literal(position, value, DataType.DOUBLE);
    }

    private static Literal bytes(Position position, String digits) {
        if (digits.length() % 2 != 0) {
            throw SyntaxErrors.error(
                    "A hexadecimal literal needs two digits for each byte", position, "Add a leading 0.");
        }
        return new Literal(position, HexFormat.of().parseHex(digits), DataType.VARBINARY);
    }

    /** DATE, TIME or TIMESTAMP with its text. Text that states a zone stays a cast, since the session's zone matters. */
    Expression typed(TypedLiteralContext literal) {
        Position position = position(literal);
        String text = terminals.string(literal.string());
        DataType type = temporalType(literal.kind.getType(), text);
        Object value = Conversions.cast(text, DataType.STRING, type, ZoneOffset.UTC);
        if (value == null) {
            throw new TarnException(
                    ErrorCode.INVALID_VALUE,
                    "'" + text + "' is not a valid " + Terminals.upper(literal.kind),
                    position,
                    "Write dates as 2025-03-01 and times as 12:34:56.");
        }
        boolean zoned = !Objects.equals(DateText.parse(text, ZoneOffset.UTC), DateText.parse(text, ZoneOffset.MAX));
        return zoned
                ? new Expression.Cast(position, text(position, text), type, false)
                : new Literal(position, value, type);
    }

    private static DataType temporalType(int keyword, String text) {
        if (keyword == TarnSqlParser.TIME) {
            Duration time = DateText.parseTime(text);
            return DataType.time(time == null ? 0 : scale(time.toNanosPart()));
        }
        if (keyword == TarnSqlParser.TIMESTAMP) {
            LocalDateTime moment = DateText.parse(text, ZoneOffset.UTC);
            return DataType.datetime(moment == null ? 0 : scale(moment.get(ChronoField.NANO_OF_SECOND)));
        }
        return DataType.DATE;
    }

    static int scale(int nanos) {
        return Math.min(
                DataType.MAX_TIME_SCALE,
                BigDecimal.valueOf(nanos, 9).stripTrailingZeros().scale());
    }
}
