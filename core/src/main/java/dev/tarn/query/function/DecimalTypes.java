package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.util.List;

/** Doris's precision and scale for the results of DECIMAL arithmetic, which may have up to {@code most} digits. */
record DecimalTypes(int most) {
    /** The digits after the point that a result keeps when there is no room for all. */
    static final int OVERFLOW_SCALE = 6;

    static final DecimalTypes USUAL = new DecimalTypes(DataType.MAX_DECIMAL_PRECISION);
    static final DecimalTypes WIDE = new DecimalTypes(DataType.MAX_DECIMAL256_PRECISION);

    private static final int DIVISION_DIGITS = 4;

    static DecimalTypes beside(DataType left, DataType right) {
        return left.is(Kind.DECIMAL256) || right.is(Kind.DECIMAL256) ? WIDE : USUAL;
    }

    /** The DECIMAL that stands for an exact type. */
    static DataType of(DataType type) {
        return switch (type.kind()) {
            case DECIMAL, DECIMAL256 -> type;
            case NULL, BOOLEAN -> DataType.decimal(1, 0);
            case TINYINT -> DataType.decimal(3, 0);
            case SMALLINT -> DataType.decimal(5, 0);
            case INT -> DataType.decimal(10, 0);
            case BIGINT -> DataType.decimal(20, 0);
            default -> DataType.decimal(USUAL.most, 0);
        };
    }

    static int wholeDigits(DataType type) {
        return type.precision() - type.scale();
    }

    /** The values' common type, with the digits that it gave up if the session allows more than 38. */
    static DataType unrounded(DataType common, List<Scalar> values, CallSettings settings) {
        return settings.wideDecimals()
                        && common.isDecimal()
                        && values.stream()
                                .noneMatch(value ->
                                        value.type().isText() || value.type().is(Kind.JSON))
                ? values.stream().map(value -> of(value.type())).reduce(common, WIDE::wider)
                : common;
    }

    static DataType total(DataType type) {
        return DataType.decimal(beside(type, type).most, type.scale());
    }

    static DataType widest(DataType type) {
        return DataType.decimal(WIDE.most, type.scale());
    }

    static DataType average(DataType type) {
        return DataType.decimal(beside(type, type).most, Math.max(type.scale(), DIVISION_DIGITS));
    }

    DataType wider(DataType left, DataType right) {
        int whole = Math.max(wholeDigits(left), wholeDigits(right));
        int scale = Math.max(left.scale(), right.scale());
        return capped(whole + scale, scale);
    }

    DataType sum(DataType left, DataType right) {
        return aligned(left, right, 1);
    }

    DataType remainder(DataType left, DataType right) {
        return aligned(left, right, 0);
    }

    DataType product(DataType left, DataType right) {
        return capped(left.precision() + right.precision(), left.scale() + right.scale());
    }

    DataType quotient(DataType left, DataType right) {
        DataType dividend = capped(left.precision() + right.scale() + DIVISION_DIGITS, left.scale());
        int scale = Math.min(dividend.precision() - right.scale(), dividend.scale() + DIVISION_DIGITS);
        return DataType.decimal(dividend.precision(), scale);
    }

    private DataType aligned(DataType left, DataType right, int carry) {
        int whole = Math.max(wholeDigits(left), wholeDigits(right));
        int scale = Math.max(left.scale(), right.scale());
        return whole + carry + scale <= most
                ? DataType.decimal(whole + carry + scale, scale)
                : DataType.decimal(most, most - whole);
    }

    private DataType capped(int precision, int scale) {
        return precision <= most
                ? DataType.decimal(precision, scale)
                : DataType.decimal(most, Math.max(most - (precision - scale), Math.min(scale, OVERFLOW_SCALE)));
    }
}
