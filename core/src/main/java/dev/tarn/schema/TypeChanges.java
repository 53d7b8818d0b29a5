package dev.tarn.schema;

import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Names;
import java.math.BigInteger;
import java.util.stream.IntStream;

/** Which types a column may change between, and which of those changes its files need not follow. */
public final class TypeChanges {
    private TypeChanges() {}

    /** Whether every value stays the same and stays apart from the others, so that a scan can convert it. */
    public static boolean isLossless(DataType from, DataType to) {
        return from.equals(to)
                || isLongerText(from, to)
                || (from.isInteger() && to.isInteger() && to.bits() > from.bits());
    }

    /** Such values hash and compare as they did. */
    public static boolean isLongerText(DataType from, DataType to) {
        return from.isText() && to.isText() && length(to) >= length(from);
    }

    static void check(DataType from, DataType to, Word name) {
        if (from.equals(to)) {
            return;
        }
        if (from.isNested() && from.is(to.kind())) {
            if (!isExtension(from, to)) {
                throw name.invalid(
                        "Can not change " + from + " to " + to + " in column " + name,
                        "Within a nested type, text can become longer, and a STRUCT can get more members at its end.");
            }
            return;
        }
        String change = "Can not change " + from.kind() + " to " + to.kind() + " in column " + name;
        if (!isAllowed(from, to)) {
            throw name.invalid(change, "Copy the rows into a new table with INSERT INTO ... SELECT and a CAST.");
        }
        if (from.isText() && to.isText() && !isLongerText(from, to)) {
            throw name.invalid(
                    "Shorten type length is prohibited: column " + name + " is " + from, "Give at least that length.");
        }
        if (from.isNumeric() && to.isText() && length(to) < longestText(from)) {
            throw name.invalid(
                    change + ": " + to + " is too short for its values",
                    "Give a length of at least " + longestText(from) + ".");
        }
        if (from.isDecimal() && to.isDecimal() && (to.scale() < from.scale() || wholeDigits(to) < wholeDigits(from))) {
            throw name.invalid(
                    "Can not change " + from + " to " + to + " in column " + name + ", which would lose digits",
                    "Keep at least as many on each side of the point.");
        }
    }

    private static boolean isExtension(DataType from, DataType to) {
        if (!from.isNested()) {
            return from.equals(to) || isLongerText(from, to);
        }
        return from.is(to.kind())
                && from.children().size() <= to.children().size()
                && IntStream.range(0, from.children().size())
                        .allMatch(i -> Names.same(
                                        from.children().get(i).name(),
                                        to.children().get(i).name())
                                && isExtension(from.child(i), to.child(i)));
    }

    private static boolean isAllowed(DataType from, DataType to) {
        boolean toText = to.is(Kind.VARCHAR) || to.is(Kind.STRING);
        if (from.isInteger()) {
            return toText || to.isFloating() || isLossless(from, to) || (from.is(Kind.INT) && to.is(Kind.DATE));
        }
        boolean parsed = to.isInteger() || to.isFloating() || to.is(Kind.DATE);
        return switch (from.kind()) {
            case FLOAT -> toText || to.is(Kind.DOUBLE);
            case DOUBLE, JSON -> toText;
            case DECIMAL, DECIMAL256 -> toText || to.isDecimal();
            case TIMESTAMPTZ -> to.is(Kind.TIMESTAMPTZ);
            case DATE, DATETIME -> to.isDate();
            case CHAR -> parsed || to.isText();
            case VARCHAR -> parsed || toText || to.is(Kind.JSON);
            case STRING -> to.is(Kind.JSON);
            default -> false;
        };
    }

    private static int length(DataType text) {
        return text.is(Kind.STRING) ? Integer.MAX_VALUE : text.precision();
    }

    private static int wholeDigits(DataType decimal) {
        return decimal.precision() - decimal.scale();
    }

    /** With its sign. A floating value that turns out longer than its column fails the change. */
    private static int longestText(DataType number) {
        if (number.isInteger()) {
            return BigInteger.ONE
                    .shiftLeft(number.bits() - 1)
                    .negate()
                    .toString()
                    .length();
        }
        return number.isFloating() ? 1 : number.precision() + (number.scale() == 0 ? 1 : 2);
    }
}
