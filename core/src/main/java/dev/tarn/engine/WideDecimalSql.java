package dev.tarn.engine;

import com.google.common.base.Strings;
import dev.tarn.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.UnaryOperator;

/**
 * The engine's DECIMAL ends at 38 digits, so it holds a wider one as text that sorts as the numbers do: a letter for the
 * sign, then 76 digits without the point, each taken from 9 if the number is negative. It can compare, group and sort
 * such values by itself. Arithmetic is Java's.
 */
public final class WideDecimalSql {
    private static final int DIGITS = DataType.MAX_DECIMAL256_PRECISION;
    private static final BigInteger NINES = BigInteger.TEN.pow(DIGITS).subtract(BigInteger.ONE);

    private WideDecimalSql() {}

    /** The exact total of a group or a window, as text without a point. {@code sum} makes the engine's call of its argument. */
    public static String unscaledSum(String sql, UnaryOperator<String> sum) {
        return "CAST(" + sum.apply("CAST(" + sign(sql) + " || " + digits(sql) + " AS BIGNUM)") + " AS VARCHAR)";
    }

    /** SQL for a value of the type from its text without a point. NULL where it has too many digits. */
    public static String ofUnscaled(String text, DataType type) {
        return CastSql.when("length(ltrim(" + text + ", '-')) <= " + type.precision(), ofText(text));
    }

    public static String encode(BigDecimal value, DataType type) {
        BigInteger unscaled = value.setScale(type.scale()).unscaledValue();
        boolean negative = unscaled.signum() < 0;
        return (negative ? "n" : "p")
                + Strings.padStart((negative ? NINES.add(unscaled) : unscaled).toString(), DIGITS, '0');
    }

    public static BigDecimal decode(String text, DataType type) {
        BigInteger digits = new BigInteger(text.substring(1));
        return new BigDecimal(text.startsWith("n") ? digits.subtract(NINES) : digits, type.scale());
    }

    /** SQL for the value as it prints. */
    static String toText(String sql, DataType type) {
        String whole =
                "regexp_replace('0' || left(%s, %d), '^0+(\\d)', '\\1')".formatted(digits(sql), DIGITS - type.scale());
        String fraction = type.scale() == 0 ? "" : " || '.' || right(" + digits(sql) + ", " + type.scale() + ")";
        return "(" + sign(sql) + " || " + whole + fraction + ")";
    }

    /** The inverse of {@link #toText}, for text with exactly the type's scale. */
    static String ofText(String text) {
        String digits = "lpad(ltrim(replace(" + text + ", '.', ''), '-0'), " + DIGITS + ", '0')";
        return "CASE WHEN starts_with(%s, '-') THEN 'n' || %s ELSE 'p' || %s END"
                .formatted(text, fromNine(digits), digits);
    }

    private static String sign(String sql) {
        return "CASE WHEN " + sql + " < 'p' THEN '-' ELSE '' END";
    }

    private static String digits(String sql) {
        return "substr(CASE WHEN %1$s < 'p' THEN %2$s ELSE %1$s END, 2)".formatted(sql, fromNine(sql));
    }

    private static String fromNine(String digits) {
        return "translate(" + digits + ", '0123456789', '9876543210')";
    }
}
