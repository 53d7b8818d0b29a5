package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import org.jspecify.annotations.Nullable;

/** What a parameter takes. An argument of another type is cast. */
enum Domain {
    /** Any value, as it is. */
    ANY,
    /** The arguments of all such parameters are cast to one type that holds them. */
    COMMON,
    /** A value that can be compared: any but a BITMAP, an HLL or JSON. */
    ORDERED,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    LARGEINT,
    FLOAT,
    DOUBLE,
    /** An integer of any width. */
    INTEGER,
    /** A DECIMAL of any precision, and nothing else. */
    DECIMAL,
    /** A number of any type. */
    NUMBER,
    TEXT,
    VARBINARY,
    /** A VARBINARY, or text as its UTF-8. What a function such as {@code unhex} decoded is taken before it is text. */
    BYTES,
    DATE,
    /** A DATETIME of the scale that the argument needs. */
    DATETIME,
    /** A DATE or a DATETIME. */
    MOMENT,
    TIME,
    IPV4,
    IPV6,
    JSON,
    /** An ARRAY of any element type, and likewise a MAP or a STRUCT. */
    ARRAY,
    MAP,
    STRUCT,
    /** An ARRAY whose elements are neither nested nor JSON. */
    SCALARS,
    /** A number as a DOUBLE. Unlike DOUBLE, it refuses text, dates and truths. */
    REAL,
    /** It takes no value: the binder expands the calls that have a lambda. */
    LAMBDA,
    BITMAP,
    HLL,
    QUANTILE_STATE;

    /** The type that the argument is given, or null where it is refused. */
    @Nullable
    DataType typeFor(Scalar argument) {
        DataType type = argument.type();
        return switch (this) {
            case ANY, COMMON -> type;
            case LAMBDA -> null;
            case ORDERED -> type.isSketch() || type.is(Kind.JSON) ? null : type;
            case INTEGER -> type.isInteger() ? type : type.is(Kind.BOOLEAN) ? DataType.TINYINT : DataType.BIGINT;
            case DECIMAL -> type.is(Kind.DECIMAL) ? type : null;
            case NUMBER -> type.isMoment() || type.is(Kind.DECIMAL256) ? null : CommonTypes.asNumber(type);
            case TEXT -> type.isNested() ? null : type.isText() ? type : DataType.STRING;
            case BYTES -> type.is(Kind.VARBINARY) ? type : TEXT.typeFor(argument);
            case SCALARS ->
                type.is(Kind.ARRAY)
                                && (type.child(0).isNested() || type.child(0).is(Kind.JSON))
                        ? null
                        : ARRAY.typeFor(argument);
            case REAL -> type.isNumeric() || type.is(Kind.NULL) ? DataType.DOUBLE : null;
            case JSON -> type.isText() || type.is(Kind.JSON) || type.is(Kind.NULL) ? DataType.JSON : null;
            case ARRAY -> type.is(Kind.NULL) ? DataType.array(type) : type.is(Kind.ARRAY) ? type : null;
            case MAP -> type.is(Kind.NULL) ? DataType.map(type, type) : type.is(Kind.MAP) ? type : null;
            case STRUCT -> type.is(Kind.STRUCT) ? type : null;
            case DATETIME -> DataType.datetime(secondsScale(argument));
            case MOMENT -> isDay(argument) ? DataType.DATE : DataType.datetime(secondsScale(argument));
            case TIME -> DataType.time(secondsScale(argument));
            default -> usualType();
        };
    }

    DataType usualType() {
        return switch (this) {
            case BOOLEAN -> DataType.BOOLEAN;
            case TINYINT -> DataType.TINYINT;
            case SMALLINT -> DataType.SMALLINT;
            case INT -> DataType.INT;
            case BIGINT -> DataType.BIGINT;
            case LARGEINT -> DataType.LARGEINT;
            case DOUBLE -> DataType.DOUBLE;
            case FLOAT -> DataType.FLOAT;
            case TEXT -> DataType.STRING;
            case VARBINARY -> DataType.VARBINARY;
            case DATE -> DataType.DATE;
            case DATETIME -> DataType.DATETIME;
            case TIME -> DataType.time(0);
            case IPV4 -> DataType.IPV4;
            case IPV6 -> DataType.IPV6;
            case JSON -> DataType.JSON;
            case BITMAP -> DataType.BITMAP;
            case HLL -> DataType.HLL;
            case QUANTILE_STATE -> DataType.QUANTILE_STATE;
            default -> throw new IllegalStateException(this + " stands for several types");
        };
    }

    private static boolean isDay(Scalar argument) {
        return argument.type().is(Kind.DATE)
                || (argument instanceof Constant constant
                        && constant.value() instanceof String text
                        && text.strip().length() <= "2000-01-01".length());
    }

    private static int secondsScale(Scalar argument) {
        if (argument instanceof Constant constant && constant.value() instanceof String text) {
            return TextConstants.secondsScale(text);
        }
        DataType type = argument.type();
        return type.isText() || type.isFloating()
                ? DataType.MAX_TIME_SCALE
                : Math.min(type.scale(), DataType.MAX_TIME_SCALE);
    }
}
