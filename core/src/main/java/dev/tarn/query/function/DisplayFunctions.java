package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Prepares values for people to read: hidden in part, or with their digits grouped. */
final class DisplayFunctions {
    private static final int MOST_DIGITS = 1024;

    private static final List<String> MAGNITUDES = List.of("", "K", "M", "B", "T", "Q");
    private static final Pattern DATA_SIZE = Pattern.compile("(\\d{1,99}(?:\\.\\d*+)?|\\.\\d++)([kMGTPEZY]?B)");

    private DisplayFunctions() {}

    static void define(Entries table) {
        table.add(
                        "mask(s text, upper text=X, lower text=x, digit text=n) text",
                        "With each ASCII capital, small letter and digit replaced.")
                .bind(call -> {
                    IntStream.rangeClosed(1, 3)
                            .filter(i -> !(call.argument(i) instanceof Scalar.Constant))
                            .forEach(call::requireKnown);
                    return call.java(
                            row -> masked(row.text(0), symbol(row, 1, "X"), symbol(row, 2, "x"), symbol(row, 3, "n")));
                });
        table.add("mask_first_n(s text, n int=2147483647) text", "`mask` of only the first n bytes.")
                .checked((row, call) -> maskedBytes(row.bytes(0), 0, count(row, call)));
        table.add("mask_last_n(s text, n int=2147483647) text", "`mask` of only the last n bytes.")
                .checked((row, call) ->
                        maskedBytes(row.bytes(0), row.bytes(0).length - count(row, call), Integer.MAX_VALUE));
        table.add("digital_masking(s text) text", "The first three and last four characters, with `****` between.")
                .sql("left($s, 3) || '****' || right($s, 4)");
        table.add(
                        "format(pattern text, values any...) text",
                        "The pattern with a value for each `{}`, or `{:.2f}` and the like.")
                .bind(DisplayFunctions::format);
        table.add("format_number(x double) text", "In three digits and K, M, B, T or Q, as in `12.3K`.")
                .java(row -> abbreviated(row.real(0)));
        table.add(
                        "parse_data_size(s text) largeint",
                        "The bytes in a size such as `2.5MB`. The units are B, kB, MB and so on to YB.")
                .checked(DisplayFunctions::bytesIn);
        table.add("money_format(x number) text", "With commas between thousands, rounded to two decimals.")
                .java(row -> grouped(row, 2));
        table.add("format_round(x number, digits int) text", "With commas between thousands, rounded to the digits.")
                .bind(call -> call.java(row -> {
                    if (row.integer(1) < 0 || row.integer(1) > MOST_DIGITS) {
                        throw call.invalid(1, "is " + row.integer(1), "Give a number from 0 to " + MOST_DIGITS + ".");
                    }
                    return grouped(row, (int) row.integer(1));
                }));
    }

    /** Doris and the engine both use the fmt library. */
    private static Scalar format(CallSite call) {
        return call.with(call.arguments().stream()
                        .map(value -> value.type().isInteger()
                                ? value
                                : call.functions()
                                        .cast(value, value.type().isNumeric() ? DataType.DOUBLE : DataType.STRING))
                        .toList())
                .builtIn("format");
    }

    private static String abbreviated(double number) {
        double size = Math.abs(number);
        int unit = 0;
        for (; size >= 1000 && unit < MAGNITUDES.size() - 1; unit++) {
            size /= 1000;
        }
        int decimals = size == 1 || size >= 100 ? 0 : size < 10 ? 2 : 1;
        String digits = Double.isFinite(size)
                ? new BigDecimal(size)
                        .setScale(decimals, RoundingMode.HALF_EVEN)
                        .toPlainString()
                : Double.isNaN(size) ? "nan" : "inf";
        return (number < 0 ? "-" : "") + digits + MAGNITUDES.get(unit);
    }

    private static BigInteger bytesIn(Row row, CallSite call) {
        Matcher size = DATA_SIZE.matcher(row.text(0));
        if (!size.matches()) {
            throw call.invalid(0, "is '" + row.text(0) + "'", "Write a number and a unit, as in 1.5GB or 20kB.");
        }
        int bits = 10 * ("kMGTPEZY".indexOf(size.group(2).charAt(0)) + 1);
        BigInteger bytes = new BigDecimal(Math.scalb(Double.parseDouble(size.group(1)), bits)).toBigInteger();
        return (BigInteger) DecimalSql.checked(new BigDecimal(bytes), DataType.LARGEINT);
    }

    private static long count(Row row, CallSite call) {
        if (row.integer(1) < 0) {
            throw call.invalid(1, "is " + row.integer(1), "Give a number from 0 up.");
        }
        return row.integer(1);
    }

    private static String symbol(Row row, int index, String usual) {
        return row.text(index).isEmpty() ? usual : row.text(index);
    }

    /** Only ASCII changes, so the bounds may fall inside a character. */
    private static String maskedBytes(byte[] text, long from, long to) {
        int start = (int) Math.max(from, 0);
        int length = (int) Math.min(to, text.length) - start;
        String part = masked(new String(text, start, length, StandardCharsets.ISO_8859_1), "X", "x", "n");
        System.arraycopy(part.getBytes(StandardCharsets.ISO_8859_1), 0, text, start, length);
        return new String(text, StandardCharsets.UTF_8);
    }

    private static String masked(String text, String upper, String lower, String digit) {
        StringBuilder result = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            String mask =
                    c >= 'A' && c <= 'Z' ? upper : c >= 'a' && c <= 'z' ? lower : c >= '0' && c <= '9' ? digit : "";
            if (mask.isEmpty()) {
                result.append(c);
            } else {
                result.appendCodePoint(mask.codePointAt(0));
            }
        }
        return result.toString();
    }

    private static String grouped(Row row, int digits) {
        if (row.get(0) instanceof Number number && !Double.isFinite(number.doubleValue())) {
            return number.toString();
        }
        // A DOUBLE is rounded as round() does it, and then shows all its binary digits.
        BigDecimal exact = row.get(0) instanceof Double || row.get(0) instanceof Float
                ? new BigDecimal(RoundingFunctions.approximately(
                        ((Number) row.get(0)).doubleValue(), digits, RoundingMode.HALF_UP))
                : row.exact(0);
        return String.format(Locale.ROOT, "%,." + digits + "f", exact.setScale(digits, RoundingMode.HALF_UP));
    }
}
