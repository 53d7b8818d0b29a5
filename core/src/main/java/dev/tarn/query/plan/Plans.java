package dev.tarn.query.plan;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Walks over plans and expressions. */
public final class Plans {
    private static final int MOST_PARTS = 100_000;

    private Plans() {}

    /** The engine takes kilobytes for each operator, call, column and value, and counts none of that as its memory. */
    public static void requireFewParts(long parts) {
        if (parts > MOST_PARTS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query's expressions have more than " + MOST_PARTS + " parts",
                    "Load long lists into a table, and compute what is used twice in a subquery.");
        }
    }

    /** Visits the expression and all its parts, leaving out those in a subquery's plan. */
    public static void forEachPart(Scalar expression, Consumer<Scalar> action) {
        action.accept(expression);
        expression.children().forEach(child -> forEachPart(child, action));
    }

    /** The plans of the subqueries in this step's own expressions. */
    public static List<Plan> subqueries(Plan step) {
        List<Plan> plans = new ArrayList<>();
        for (Scalar expression : step.expressions()) {
            forEachPart(expression, part -> {
                if (part instanceof Scalar.Subquery subquery) {
                    plans.add(subquery.plan());
                }
            });
        }
        return plans;
    }

    /** Whether the plan has such a step, in its subqueries too. */
    public static boolean anyStep(Plan plan, Predicate<Plan> test) {
        return test.test(plan)
                || plan.inputs().stream().anyMatch(input -> anyStep(input, test))
                || subqueries(plan).stream().anyMatch(subquery -> anyStep(subquery, test));
    }

    /** Whether the plan may give other rows each time that it runs. */
    public static boolean isVolatile(Plan plan) {
        return anyStep(plan, step -> step.expressions().stream().anyMatch(Scalar::isVolatile));
    }

    /** Whether the plan reads a column of a query around it. */
    public static boolean isCorrelated(Plan plan) {
        Set<Symbol> read = new LinkedHashSet<>();
        collect(plan, read);
        return !anyStep(plan, step -> {
            step.outputs().forEach(read::remove);
            return read.isEmpty();
        });
    }

    /** The conditions that AND joins to make this one. */
    public static List<Scalar> conjuncts(Scalar condition) {
        return condition instanceof Scalar.Call call && call.name().equals("and")
                ? call.arguments().stream()
                        .flatMap(part -> conjuncts(part).stream())
                        .toList()
                : List.of(condition);
    }

    /** Every symbol that the expression reads, in its subqueries too. */
    public static Set<Symbol> symbolsIn(Scalar expression) {
        Set<Symbol> symbols = new LinkedHashSet<>();
        collect(expression, symbols);
        return symbols;
    }

    /** Puts the mapped expression in place of each outermost part that has one. */
    public static Scalar replace(Scalar expression, Function<Scalar, @Nullable Scalar> mapping) {
        Scalar mapped = mapping.apply(expression);
        return mapped != null ? mapped : expression.map(child -> replace(child, mapping));
    }

    private static void collect(Scalar expression, Set<Symbol> symbols) {
        forEachPart(expression, part -> {
            if (part instanceof Scalar.Reference reference) {
                symbols.add(reference.symbol());
            } else if (part instanceof Scalar.Subquery subquery) {
                collect(subquery.plan(), symbols);
            }
        });
    }

    private static void collect(Plan plan, Set<Symbol> symbols) {
        plan.expressions().forEach(expression -> collect(expression, symbols));
        plan.inputs().forEach(input -> collect(input, symbols));
    }
}
