package dev.tarn.query.function;

import dev.tarn.engine.CastSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.stream.IntStream;

/** The type in which values of two types meet. */
final class CommonTypes {
    private static final DataType TEXT_AS_EXACT_NUMBER = DataType.decimal(38, DecimalTypes.OVERFLOW_SCALE);

    private CommonTypes() {}

    /** For results, where text beside anything makes text. */
    static DataType holding(List<Scalar> values) {
        return values.stream().map(Scalar::type).reduce(DataType.NULL, (left, right) -> wider(left, right, true));
    }

    static DataType holding(DataType left, DataType right) {
        return wider(left, right, true);
    }

    /** For comparisons, where text is read as what stands beside it. */
    static DataType comparing(List<Scalar> values) {
        return values.stream().map(Scalar::type).reduce(DataType.NULL, (left, right) -> wider(left, right, false));
    }

    /** The type in which a value takes part in arithmetic. */
    static DataType asNumber(DataType type) {
        if (type.isNumeric()) {
            return type;
        }
        if (type.is(Kind.NULL) || type.is(Kind.BOOLEAN)) {
            return DataType.TINYINT;
        }
        return type.isDate() ? DataType.BIGINT : DataType.DOUBLE;
    }

    static DataType widerInteger(DataType left, DataType right) {
        return left.bits() >= right.bits() ? left : right;
    }

    private static DataType wider(DataType left, DataType right, boolean textWins) {
        if (left.equals(right) || right.is(Kind.NULL)) {
            return left;
        }
        if (left.is(Kind.NULL)) {
            return right;
        }
        if (left.is(Kind.JSON) != right.is(Kind.JSON) && (isReadFromJson(left) || isReadFromJson(right))) {
            return wider(left.is(Kind.JSON) ? right : left, DataType.STRING, false);
        }
        if (left.isNested() || right.isNested()) {
            return widerNested(left, right, textWins);
        }
        DataType wider = textWins && (left.isText() || right.isText())
                ? DataType.STRING
                : rank(left) >= rank(right) ? widen(left, right) : widen(right, left);
        // An instant is compared with a local time as an instant, which leaves its column as it is. A result is local.
        if (wider.is(Kind.TIMESTAMPTZ) && textWins && !left.is(right.kind())) {
            return DataType.datetime(wider.scale());
        }
        if (!CastSql.isPossible(left, wider) || !CastSql.isPossible(right, wider)) {
            throw mismatch(left, right);
        }
        return wider;
    }

    /** JSON beside such a type is read as text would be. */
    static boolean isReadFromJson(DataType type) {
        return type.isNumeric() || type.is(Kind.BOOLEAN);
    }

    /** Part by part, under the names of the left. Text is read as the nested value beside it. */
    private static DataType widerNested(DataType left, DataType right, boolean textWins) {
        if (left.isText() || right.isText()) {
            return left.isText() ? right : left;
        }
        if (!left.is(right.kind()) || left.children().size() != right.children().size()) {
            throw mismatch(left, right);
        }
        return new DataType(
                left.kind(),
                0,
                0,
                IntStream.range(0, left.children().size())
                        .mapToObj(i -> new Field(
                                left.children().get(i).name(), wider(left.child(i), right.child(i), textWins)))
                        .toList());
    }

    private static TarnException mismatch(DataType left, DataType right) {
        return new TarnException(
                ErrorCode.TYPE_MISMATCH,
                "The types " + left + " and " + right + " have no common type",
                "Cast one of the values.");
    }

    /** The type of the higher rank decides what kind the common type is. */
    private static int rank(DataType type) {
        return switch (type.kind()) {
            case CHAR, VARCHAR, STRING -> 0;
            case BOOLEAN, IPV4 -> 1;
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT -> 2;
            case DECIMAL, DECIMAL256 -> 3;
            case FLOAT, DOUBLE -> 4;
            case TIME -> 5;
            case DATE -> 6;
            case TIMESTAMPTZ -> 8;
            default -> 7;
        };
    }

    private static DataType widen(DataType type, DataType other) {
        boolean small = other.is(Kind.BOOLEAN) || other.is(Kind.TINYINT) || other.is(Kind.SMALLINT);
        int secondsScale = other.isText() || other.isFloating()
                ? DataType.MAX_TIME_SCALE
                : Math.min(DataType.MAX_TIME_SCALE, Math.max(type.scale(), other.scale()));
        return switch (type.kind()) {
            case CHAR, VARCHAR, STRING -> DataType.STRING;
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT ->
                other.isText() ? TEXT_AS_EXACT_NUMBER : other.isInteger() ? widerInteger(type, other) : type;
            case DECIMAL, DECIMAL256 ->
                other.isText()
                        ? DataType.decimal(DecimalTypes.total(type).precision(), DecimalTypes.OVERFLOW_SCALE)
                        : DecimalTypes.beside(type, other).wider(type, DecimalTypes.of(other));
            case FLOAT, DOUBLE -> small ? type : DataType.DOUBLE;
            case TIME -> DataType.time(secondsScale);
            case DATE -> small ? type : DataType.datetime(secondsScale);
            case DATETIME -> DataType.datetime(secondsScale);
            case TIMESTAMPTZ -> DataType.timestamptz(secondsScale);
            default -> type;
        };
    }
}
