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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints expressions, each in a form that is safe beside any operator and has its type's engine type. */
final class ScalarRenderer implements Scalar.Visitor<String> {
    // No SQL holds a NUL, so this cannot be mistaken for a user's text.
    private static final Pattern PLACEHOLDER = Pattern.compile("\0(\\d+)\0");
    private static final int LONGEST_REPEATED = 1000;

    private final EngineConnection engine;
    private final ZoneId zone;
    private final Renderer plans;
    private final Consumer<Symbol> use;
    private final ShortDecimals decimals;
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
                fill(call.arguments(), arguments -> call.rendering().render(arguments, engine)), call.type());
    }

    @Override
    public String cast(Scalar.Cast cast) {
        DataType from = cast.operand().type();
        return "(" + fill(cast.children(), operand -> CastSql.cast(operand.get(0), from, cast.type(), zone, engine))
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
                + (frame == null ? "" : frame(frame));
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

    private static String frame(Scalar.Frame frame) {
        return (frame.rows() ? " ROWS" : " RANGE") + " BETWEEN " + bound(frame.start(), "PRECEDING") + " AND "
                + bound(frame.end(), "FOLLOWING");
    }

    private static String bound(@Nullable Long distance, String unbounded) {
        if (distance == null) {
            return "UNBOUNDED " + unbounded;
        }
        return distance == 0 ? "CURRENT ROW" : Math.abs(distance) + (distance < 0 ? " PRECEDING" : " FOLLOWING");
    }

    /**
     * Fills a template with its arguments. Where it repeats one that is a fresh draw each time, or so long that nested
     * calls would multiply the text, the arguments are computed once and named.
     */
    private String fill(List<Scalar> arguments, Function<List<String>, String> template) {
        List<Scalar> compound = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        List<String> slots = new ArrayList<>();
        for (Scalar argument : arguments) {
            if (argument instanceof Scalar.Constant || argument instanceof Scalar.Reference) {
                slots.add(render(argument));
            } else {
                slots.add("\0" + texts.size() + "\0");
                compound.add(argument);
                texts.add(render(argument));
            }
        }
        String sql = template.apply(slots);
        Set<Integer> seen = new HashSet<>();
        boolean once = PLACEHOLDER
                .matcher(sql)
                .results()
                .map(slot -> Integer.parseInt(slot.group(1)))
                .anyMatch(i -> !seen.add(i)
                        && (texts.get(i).length() > LONGEST_REPEATED
                                || compound.get(i).isVolatile()));
        if (!once) {
            return substitute(sql, texts);
        }
        List<String> names = texts.stream().map(text -> "v" + ++variables).toList();
        return EngineSql.let(names, texts, substitute(sql, names));
    }

    private static String substitute(String sql, List<String> values) {
        return PLACEHOLDER
                .matcher(sql)
                .replaceAll(slot -> Matcher.quoteReplacement(values.get(Integer.parseInt(slot.group(1)))));
    }
}
