package dev.tarn.query.render;

import com.google.common.collect.Streams;
import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.function.ShortDecimals;
import dev.tarn.query.plan.Comparison;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.DataType;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints expressions, each in a form that is safe beside any operator and has its type's engine type. */
final class ScalarRenderer implements Scalar.Visitor<String> {
    private final EngineConnection engine;
    private final ZoneId zone;
    private final Renderer plans;
    private final Consumer<Symbol> use;
    private final ShortDecimals decimals;
    private final Filling filling = new Filling(this::render, this::let);
    private final Growth growth = new Growth();
    private int variables;
    private long parts;

    ScalarRenderer(EngineConnection engine, ZoneId zone, Renderer plans, Consumer<Symbol> use, ShortDecimals decimals) {
        this.engine = engine;
        this.zone = zone;
        this.plans = plans;
        this.use = use;
        this.decimals = decimals;
    }

    /** Call it before rendering the plan's expressions. */
    void survey(Plan plan) {
        growth.learn(plan);
    }

    String render(Scalar expression) {
        Plans.requireFewParts(++parts);
        return expression.accept(this);
    }

    /** For WHERE or ON, which need none of the detours that values take, and whose plain forms the engine joins by. */
    String condition(Scalar expression) {
        if (expression instanceof Scalar.Subquery test && test.operands().size() == 1) {
            return any(test);
        }
        if (!(expression instanceof Scalar.Call call)) {
            return render(expression);
        }
        if (call.name().equals("and") || call.name().equals("or")) {
            return call.arguments().stream()
                    .map(this::condition)
                    .collect(Collectors.joining(" " + call.name() + " ", "(", ")"));
        }
        return Comparison.find(call.name()).isPresent() ? plain(call) : render(call);
    }

    String list(List<Scalar> expressions) {
        return expressions.stream().map(this::render).collect(Collectors.joining(", "));
    }

    @Override
    public String constant(Scalar.Constant constant) {
        return EngineSql.literal(constant.value(), constant.type());
    }

    @Override
    public String reference(Scalar.Reference reference) {
        use.accept(reference.symbol());
        return SelectBlock.name(reference.symbol());
    }

    @Override
    public String call(Scalar.Call call) {
        Scalar narrow = decimals.narrow(call);
        if (!narrow.type().equals(call.type())) {
            return EngineSql.typed(render(narrow), call.type());
        }
        return comparesWideColumns(call)
                ? filling.fill(call.arguments(), operands -> compared(call, operands))
                : plain(call);
    }

    private static String compared(Scalar.Call call, List<String> operands) {
        String operator = call.name().equals("in") ? "=" : call.name();
        return operands.stream()
                .skip(1)
                .map(other -> EngineSql.compared(operands.get(0), operator, other))
                .collect(Collectors.joining(" OR ", "(", ")"));
    }

    private String plain(Scalar.Call call) {
        return EngineSql.typed(
                filling.fill(
                        growth.checkedArguments(call),
                        arguments -> call.rendering().render(arguments, engine)),
                call.type());
    }

    private static boolean comparesWideColumns(Scalar.Call call) {
        List<Scalar> operands = call.arguments();
        return (call.name().equals("in") || Comparison.find(call.name()).isPresent())
                && EngineSql.comparesOnlyAsCondition(operands.get(0).type())
                && !(operands.get(0) instanceof Scalar.Constant)
                && !operands.stream().skip(1).allMatch(Scalar.Constant.class::isInstance);
    }

    @Override
    public String cast(Scalar.Cast cast) {
        DataType from = cast.operand().type();
        return "("
                + filling.fill(
                        cast.children(), operand -> CastSql.cast(operand.get(0), from, cast.type(), zone, engine))
                + ")";
    }

    @Override
    public String aggregate(Scalar.Aggregate call) {
        return invoke(call, "", "");
    }

    @Override
    public String window(Scalar.Window window) {
        Scalar.Frame frame = window.frame();
        String over = (window.partition().isEmpty() ? "" : "PARTITION BY " + list(window.partition()))
                + orderBy(window.order())
                + (frame == null ? "" : frame.sql());
        return invoke(window.function(), window.ignoreNulls() ? " IGNORE NULLS" : "", " OVER (" + over + ")");
    }

    @Override
    public String subquery(Scalar.Subquery subquery) {
        return switch (subquery.form()) {
            case VALUE -> "(" + plans.whole(subquery.plan()) + ")";
            case EXISTS -> "EXISTS (" + plans.usedPart(subquery.plan()) + ")";
            case ANY -> needsCounting(subquery) ? counted(subquery) : any(subquery);
        };
    }

    private String any(Scalar.Subquery test) {
        return "((" + list(test.operands()) + ") " + test.comparison() + " ANY (" + plans.whole(test.plan()) + "))";
    }

    /**
     * The engine's correlated IN takes one column only. And if anything in it may fail or is a fresh draw, a NULL among
     * the values for one outer row turns false into NULL for all.
     */
    private static boolean needsCounting(Scalar.Subquery test) {
        return test.comparison().equals("=")
                && Plans.isCorrelated(test.plan())
                && test.operands().stream()
                        .noneMatch(
                                operand -> operand.isVolatile() || operand.contains(Scalar.Window.class::isInstance));
    }

    private String counted(Scalar.Subquery test) {
        String equal = Streams.zip(
                        test.operands().stream(),
                        test.plan().outputs().stream(),
                        (operand, column) -> filling.fill(
                                List.of(operand),
                                value -> EngineSql.compared(value.get(0), "=", SelectBlock.name(column))))
                .collect(Collectors.joining(" AND "));
        return "(SELECT CASE WHEN bool_or(met) THEN true WHEN count(met) = count(*) THEN false END FROM (SELECT %s AS met FROM (%s)))"
                .formatted(equal, plans.whole(test.plan()));
    }

    private String invoke(Scalar.Aggregate call, String nulls, String over) {
        List<String> arguments =
                decimals.arguments(call).stream().map(this::render).toList();
        String order = orderBy(call.order());
        Scalar.Invocation invocation = (function, values) -> function + (call.distinct() ? "(DISTINCT " : "(")
                + String.join(", ", values) + order + nulls + ")" + over;
        return EngineSql.typed(call.rendering().render(arguments, invocation, engine), call.type());
    }

    private String orderBy(List<SortKey> keys) {
        StringJoiner clause = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
        for (SortKey key : keys) {
            String value = render(key.value());
            // The engine refuses a bare constant here.
            boolean constant = key.value() instanceof Scalar.Constant;
            clause.add((constant ? EngineSql.typed(value, key.value().type()) : value) + SelectBlock.direction(key));
        }
        return clause.toString();
    }

    private String let(List<String> values, Function<List<String>, String> body) {
        List<String> names = values.stream().map(value -> "v" + ++variables).toList();
        return EngineSql.let(names, values, body.apply(names));
    }
}
