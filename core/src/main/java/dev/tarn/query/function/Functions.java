package dev.tarn.query.function;

import com.google.common.collect.Multimap;
import com.google.common.collect.TreeMultimap;
import dev.tarn.engine.CastSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Aggregate;
import dev.tarn.query.plan.Scalar.Cast;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.query.plan.SortKey;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds typed calls and casts from bound arguments. Its failures have no position; the binder adds that. */
public final class Functions {
    private final CallContext context;

    private final UnaryOperator<Scalar> evaluator;

    /** For expressions that outlive their session. */
    public Functions(CallContext context) {
        this(context, UnaryOperator.identity());
    }

    /** The evaluator turns an expression that reads no rows into a constant. */
    public Functions(CallContext context, UnaryOperator<Scalar> evaluator) {
        this.context = context;

        this.evaluator = evaluator;
    }

    public CallSettings settings() {
        return context.settings();
    }

    /** A function or an operator. A call whose value is known already may come back as a constant. */
    public Scalar scalar(String name, List<Scalar> arguments) {
        for (Family family : Family.values()) {
            if (family.isScalar() && family != Family.GENERATORS && family.has(name)) {
                return bind(family, name, arguments, AggregateOptions.NONE);
            }
        }
        throw unknown(name);
    }

    /** A function of LATERAL VIEW, as an array with an element for each row. */
    public Scalar generator(String name, List<Scalar> arguments) {
        String plain = name.replaceFirst("_outer$", "");
        if (!Family.GENERATORS.has(plain)) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_FUNCTION,
                    "Unknown function '" + name + "' for LATERAL VIEW",
                    Spelling.suggest(plain, Family.GENERATORS.names(), "Use explode or one of its like."));
        }
        Scalar array = bind(Family.GENERATORS, plain, arguments, AggregateOptions.NONE);
        return plain.equals(name) ? array : Generators.outer(array, this);
    }

    public static boolean isBuiltIn(String name) {
        return Arrays.stream(Family.values()).anyMatch(family -> family.has(name));
    }

    /** The forms of each function, in order of name. */
    public static Multimap<String, String> usages() {
        Multimap<String, String> usages = TreeMultimap.create();
        Arrays.stream(Family.values())
                .filter(Family::isListed)
                .forEach(family -> family.names()
                        .forEach(name -> family.overloads(name)
                                .forEach(overload ->
                                        usages.put(name, overload.signature().usage(name)))));
        return usages;
    }

    public boolean isAggregate(String name) {
        return Family.AGGREGATES.has(name) || ForEach.isNamed(name);
    }

    public boolean isWindowOnly(String name) {
        return Family.WINDOWS.has(name);
    }

    /** An aggregate or a window function; {@code count(*)} is {@code count} with no arguments. */
    public Aggregate aggregate(String name, List<Scalar> arguments, boolean distinct, List<SortKey> order) {
        if (ForEach.isNamed(name)) {
            return ForEach.bind(name, arguments, new AggregateOptions(distinct, order), this);
        }
        Family family = isAggregate(name) ? Family.AGGREGATES : Family.WINDOWS;
        if (!family.has(name)) {
            throw unknown(name);
        }
        return (Aggregate) bind(family, name, arguments, new AggregateOptions(distinct, order));
    }

    /** The value in another type, or NULL where it has no counterpart. Text keeps its whole length. */
    public Scalar cast(Scalar value, DataType type) {
        DataType from = value.type();
        if (from.equals(type)) {
            return value;
        }
        if (!CastSql.isPossible(from, type)) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH,
                    "Cannot cast " + from + " to " + type,
                    "Convert the value with a function, or cast it to text first.");
        }
        Cast cast = new Cast(value, type, value.nullable() || CastSql.canFail(from, type));
        if (value instanceof Constant constant) {
            Object known = constant.value();
            Object result = known == null ? null : Conversions.cast(known, from, type, context.zone());
            return constant.source() == null ? new Constant(result, type) : folded(result, cast);
        }
        return cast;
    }

    /** The constant that an expression has come to. */
    Constant folded(@Nullable Object value, Scalar expression) {
        return new Constant(value, expression.type(), settings().keepsFolded() ? expression : null);
    }

    /** A cast that the user's text states or implies, and that is therefore strict if the session's casts are. */
    Scalar convert(Scalar value, DataType type) {
        Scalar lenient = cast(value, type);
        return settings().strictCasts() && CastSql.canFail(value.type(), type)
                ? StrictCasts.of(value, lenient, context)
                : lenient;
    }

    /**
     * CAST or, if {@code lenient}, TRY_CAST. It cuts text to as many characters as its CHAR or VARCHAR has, and puts a
     * TIME on today's date.
     */
    public Scalar explicitCast(Scalar operand, DataType type, boolean lenient) {
        // As its own source, a literal makes the cast of it a source too.
        Scalar value = operand instanceof Constant literal ? folded(literal.value(), literal) : operand;
        if (value.type().is(DataType.Kind.TIME) && type.isDate()) {
            return cast(scalar("microseconds_add", List.of(scalar("curdate", List.of()), value)), type);
        }
        if (!type.isText() || type.precision() == 0 || type.equals(DataType.VARCHAR)) {
            return lenient ? cast(value, type) : convert(value, type);
        }
        return cast(
                scalar(
                        "left",
                        List.of(cast(value, DataType.STRING), new Constant((long) type.precision(), DataType.INT))),
                type);
    }

    public Scalar condition(Scalar value) {
        return cast(value, DataType.BOOLEAN);
    }

    /** The type that holds all the values, as the branches of a CASE or a UNION need. */
    public DataType commonType(List<Scalar> values) {
        return DecimalTypes.unrounded(CommonTypes.holding(values), values, settings());
    }

    /** The type in which the values are compared. */
    public DataType comparisonType(List<Scalar> values) {
        return new ComparedOperands(this).type(values);
    }

    /** The constant that the expression comes to, or else the expression. This may run the engine. */
    Scalar evaluated(Scalar value) {
        boolean closed = !value.isVolatile()
                && !value.contains(
                        part -> !(part instanceof Constant || part instanceof Cast || part instanceof Scalar.Call));
        return closed ? evaluator.apply(value) : value;
    }

    CallContext context() {
        return context;
    }

    private Scalar bind(Family family, String name, List<Scalar> arguments, AggregateOptions options) {
        List<Definition> overloads = WideDecimals.overloads(name, arguments, settings(), family.overloads(name));
        Definition best = null;
        int leastCost = Signature.NO_MATCH;
        for (Definition overload : overloads) {
            int cost = overload.signature().cost(arguments);
            if (cost < leastCost) {
                best = overload;
                leastCost = cost;
            }
        }
        if (best == null) {
            throw mismatch(name, arguments, overloads);
        }
        Signature signature = best.signature();
        Function<CallSite, Scalar> binding = best.binding();
        Function<List<Scalar>, Scalar> call = given -> {
            List<Scalar> converted = signature.convert(given, this);
            return binding.apply(
                    new CallSite(this, family, signature, converted, new Operands(converted), options, null));
        };
        return Instants.arePreservedBy(family, arguments)
                ? Instants.bind(signature, arguments, call, this)
                : call.apply(arguments);
    }

    private static TarnException mismatch(String name, List<Scalar> arguments, List<Definition> overloads) {
        String given =
                arguments.stream().map(argument -> argument.type().toString()).collect(Collectors.joining(", "));
        String forms = overloads.stream()
                .map(overload -> overload.signature().usage(name))
                .collect(Collectors.joining(" or "));
        return new TarnException(
                ErrorCode.TYPE_MISMATCH, "Cannot apply " + name + " to (" + given + ")", "Call it as " + forms + ".");
    }

    private static TarnException unknown(String name) {
        if (Family.GENERATORS.has(name)) {
            return new TarnException(
                    ErrorCode.INVALID_STATEMENT,
                    name + " makes rows, so it cannot stand here",
                    "Write FROM t LATERAL VIEW " + name + "(…) v AS item.");
        }
        List<String> known = Arrays.stream(Family.values())
                .filter(Family::isListed)
                .flatMap(family -> family.names().stream())
                .toList();
        return new TarnException(
                ErrorCode.UNKNOWN_FUNCTION,
                "Unknown function '" + name + "'",
                Spelling.suggest(name, known, "The manual's page on functions lists them all."));
    }
}
