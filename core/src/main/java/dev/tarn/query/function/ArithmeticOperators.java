package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Call;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.query.plan.Scalar.Traits;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;

/** Arithmetic. Integers widen by one step, up to BIGINT; beyond that the engine reports an overflow. */
final class ArithmeticOperators {
    private ArithmeticOperators() {}

    static void define(Entries table) {
        table.add("+ add(a any, b any) number").bind(call -> sum(numbers(call), BigDecimal::add));
        table.add("- subtract(a any, b any) number").bind(call -> sum(numbers(call), BigDecimal::subtract));
        table.add("* multiply(a any, b any) number").bind(call -> product(numbers(call)));
        table.add("/ divide(a any, b any) number?").bind(call -> quotient(numbers(call)));
        table.add("% mod(a any, b any) number?").bind(call -> remainder(numbers(call)));
        table.add("div int_divide(a integer, b integer) integer?")
                .bind(call -> integers(call).sql("$a // nullif($b, 0)"));
        table.add("negate(a any) number").bind(ArithmeticOperators::negate);
        table.add("& bitand(a integer, b integer) integer")
                .bind(call -> integers(call).infix("&"));
        table.add("| bitor(a integer, b integer) integer")
                .bind(call -> integers(call).infix("|"));
        table.add("^ bitxor(a integer, b integer) integer")
                .bind(call -> integers(call).builtIn("xor"));
        table.add("~ bitnot(a integer) a").sql("~$a");
    }

    private static CallSite numbers(CallSite call) {
        return call.with(List.of(number(call, 0), number(call, 1)));
    }

    private static Scalar number(CallSite call, int index) {
        Scalar operand = call.argument(index);
        DataType other = call.type(1 - index);
        Scalar read = TextConstants.beside(operand, other, call.functions());
        // Beside an integer, only a whole number in quotes stays exact.
        boolean keepsKind = other.isInteger() ? read.type().isInteger() : other.isNumeric();
        Scalar value = keepsKind ? read : operand;
        Scalar number = call.functions().convert(value, CommonTypes.asNumber(value.type()));
        // Doris's division alone takes such text as NULL.
        if (value instanceof Constant text
                && text.value() != null
                && text.type().isText()
                && number.nullable()
                && !call.name().equals("/")) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, "'" + text.value() + "' is not a number", "To join text, use concat.");
        }
        return number;
    }

    private static CallSite integers(CallSite call) {
        return call.in(CommonTypes.widerInteger(call.type(0), call.type(1)));
    }

    private static boolean isFloating(CallSite call) {
        return call.type(0).isFloating() || call.type(1).isFloating();
    }

    private static boolean isDecimal(CallSite call) {
        return !isFloating(call) && (call.type(0).isDecimal() || call.type(1).isDecimal());
    }

    private static CallSite promoted(CallSite call) {
        if (isFloating(call)) {
            return call.in(DataType.DOUBLE);
        }
        return call.in(
                switch (CommonTypes.widerInteger(call.type(0), call.type(1)).kind()) {
                    case TINYINT -> DataType.SMALLINT;
                    case SMALLINT -> DataType.INT;
                    case LARGEINT -> DataType.LARGEINT;
                    default -> DataType.BIGINT;
                });
    }

    private static DecimalTypes limits(CallSite call) {
        return call.functions().settings().wideDecimals()
                ? DecimalTypes.WIDE
                : DecimalTypes.beside(call.type(0), call.type(1));
    }

    private static CallSite decimals(CallSite call, BinaryOperator<DataType> resultType) {
        CallSite exact = call.with(call.arguments().stream()
                .map(operand -> asDecimal(call, operand))
                .toList());
        return exact.returning(resultType.apply(exact.type(0), exact.type(1)));
    }

    private static Scalar asDecimal(CallSite call, Scalar operand) {
        DataType type = DecimalTypes.of(operand.type());
        // A LARGEINT of 39 digits is an overflow, where a cast would make it NULL.
        return operand.type().is(Kind.LARGEINT)
                ? new Call(
                        "as_decimal",
                        List.of(operand),
                        type,
                        new Traits(operand.nullable(), false),
                        (sql, engine) -> EngineSql.typed(sql.get(0), type))
                : call.functions().cast(operand, type);
    }

    private static Scalar sum(CallSite call, BinaryOperator<BigDecimal> operation) {
        CallSite typed = isDecimal(call) ? decimals(call, limits(call)::sum) : promoted(call);
        if (WideDecimals.occurIn(typed)) {
            return WideDecimals.compute(typed, operation);
        }
        if (typed.resultType().precision() == DataType.MAX_DECIMAL_PRECISION) {
            typed = typed.in(typed.resultType());
        }
        return folded(typed, operation, typed.infix(call.name()));
    }

    private static Scalar product(CallSite call) {
        CallSite typed = isDecimal(call) ? decimals(call, limits(call)::product) : promoted(call);
        if (WideDecimals.occurIn(typed)) {
            return WideDecimals.compute(typed, BigDecimal::multiply);
        }
        Scalar product = isDecimal(call)
                ? typed.render((sql, engine) ->
                        DecimalSql.product(operand(typed, sql, 0), operand(typed, sql, 1), typed.resultType(), engine))
                : typed.infix("*");
        return folded(typed, BigDecimal::multiply, product);
    }

    private static Scalar quotient(CallSite call) {
        if (!isDecimal(call)) {
            return call.in(DataType.DOUBLE).sql("$a / nullif($b, 0)");
        }
        CallSite typed = decimals(call, limits(call)::quotient);
        if (WideDecimals.occurIn(typed)) {
            return WideDecimals.compute(
                    typed,
                    (a, b) -> b.signum() == 0
                            ? null
                            : a.divide(b, typed.resultType().scale(), RoundingMode.DOWN));
        }
        return typed.render((sql, engine) ->
                DecimalSql.quotient(operand(typed, sql, 0), operand(typed, sql, 1), typed.resultType(), engine));
    }

    private static Scalar remainder(CallSite call) {
        CallSite typed = isDecimal(call) ? decimals(call, limits(call)::remainder) : promoted(call);
        if (WideDecimals.occurIn(typed)) {
            return WideDecimals.compute(typed, (a, b) -> b.signum() == 0 ? null : a.remainder(b));
        }
        boolean floats = call.type(0).is(Kind.FLOAT) && call.type(1).is(Kind.FLOAT);
        return (floats ? call.in(DataType.FLOAT) : typed.in(typed.resultType())).sql("$a % nullif($b, 0)");
    }

    private static Scalar negate(CallSite call) {
        if (call.known(0) instanceof Double number) {
            return new Constant(0 - number, DataType.DOUBLE);
        }
        return call.call("-", new Constant(0L, DataType.INT), call.argument(0));
    }

    private static DecimalSql.Operand operand(CallSite call, List<String> sql, int index) {
        return new DecimalSql.Operand(sql.get(index), call.type(index));
    }

    /** An overflow is left for the engine to report, as it may be in a branch that no row takes. */
    private static Scalar folded(CallSite call, BinaryOperator<BigDecimal> operation, Scalar expression) {
        DataType type = call.resultType();
        if (type.isFloating()) {
            return expression;
        }
        Row.Body body = row -> DecimalSql.checked(operation.apply(row.exact(0), row.exact(1)), type);
        try {
            Scalar folded = call.folded(body, expression);
            return folded.nullable() ? call.alsoInJava(body, expression) : folded;
        } catch (TarnException overflow) {
            return call.alsoInJava(body, expression);
        }
    }
}
