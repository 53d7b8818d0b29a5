package dev.tarn.query.prune;

import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds, for each scan, conditions that a row must meet to matter to the result. They may also mention other tables'
 * columns; pruning takes those as unknown.
 */
public final class ScanConditions {
    private static final int LARGEST_INLINED = 8;

    private final IdentityHashMap<Plan.Scan, List<Scalar>> found = new IdentityHashMap<>();

    private final IdentityHashMap<Plan.Source, List<Scalar>> sources = new IdentityHashMap<>();

    private ScanConditions() {}

    public static IdentityHashMap<Plan.Scan, List<Scalar>> of(Plan plan) {
        ScanConditions search = new ScanConditions();
        search.visit(plan, List.of());
        return search.found;
    }

    /** The same for the tables outside the warehouse. */
    public static IdentityHashMap<Plan.Source, List<Scalar>> ofSources(Plan plan) {
        ScanConditions search = new ScanConditions();
        search.visit(plan, List.of());
        return search.sources;
    }

    private void visit(Plan plan, List<Scalar> above) {
        Plans.subqueries(plan).forEach(subquery -> visit(subquery, List.of()));
        if (plan instanceof Plan.Scan scan) {
            found.put(scan, above);
        } else if (plan instanceof Plan.Source source) {
            sources.put(source, above);
        } else if (plan instanceof Plan.Filter filter) {
            visit(filter.input(), with(above, filter.condition()));
        } else if (plan instanceof Plan.Extend extend) {
            extend(extend, above);
        } else if (plan instanceof Plan.Join join) {
            join(join, above);
        } else if (plan instanceof Plan.With with) {
            with.shared().forEach(table -> visit(table.plan(), List.of()));
            visit(with.body(), above);
        } else if (plan instanceof Plan.Combine || plan instanceof Plan.Read) {
            plan.inputs().forEach(input -> visit(input, renamed(above, plan.outputs(), input.outputs())));
        } else {
            plan.inputs().forEach(input -> visit(input, letsThrough(plan) ? above : List.of()));
        }
    }

    /** Whether leaving out a row of the input only leaves out rows of the output with the same values. */
    private static boolean letsThrough(Plan plan) {
        if (plan instanceof Plan.Aggregate aggregate) {
            return aggregate.sets().size() == 1 && !aggregate.keys().isEmpty();
        }
        return plan instanceof Plan.Project
                || plan instanceof Plan.Unnest
                || plan instanceof Plan.Sort
                || plan instanceof Plan.Distinct;
    }

    private void extend(Plan.Extend extend, List<Scalar> above) {
        Map<Symbol, Scalar> values = new HashMap<>();
        for (Assignment added : extend.added()) {
            if (added.value().contains(Scalar.Window.class::isInstance)) {
                visit(extend.input(), List.of());
                return;
            }
            if (!added.value().isVolatile() && isChain(added.value(), LARGEST_INLINED)) {
                values.put(added.symbol(), added.value());
            }
        }
        visit(extend.input(), substitute(above, values));
    }

    // An expression that reads a column twice would double the conditions at every level.
    private static boolean isChain(Scalar value, int length) {
        List<Scalar> children = value.children();
        return children.isEmpty() || (children.size() == 1 && length > 0 && isChain(children.get(0), length - 1));
    }

    private void join(Plan.Join join, List<Scalar> above) {
        List<Scalar> matched = List.of(join.condition());
        List<Scalar> both = with(above, join.condition());
        visit(
                join.left(),
                switch (join.kind()) {
                    case INNER, SEMI -> both;
                    case LEFT, ANTI -> above;
                    case RIGHT -> matched;
                    case FULL -> List.of();
                });
        visit(
                join.right(),
                switch (join.kind()) {
                    case INNER -> both;
                    case LEFT, SEMI, ANTI -> matched;
                    case RIGHT -> above;
                    case FULL -> List.of();
                });
    }

    private static List<Scalar> renamed(List<Scalar> conditions, List<Symbol> from, List<Symbol> to) {
        Map<Symbol, Scalar> values = new HashMap<>();
        IntStream.range(0, from.size())
                .forEach(i -> values.put(from.get(i), to.get(i).reference()));
        return substitute(conditions, values);
    }

    private static List<Scalar> substitute(List<Scalar> conditions, Map<Symbol, Scalar> values) {
        return conditions.stream()
                .map(condition -> Plans.replace(
                        condition,
                        part -> part instanceof Scalar.Reference column ? values.get(column.symbol()) : null))
                .toList();
    }

    private static List<Scalar> with(List<Scalar> conditions, Scalar another) {
        return Stream.concat(conditions.stream(), Stream.of(another)).toList();
    }
}
