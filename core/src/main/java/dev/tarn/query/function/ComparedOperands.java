package dev.tarn.query.function;

import dev.tarn.engine.CastSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.types.Values;
import java.util.List;
import java.util.stream.Stream;

/** Brings the operands of a comparison to one type, and where it can leaves a column as it is, for pruning to see. */
final class ComparedOperands {
    private static final int DOUBLE_DIGITS = 15;

    private final Functions functions;

    ComparedOperands(Functions functions) {
        this.functions = functions;
    }

    List<Scalar> align(List<Scalar> operands) {
        DataType type = type(operands);
        return operands.stream()
                .map(operand -> type.isText() && operand.type().isText() ? operand : functions.convert(operand, type))
                .toList();
    }

    DataType type(List<Scalar> operands) {

        boolean readsJson = operands.stream().map(Scalar::type).anyMatch(CommonTypes::isReadFromJson);
        operands.stream()
                .map(Scalar::type)
                .filter(type -> !(readsJson && type.is(Kind.JSON)))
                .forEach(ComparedOperands::requireComparable);
        List<Scalar> varying = operands.stream()
                .filter(operand -> !(operand instanceof Constant))
                .toList();
        DataType subject = Stream.concat(varying.stream(), operands.stream())
                .map(Scalar::type)
                .filter(type -> !type.isText() && !type.is(Kind.NULL))
                .findFirst()
                .orElse(DataType.STRING);
        List<Scalar> read = operands.stream()
                .map(operand -> TextConstants.beside(operand, subject, functions))
                .toList();
        DataType common = DecimalTypes.unrounded(CommonTypes.comparing(read), read, functions.settings());
        if (varying.size() != 1) {
            return common;
        }
        DataType own = varying.get(0).type();
        boolean same = keepsOrder(own, common)
                && operands.stream()
                        .allMatch(
                                operand -> !(operand instanceof Constant constant) || survives(constant, own, common));
        return same ? own : common;
    }

    private static void requireComparable(DataType type) {
        if (type.isSketch() || type.is(Kind.JSON) || type.is(Kind.MAP)) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH,
                    "Values of type " + type + " cannot be compared",
                    "Compare what a function or a cast takes out of them.");
        }
    }

    /** Whether values that differ still differ, and in the same direction, in the common type. */
    private static boolean keepsOrder(DataType own, DataType common) {
        if (own.isInteger() || own.isDecimal()) {
            return common.isFloating() ? own.precision() <= DOUBLE_DIGITS : common.isNumeric();
        }
        return (own.isFloating() && common.isFloating())
                || (own.isDate() && common.isDate())
                || (own.is(Kind.TIMESTAMPTZ) && common.is(Kind.TIMESTAMPTZ))
                || (own.isText() && common.isText());
    }

    private boolean survives(Constant constant, DataType own, DataType common) {
        if (!CastSql.isPossible(constant.type(), own)) {
            return false;
        }
        Object direct = ((Constant) functions.cast(constant, common)).value();
        Object narrowed = ((Constant) functions.cast(functions.cast(constant, own), common)).value();
        if (direct == null) {
            return constant.value() == null;
        }
        // Several large integers are equal to one DOUBLE.
        boolean ambiguous = own.isInteger() && direct instanceof Double number && Math.abs(number) >= 0x1p53;
        return !ambiguous && Values.compare(direct, narrowed) == 0;
    }
}
