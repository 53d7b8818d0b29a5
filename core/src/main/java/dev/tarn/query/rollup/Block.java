package dev.tarn.query.rollup;

import dev.tarn.query.function.Functions;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One SELECT: its FROM, and the steps above that, lowest first. Each of those has a single input. */
record Block(Plan from, List<Plan> steps) {

    static Block of(Plan from, Plan top) {
        Deque<Plan> steps = new ArrayDeque<>();
        for (Plan step = top; !isSame(step, from); step = step.inputs().get(0)) {
            steps.addFirst(step);
        }
        return new Block(from, List.copyOf(steps));
    }

    /** The scans that a FROM joins directly. Those of its subqueries have had their own choice. */
    static List<Plan.Scan> scans(Plan from) {
        if (from instanceof Plan.Join join) {
            return Stream.concat(scans(join.left()).stream(), scans(join.right()).stream())
                    .toList();
        }
        return from instanceof Plan.Scan scan ? List.of(scan) : List.of();
    }

    /** The steps put on top of each other again. */
    Plan plan() {
        Plan plan = from;
        for (Plan step : steps) {
            plan = restated(step, plan, UnaryOperator.identity());
        }
        return plan;
    }

    Block reading(Plan.Scan old, Plan.Scan other) {
        return new Block(replaced(from, old, other), steps);
    }

    /** Changes the expressions that read single rows of FROM. Those above a grouping see only its results. */
    Block mapped(UnaryOperator<Scalar> change) {
        List<Plan> changed = new ArrayList<>();
        boolean grouped = false;
        for (Plan step : steps) {
            changed.add(grouped ? step : restated(step, step.inputs().get(0), change));
            grouped |= step instanceof Plan.Aggregate;
        }
        return new Block(from, changed);
    }

    /** The conjuncts of WHERE. */
    List<Scalar> conditions() {
        return steps.get(0) instanceof Plan.Filter filter ? Plans.conjuncts(filter.condition()) : List.of();
    }

    Block where(List<Scalar> conditions, Functions functions) {
        List<Plan> changed = new ArrayList<>(steps.subList(steps.get(0) instanceof Plan.Filter ? 1 : 0, steps.size()));
        conditions.stream()
                .reduce((left, right) -> functions.scalar("and", List.of(left, right)))
                .ifPresent(condition -> changed.add(0, new Plan.Filter(from, condition)));
        return new Block(from, changed);
    }

    /** The expressions of the joins, then those of the steps. */
    List<Scalar> expressions() {
        return Stream.concat(joinConditions(from), steps.stream().flatMap(step -> step.expressions().stream()))
                .toList();
    }

    private static Stream<Scalar> joinConditions(Plan plan) {
        return plan instanceof Plan.Join join
                ? Stream.concat(
                        Stream.of(join.condition()), join.inputs().stream().flatMap(Block::joinConditions))
                : Stream.empty();
    }

    private static Plan replaced(Plan plan, Plan.Scan old, Plan.Scan other) {
        if (plan instanceof Plan.Join join) {
            return new Plan.Join(
                    join.kind(),
                    replaced(join.left(), old, other),
                    replaced(join.right(), old, other),
                    join.condition());
        }
        return isSame(plan, old) ? other : plan;
    }

    private static Plan restated(Plan step, Plan input, UnaryOperator<Scalar> change) {
        UnaryOperator<List<Assignment>> each = all -> all.stream()
                .map(one -> new Assignment(one.symbol(), change.apply(one.value())))
                .toList();
        if (step instanceof Plan.Filter filter) {
            return new Plan.Filter(input, change.apply(filter.condition()));
        }
        if (step instanceof Plan.Extend extend) {
            return new Plan.Extend(input, each.apply(extend.added()));
        }
        if (step instanceof Plan.Aggregate grouped) {
            return new Plan.Aggregate(input, grouped.keys(), grouped.sets(), each.apply(grouped.aggregates()));
        }
        if (step instanceof Plan.Sort sort) {
            return new Plan.Sort(input, sort.keys());
        }
        return step instanceof Plan.Distinct
                ? new Plan.Distinct(input)
                : new Plan.Project(input, ((Plan.Project) step).outputs());
    }

    // Comparing two plans by value would compare their tables' files.
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Plan one, Plan other) {
        return one == other;
    }
}
