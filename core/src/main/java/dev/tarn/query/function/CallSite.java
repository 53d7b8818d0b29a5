package dev.tarn.query.function;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.JavaFunction;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Aggregate;
import dev.tarn.query.plan.Scalar.AggregateRendering;
import dev.tarn.query.plan.Scalar.Call;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.query.plan.Scalar.Rendering;
import dev.tarn.query.plan.Scalar.Traits;
import dev.tarn.query.plan.SortKey;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One call, with its arguments converted, and the ways to make an expression of it. */
record CallSite(
        Functions functions,
        Family family,
        Signature signature,
        List<Scalar> arguments,
        AggregateOptions options,
        @Nullable DataType computedType) {
    String name() {
        return signature.name();
    }

    Scalar argument(int index) {
        return arguments.get(index);
    }

    DataType type(int index) {
        return argument(index).type();
    }

    DataType resultType() {
        return computedType == null ? signature.resultType(arguments) : computedType;
    }

    CallContext context() {
        return functions.context();
    }

    /** The argument's value, or null if it is NULL or not a constant. */
    @Nullable
    Object known(int index) {
        return argument(index) instanceof Constant constant ? constant.value() : null;
    }

    Object requireKnown(int index) {
        Object value = functions.evaluated(argument(index)) instanceof Constant constant ? constant.value() : null;
        if (value == null) {
            throw invalid(index, "must be a constant other than NULL", "Write the value into the statement.");
        }
        return value;
    }

    TarnException invalid(int index, String fault, String fix) {
        String parameter = signature
                .parameters()
                .get(Math.min(index, signature.parameters().size() - 1))
                .name();
        return new TarnException(
                ErrorCode.INVALID_ARGUMENT, "The argument '" + parameter + "' of " + name() + " " + fault, fix);
    }

    /** For an argument that Doris takes only as a constant, and from a range. */
    long requireBetween(int index, long least, long most) {
        long value = (Long) requireKnown(index);
        if (value < least || value > most) {
            throw invalid(
                    index,
                    "is " + value,
                    "Give a number from " + least + (most >= Integer.MAX_VALUE ? " up." : " to " + most + "."));
        }
        return value;
    }

    CallSite returning(DataType type) {
        return new CallSite(functions, family, signature, arguments, options, type);
    }

    CallSite with(List<Scalar> others) {
        return new CallSite(functions, family, signature, List.copyOf(others), options, computedType);
    }

    CallSite distinct() {
        return new CallSite(
                functions, family, signature, arguments, new AggregateOptions(true, options.order()), computedType);
    }

    /** With every argument cast to the type, which is the result's too. */
    CallSite in(DataType type) {
        return with(arguments.stream()
                        .map(argument -> functions.cast(argument, type))
                        .toList())
                .returning(type);
    }

    CallSite casting(int index, DataType type) {
        List<Scalar> changed = new ArrayList<>(arguments);
        changed.set(index, functions.cast(argument(index), type));
        return with(changed);
    }

    /** With the elements of an array cast to the type. */
    CallSite withElements(int index, DataType type) {
        return type.isText() && type(index).child(0).isText() ? this : casting(index, DataType.array(type));
    }

    void requirePairs(int first, String pair) {
        if ((arguments.size() - first) % 2 != 0) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, name() + " lacks its last value", "Give pairs of " + pair + ".");
        }
    }

    /** Another function or operator. */
    Scalar call(String other, Scalar... operands) {
        return functions.scalar(other, List.of(operands));
    }

    Scalar builtIn(String engineName) {
        return family.isScalar()
                ? render((sql, engine) -> engineName + "(" + String.join(", ", sql) + ")")
                : aggregate((sql, invocation, engine) -> invocation.of(engineName, sql.toArray(String[]::new)));
    }

    Scalar infix(String operator) {
        return render((sql, engine) -> String.join(" " + operator + " ", sql));
    }

    Scalar sql(String template) {
        if (family.isScalar()
                && template.contains("lambda")
                && arguments.stream().anyMatch(value -> value.contains(Scalar.Subquery.class::isInstance))) {
            // The engine takes no subquery inside a lambda.
            List<String> names = IntStream.range(0, arguments.size())
                    .mapToObj(i -> "argument" + i)
                    .toList();
            return render(
                    (sql, engine) -> EngineSql.let(names, sql, new Template(signature, names, null).fill(template)));
        }
        return family.isScalar()
                ? render((sql, engine) -> new Template(signature, sql, null).fill(template))
                : aggregate((sql, invocation, engine) -> new Template(signature, sql, invocation).fill(template));
    }

    /** NULL where any argument is. */
    Scalar java(Row.Body body) {
        return folded(body, render((sql, engine) -> inJava(body, sql, engine)));
    }

    /** The body, which sees NULL arguments too, computes a call on constants. */
    Scalar sqlOrConstant(String template, Row.Body body) {
        return isConstant() ? javaWithNulls(body) : sql(template);
    }

    /** The body sees NULL arguments too. */
    Scalar javaWithNulls(Row.Body body) {
        if (isConstant()) {
            return new Constant(body.apply(constants()), resultType());
        }
        JavaFunction function =
                JavaFunction.perRowWithNulls(name(), javaTypes(), resultType(), values -> body.apply(new Row(values)));
        return render((sql, engine) -> engine.call(function, sql));
    }

    Scalar sqlWhere(String condition, String template, Row.Body body) {
        return folded(
                body,
                render((sql, engine) ->
                        new Template(signature, sql, null).fill("CASE WHEN " + condition + " THEN " + template)
                                + " ELSE " + inJava(body, sql, engine) + " END"));
    }

    private String inJava(Row.Body body, List<String> sql, EngineConnection engine) {
        return engine.call(
                JavaFunction.perRow(name(), javaTypes(), resultType(), values -> body.apply(new Row(values))), sql);
    }

    private List<DataType> javaTypes() {
        return arguments.stream()
                .map(argument -> argument.type().isText() ? DataType.STRING : argument.type())
                .toList();
    }

    boolean isConstant() {
        return arguments.stream().allMatch(Constant.class::isInstance);
    }

    private Row constants() {
        return new Row(arguments.stream()
                .map(argument -> ((Constant) argument).value())
                .toArray());
    }

    /** The body's value if every argument is a constant, so that pruning can use it, and else the expression. */
    Scalar folded(Row.Body body, Scalar expression) {
        if (!isConstant()) {
            return expression;
        }
        Row row = constants();
        return new Constant(row.hasNull() ? null : body.apply(row), resultType());
    }

    Scalar render(Rendering rendering) {
        return new Call(name(), arguments, resultType(), new Traits(nullable(), false), rendering);
    }

    /** For a function that gives another value each time. */
    Scalar varying(String sql) {
        return varying((operands, engine) -> new Template(signature, operands, null).fill(sql));
    }

    Scalar varying(Rendering rendering) {
        return new Call(name(), arguments, resultType(), new Traits(nullable(), true), rendering);
    }

    /** The same in Java. NULL where any argument is. */
    Scalar varyingInJava(Row.Body body) {
        JavaFunction.Body rows = JavaFunction.perRow(
                        name(), javaTypes(), resultType(), values -> body.apply(new Row(values)))
                .body();
        JavaFunction function = new JavaFunction(name(), javaTypes(), resultType(), false, rows);
        return varying((sql, engine) -> engine.call(function, sql));
    }

    /** For an aggregate whose result no ORDER BY can change. */
    Scalar aggregate(AggregateRendering rendering) {
        return aggregate(List.of(), rendering);
    }

    Scalar aggregate(List<SortKey> order, AggregateRendering rendering) {
        return new Aggregate(name(), arguments, options.distinct(), order, resultType(), nullable(), rendering);
    }

    private boolean nullable() {
        return switch (signature.nulls()) {
            case WITH_ARGUMENTS -> arguments.stream().anyMatch(Scalar::nullable);
            case POSSIBLE -> true;
            case NEVER -> false;
        };
    }
}
