package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import java.math.RoundingMode;
import java.util.Locale;

/** Prepares values for people to read: hidden in part, or with their digits grouped. */
final class DisplayFunctions {
    private static final int MOST_DIGITS = 1024;

    private DisplayFunctions() {}

    static void define(Entries table) {
        table.add(
                        "mask(s text, upper text=X, lower text=x, digit text=n) text",
                        "With each ASCII capital, small letter and digit replaced.")
                .java(row -> masked(row.text(0), row.text(1), row.text(2), row.text(3)));
        table.add("mask_first_n(s text, n int=2147483647) text", "`mask` of only the first n characters.")
                .bind(call -> call.java(row -> {
                    String head = Texts.left(row.text(0), count(row, call));
                    return masked(head, "X", "x", "n") + row.text(0).substring(head.length());
                }));
        table.add("mask_last_n(s text, n int=2147483647) text", "`mask` of only the last n characters.")
                .bind(call -> call.java(row -> {
                    String text = row.text(0);
                    String head = Texts.left(text, text.codePointCount(0, text.length()) - count(row, call));
                    return head + masked(text.substring(head.length()), "X", "x", "n");
                }));
        table.add("digital_masking(s text) text", "The first three and last four characters, with `****` between.")
                .sql("left($s, 3) || '****' || right($s, 4)");
        table.add(
                        "format(pattern text, values any...) text",
                        "The pattern with a value for each `{}`, or `{:.2f}` and the like.")
                .bind(DisplayFunctions::format);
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

    private static long count(Row row, CallSite call) {
        if (row.integer(1) < 0) {
            throw call.invalid(1, "is " + row.integer(1), "Give a number from 0 up.");
        }
        return row.integer(1);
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
        return String.format(Locale.ROOT, "%,." + digits + "f", row.exact(0).setScale(digits, RoundingMode.HALF_UP));
    }
}
