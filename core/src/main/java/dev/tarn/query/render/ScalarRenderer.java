package dev.tarn.query.render;

import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.function.ShortDecimals;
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
    private int variables;

    ScalarRenderer(EngineConnection engine, ZoneId zone, Renderer plans, Consumer<Symbol> use, ShortDecimals decimals) {
        this.engine = engine;
        this.zone = zone;
        this.plans = plans;
        this.use = use;
        this.decimals = decimals;
    }

    String render(Scalar expression) {
        return expression.accept(this);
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
        return EngineSql.typed(
                filling.fill(call.arguments(), arguments -> call.rendering().render(arguments, engine)), call.type());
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
            case ANY ->
                "((" + list(subquery.operands()) + ") " + subquery.comparison() + " ANY ("
                        + plans.whole(subquery.plan()) + "))";
        };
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
