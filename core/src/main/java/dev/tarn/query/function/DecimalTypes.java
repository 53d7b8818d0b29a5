package dev.tarn.query.function;

import dev.tarn.types.DataType;

/** Doris's precision and scale for the results of DECIMAL arithmetic. */
final class DecimalTypes {
    /** The digits after the point that a result keeps when 38 are too few for all. */
    static final int OVERFLOW_SCALE = 6;

    private static final int MOST = DataType.MAX_DECIMAL_PRECISION;
    private static final int DIVISION_DIGITS = 4;

    private DecimalTypes() {}

    /** The DECIMAL that stands for an exact type. */
    static DataType of(DataType type) {
        return switch (type.kind()) {
            case DECIMAL -> type;
            case BOOLEAN -> DataType.decimal(1, 0);
            case TINYINT -> DataType.decimal(3, 0);
            case SMALLINT -> DataType.decimal(5, 0);
            case INT -> DataType.decimal(10, 0);
            case BIGINT -> DataType.decimal(20, 0);
            default -> DataType.decimal(MOST, 0);
        };
    }

    static int wholeDigits(DataType type) {
        return type.precision() - type.scale();
    }

    static DataType wider(DataType left, DataType right) {
        int whole = Math.max(wholeDigits(left), wholeDigits(right));
        int scale = Math.max(left.scale(), right.scale());
        return whole + scale <= MOST
                ? DataType.decimal(whole + scale, scale)
                : DataType.decimal(MOST, Math.max(Math.min(scale, OVERFLOW_SCALE), MOST - whole));
    }

    static DataType sum(DataType left, DataType right) {
        return aligned(left, right, 1);
    }

    static DataType remainder(DataType left, DataType right) {
        return aligned(left, right, 0);
    }

    static DataType product(DataType left, DataType right) {
        return capped(left.precision() + right.precision(), left.scale() + right.scale());
    }

    static DataType quotient(DataType left, DataType right) {
        DataType dividend = capped(left.precision() + right.scale() + DIVISION_DIGITS, left.scale());
        int scale = Math.min(dividend.precision() - right.scale(), dividend.scale() + DIVISION_DIGITS);
        return DataType.decimal(dividend.precision(), scale);
    }

    static DataType total(DataType type) {
        return DataType.decimal(MOST, type.scale());
    }

    static DataType average(DataType type) {
        return DataType.decimal(MOST, Math.max(type.scale(), DIVISION_DIGITS));
    }

    private static DataType aligned(DataType left, DataType right, int carry) {
        int whole = Math.max(wholeDigits(left), wholeDigits(right));
        int scale = Math.max(left.scale(), right.scale());
        return whole + carry + scale <= MOST
                ? DataType.decimal(whole + carry + scale, scale)
                : DataType.decimal(MOST, MOST - whole);
    }

    private static DataType capped(int precision, int scale) {
        return precision <= MOST
                ? DataType.decimal(precision, scale)
                : DataType.decimal(MOST, Math.max(MOST - (precision - scale), Math.min(scale, OVERFLOW_SCALE)));
    }
}
