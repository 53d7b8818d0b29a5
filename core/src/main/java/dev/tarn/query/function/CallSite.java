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
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One call, with its arguments converted, and the ways to make an expression of it. */
record CallSite(
        Functions functions,
        Family family,
        Signature signature,
        List<Scalar> arguments,
        Operands operands,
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
        Scalar evaluated = functions.evaluated(argument(index));
        Object value = evaluated instanceof Constant constant ? constant.value() : null;
        if (value == null) {
            throw invalid(index, "must be a constant other than NULL", "Write the value into the statement.");
        }
        operands.note(argument(index), evaluated);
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
        return new CallSite(functions, family, signature, arguments, operands, options, type);
    }

    CallSite with(List<Scalar> others) {
        return new CallSite(functions, family, signature, List.copyOf(others), operands, options, computedType);
    }

    CallSite distinct() {
        return new CallSite(
                functions,
                family,
                signature,
                arguments,
                operands,
                new AggregateOptions(true, options.order()),
                computedType);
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
    Scalar call(String other, Scalar... values) {
        return functions.scalar(other, List.of(values));
    }

    Scalar builtIn(String engineName) {
        return family.isScalar()
                ? render((sql, engine) -> engineName + "(" + String.join(", ", sql) + ")")
                : aggregate((sql, invocation, engine) -> invocation.of(engineName, sql.toArray(String[]::new)));
    }

    Scalar infix(String operator) {
        return render((sql, engine) -> String.join(" " + operator + " ", sql));
    }

    /** For a template that calls Java functions, whose names the engine gives. */
    Scalar sql(Function<EngineConnection, String> template) {
        return render((sql, engine) -> new Template(signature, sql, null).fill(template.apply(engine)));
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
        return inJava(body(body, false));
    }

    /** The body sees NULL arguments too. */
    Scalar javaWithNulls(Row.Body body) {
        return inJava(body(body, true));
    }

    /** The body, which sees NULL arguments too, computes a call on constants. */
    Scalar sqlOrConstant(String template, Row.Body body) {
        return folded(body(body, true), sql(template));
    }

    Scalar sqlWhere(String condition, String template, Row.Body body) {
        JavaBody java = body(body, false);
        return folded(
                java,
                render((sql, engine) ->
                        new Template(signature, sql, null).fill("CASE WHEN " + condition + " THEN " + template)
                                + " ELSE " + java.call(sql, engine) + " END"));
    }

    /** The body's value if every argument is a constant, so that pruning can use it, and else the expression. */
    Scalar folded(Row.Body body, Scalar expression) {
        return folded(body(body, false), expression);
    }

    /** The expression, which is this call, with a body that gives the same values on engines that lack its SQL. */
    Scalar alsoInJava(Row.Body body, Scalar expression) {
        return body(body, false).attachedTo((Call) expression);
    }

    boolean isConstant() {
        return arguments.stream().allMatch(Constant.class::isInstance);
    }

    private Scalar inJava(JavaBody body) {
        return folded(body, render(body::call));
    }

    private Scalar folded(JavaBody body, Scalar expression) {
        Scalar call = body.attachedTo((Call) expression);
        if (!isConstant()) {
            return call;
        }
        Object[] values = arguments.stream()
                .map(argument -> ((Constant) argument).value())
                .toArray();
        return functions.folded(body.apply(values), call);
    }

    private JavaBody body(Row.Body body, boolean seesNulls) {
        List<DataType> parameters = arguments.stream()
                .map(argument -> argument.type().isText() ? DataType.STRING : argument.type())
                .toList();
        return body(parameters, body, seesNulls);
    }

    private JavaBody body(List<DataType> parameters, Row.Body body, boolean seesNulls) {
        JavaBody.Recipe recipe = new JavaBody.Recipe(
                name(), operands.given(), context().zone(), context().settings(), parameters, resultType());
        return new JavaBody(recipe, seesNulls, body);
    }

    Scalar render(Rendering rendering) {
        return new Call(name(), operands.settled(arguments), resultType(), new Traits(nullable(), false), rendering);
    }

    /** For a function that gives another value each time. */
    Scalar varying(String sql) {
        return varying((values, engine) -> new Template(signature, values, null).fill(sql));
    }

    Call varying(Rendering rendering) {
        return new Call(name(), operands.settled(arguments), resultType(), new Traits(nullable(), true), rendering);
    }

    /** The same in Java. NULL where any argument is. */
    Scalar varyingInJava(Row.Body body) {
        JavaBody java = body(body, false);
        JavaFunction pure = java.function();
        JavaFunction function = new JavaFunction(name(), pure.parameters(), resultType(), false, pure.body());
        return java.attachedTo(varying((sql, engine) -> engine.call(function, sql)));
    }

    /** An aggregate whose body takes what the engine's own aggregates have gathered. NULL where any of that is. */
    Scalar finishedInJava(
            List<SortKey> order,
            List<DataType> gathered,
            BiFunction<List<String>, Scalar.Invocation, List<String>> gathering,
            Row.Body body) {
        JavaBody java = body(gathered, body, false);
        return aggregate(
                order,
                java.finishing((sql, invocation, engine) -> java.call(gathering.apply(sql, invocation), engine)));
    }

    /** For an aggregate whose result no ORDER BY can change. */
    Scalar aggregate(AggregateRendering rendering) {
        return aggregate(List.of(), rendering);
    }

    Scalar aggregate(List<SortKey> order, AggregateRendering rendering) {
        return new Aggregate(
                name(), operands.settled(arguments), options.distinct(), order, resultType(), nullable(), rendering);
    }

    private boolean nullable() {
        return switch (signature.nulls()) {
            case WITH_ARGUMENTS -> arguments.stream().anyMatch(Scalar::nullable);
            case POSSIBLE -> true;
            case NEVER -> false;
        };
    }
}
