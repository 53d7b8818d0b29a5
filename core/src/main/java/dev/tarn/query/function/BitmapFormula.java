package dev.tarn.query.function;

import dev.tarn.types.Bitmap;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keys joined by operators of one rank, with parentheses. A backslash makes the next character part of a key. */
final class BitmapFormula {
    private static final Pattern TOKEN = Pattern.compile("(?<key>(?:\\\\.|[^&|^()\\s\\\\-])++)|\\S");
    private static final Map<String, BinaryOperator<Bitmap>> OPERATORS =
            Map.of("&", Bitmap::and, "|", Bitmap::or, "^", Bitmap::xor, "-", Bitmap::andNot);

    private final List<String> keys = new ArrayList<>();
    /** The operators and parentheses, with empty text for each key. */
    private final List<String> shape = new ArrayList<>();

    BitmapFormula(String text) {
        Matcher token = TOKEN.matcher(text);
        boolean operandNext = true;
        int depth = 0;
        while (token.find()) {
            String mark = token.group("key") == null ? token.group() : "";
            depth += mark.equals("(") ? 1 : mark.equals(")") ? -1 : 0;
            boolean fits =
                    operandNext ? mark.isEmpty() || mark.equals("(") : OPERATORS.containsKey(mark) || mark.equals(")");
            if (!fits || depth < 0) {
                throw malformed(text);
            }
            operandNext = !mark.isEmpty() && !mark.equals(")");
            shape.add(mark);
            if (mark.isEmpty()) {
                keys.add(token.group().replaceAll("\\\\(.)", "$1"));
            }
        }
        if (operandNext || depth > 0) {
            throw malformed(text);
        }
    }

    /** In the order in which they stand, with repeats. */
    List<String> keys() {
        return keys;
    }

    /** The result, given the encoding of each key's bitmap. */
    Bitmap apply(Iterator<String> encodings) {
        Deque<UnaryOperator<Bitmap>> outer = new ArrayDeque<>();
        UnaryOperator<Bitmap> pending = UnaryOperator.identity();
        Bitmap value = new Bitmap();
        for (String mark : shape) {
            switch (mark) {
                case "" -> value = pending.apply(Bitmap.decode(encodings.next()));
                case "(" -> {
                    outer.push(pending);
                    pending = UnaryOperator.identity();
                }
                case ")" -> value = outer.pop().apply(value);
                default -> {
                    Bitmap left = value;
                    pending =
                            right -> Objects.requireNonNull(OPERATORS.get(mark)).apply(left, right);
                }
            }
        }
        return value;
    }

    private static TarnException malformed(String text) {
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT, "The bitmap formula '" + text + "' is malformed", "Write it like (a|b)&c.");
    }
}
