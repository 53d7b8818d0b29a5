package dev.tarn.query.rollup;

import dev.tarn.query.function.Functions;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Leaves out a GROUP BY whose groups a rollup has made already, so that each holds one row. */
final class Regrouping {
    private Regrouping() {}

    /** The block must read this scan of a rollup that merges rows, which has these keys. */
    static Block avoid(Block block, Plan.Scan scan, List<Symbol> keys, Functions functions) {
        if (!(block.from() instanceof Plan.Scan) || mayRepeatKeys(scan)) {
            return block;
        }
        Map<Symbol, Symbol> copies = new HashMap<>();
        List<Plan> steps = new ArrayList<>(block.steps());
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) instanceof Plan.Extend extend) {
                extend.added()
                        .forEach(added ->
                                symbolOf(added.value()).ifPresent(source -> copies.put(added.symbol(), source)));
            } else if (steps.get(i) instanceof Plan.Aggregate grouped && isRedundant(grouped, keys, copies)) {
                List<Assignment> results = grouped.aggregates().stream()
                        .map(result -> new Assignment(
                                result.symbol(),
                                functions.cast(
                                        result.value().children().get(0),
                                        result.symbol().type())))
                        .toList();
                steps.set(
                        i,
                        results.isEmpty()
                                ? new Plan.Project(grouped.input(), grouped.keys())
                                : new Plan.Extend(grouped.input(), results));
            }
        }
        return new Block(block.from(), steps);
    }

    /** Rows merge only within a partition. */
    private static boolean mayRepeatKeys(Plan.Scan scan) {
        return (!scan.table().definition().partitioning().isPartitioned()
                        && scan.partitions().size() > 1)
                || scan.partitions().stream()
                        .anyMatch(partition -> partition.definition().isTemporary());
    }

    private static boolean isRedundant(Plan.Aggregate grouped, List<Symbol> keys, Map<Symbol, Symbol> copies) {
        return grouped.sets().size() == 1
                && grouped.sets().get(0).stream()
                        .map(key -> copies.getOrDefault(key, key))
                        .toList()
                        .containsAll(keys)
                && grouped.aggregates().stream()
                        .allMatch(result -> givesItsLoneValue((Scalar.Aggregate) result.value()));
    }

    private static boolean givesItsLoneValue(Scalar.Aggregate call) {
        return Set.of("sum", "min", "max").contains(call.name())
                || (call.name().equals("sum0") && !call.arguments().get(0).nullable());
    }

    private static Optional<Symbol> symbolOf(Scalar value) {
        return value instanceof Scalar.Reference column ? Optional.of(column.symbol()) : Optional.empty();
    }
}
