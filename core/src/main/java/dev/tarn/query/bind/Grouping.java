package dev.tarn.query.bind;

import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.GroupBy;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The aggregation step of one SELECT: it gathers keys and aggregates, and restates expressions over their results. */
final class Grouping {
    private static final int MOST_SETS = 4096;

    private final Binder binder;
    private final Symbols symbols;
    private final Scope outer;
    private final Map<Symbol, Attribute> inputs = new HashMap<>();
    private final List<Assignment> computedFirst = new ArrayList<>();
    private final Map<Scalar, Symbol> keys = new LinkedHashMap<>();
    private final Map<Scalar, Assignment> aggregates = new LinkedHashMap<>();
    private List<List<Symbol>> sets = List.of(List.of());

    Grouping(Binder binder, List<Attribute> inputs, Scope outer) {
        this.binder = binder;
        this.symbols = binder.symbols();
        this.outer = outer;
        inputs.forEach(attribute -> this.inputs.put(attribute.symbol(), attribute));
    }

    void groupBy(GroupBy clause, Function<Expression, Scalar> binder) {
        Function<List<Expression>, List<Symbol>> bindSet =
                set -> set.stream().map(binder).map(this::key).toList();
        List<Symbol> listed = bindSet.apply(clause.keys());
        if (clause.kind() == GroupBy.Kind.CUBE && Math.pow(2, listed.size()) > MOST_SETS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "This CUBE makes more than " + MOST_SETS + " grouping sets",
                    clause.position(),
                    "List the ones that you need with GROUPING SETS.");
        }
        sets = switch (clause.kind()) {
            case PLAIN -> List.of(listed);
            case ROLLUP ->
                IntStream.rangeClosed(0, listed.size())
                        .mapToObj(size -> listed.subList(0, size))
                        .toList();
            case CUBE ->
                IntStream.range(0, 1 << listed.size())
                        .mapToObj(mask -> subset(listed, mask))
                        .toList();
            case GROUPING_SETS -> clause.sets().stream().map(bindSet).toList();
        };
    }

    /** The expression as it is computed from the groups. */
    Scalar over(Scalar expression, Position position) {
        Scalar restated = Plans.replace(expression, part -> {
            Symbol key = keys.get(part);
            // A constant is a key only as a whole item, which a grouping set may then leave out.
            if (key != null && (!(part instanceof Scalar.Constant) || (sets.size() > 1 && part.equals(expression)))) {
                return new Scalar.Reference(key, part.nullable() || sets.size() > 1);
            }
            if (binder.groupsLoosely()
                    && part instanceof Scalar.Reference column
                    && inputs.containsKey(column.symbol())
                    && !keys.containsValue(column.symbol())) {
                return aggregate(
                        binder.functions().aggregate("any_value", List.of(column), false, List.of()), position);
            }
            return part instanceof Scalar.Aggregate call ? aggregate(call, position) : null;
        });
        for (Symbol symbol : Plans.symbolsIn(restated)) {
            Attribute loose = inputs.get(symbol);
            if (loose != null && !keys.containsValue(symbol)) {
                throw new TarnException(
                        ErrorCode.INVALID_GROUPING,
                        "Column '" + loose.name() + "' is neither in GROUP BY nor in an aggregate function",
                        position,
                        "Add it to GROUP BY, or write any_value(" + loose.name() + ").");
            }
        }
        return restated;
    }

    Plan plan(Plan input) {
        List<Assignment> results = List.copyOf(aggregates.values());
        return new Plan.Aggregate(Symbols.extend(input, computedFirst), List.copyOf(keys.values()), sets, results);
    }

    private Symbol key(Scalar value) {
        return keys.computeIfAbsent(value, this::input);
    }

    // The engine would take a column of an outer query as a call to aggregate that query.
    private Symbol input(Scalar value) {
        if (value instanceof Scalar.Reference reference && inputs.containsKey(reference.symbol())) {
            return reference.symbol();
        }
        computedFirst.add(symbols.assign("", value));
        return computedFirst.get(computedFirst.size() - 1).symbol();
    }

    private Scalar aggregate(Scalar.Aggregate call, Position position) {
        Assignment result = aggregates.computeIfAbsent(call, unused -> symbols.assign("", withInputs(call, position)));
        return new Scalar.Reference(result.symbol(), call.nullable());
    }

    private Scalar withInputs(Scalar.Aggregate call, Position position) {
        if (call.name().equals(AggregateBinder.GROUPING)) {
            return call.map(argument -> {
                Symbol key = keys.get(argument);
                if (key == null) {
                    throw new TarnException(
                            ErrorCode.INVALID_GROUPING, "GROUPING takes only GROUP BY items", position, "");
                }
                return key.reference();
            });
        }
        Set<Symbol> read = Plans.symbolsIn(call);
        if (read.stream().anyMatch(outer::holds)
                && Collections.disjoint(read, inputs.keySet())
                && !call.contains(Scalar.Subquery.class::isInstance)) {
            throw TarnException.unsupported(
                    "An aggregate of only an outer query's columns", position, "Compute it in the outer query.");
        }
        return call.map(argument -> argument.isVolatile() ? input(argument).reference() : argument);
    }

    private static List<Symbol> subset(List<Symbol> all, int mask) {
        return IntStream.range(0, all.size())
                .filter(i -> (mask >> i & 1) == 1)
                .mapToObj(all::get)
                .toList();
    }
}
