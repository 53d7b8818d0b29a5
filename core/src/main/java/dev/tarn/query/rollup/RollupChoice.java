package dev.tarn.query.rollup;

import dev.tarn.catalog.Partition;
import dev.tarn.query.function.Functions;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.plan.ViewPlan;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.types.DataType;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Lets each scan of a SELECT read the cheapest of its table's indexes that gives the same answer. */
public final class RollupChoice {
    /** How much each leading key that WHERE compares with a constant is taken to cut the rows that are read. */
    private static final double KEY_SELECTIVITY = 0.25;

    private static final Set<String> COMPARISONS = Set.of("=", "<", "<=", ">", ">=", "<=>", "in");

    private final Functions functions;
    private final ZoneId zone;
    private final BiFunction<String, DataType, Symbol> symbols;
    private final BiFunction<RollupDefinition.View, Plan.Scan, ViewPlan> views;

    /** {@code symbols} makes a new symbol of the statement, and {@code views} binds a view's query to a scan. */
    public RollupChoice(
            Functions functions,
            ZoneId zone,
            BiFunction<String, DataType, Symbol> symbols,
            BiFunction<RollupDefinition.View, Plan.Scan, ViewPlan> views) {
        this.functions = functions;
        this.zone = zone;
        this.symbols = symbols;
        this.views = views;
    }

    /** {@code select} is the plan of one SELECT over this FROM. What comes back has the same outputs. */
    public Plan choose(Plan from, Plan select) {
        List<Plan.Scan> scans = Block.scans(from).stream()
                .filter(scan -> !scan.table().definition().rollups().isEmpty() && !scan.withTombstones())
                .toList();
        if (scans.isEmpty()) {
            return select;
        }
        Block block = Block.of(from, select);
        for (Plan.Scan scan : scans) {
            block = cheapest(block, scan);
        }
        return block.plan();
    }

    private Block cheapest(Block block, Plan.Scan scan) {
        Block best = block;
        double least =
                cost(scan, scan.outputs().subList(0, scan.table().definition().keyCount()), block);
        boolean bestIsPlain = true;
        for (RollupDefinition rollup : scan.table().definition().rollups()) {
            Candidate candidate = candidate(rollup, scan, block).orElse(null);
            Block restated = candidate == null ? null : candidate.restate(block).orElse(null);
            if (candidate == null || restated == null) {
                continue;
            }
            Plan.Scan other = candidate.scan();
            double cost = cost(other, candidate.keys(), restated);
            boolean plain = rollup.view() == null && !candidate.groups();
            if (cost < least || (cost == least && bestIsPlain && !plain)) {
                best = restated.reading(scan, other);
                best = candidate.groups() ? Regrouping.avoid(best, other, candidate.keys(), functions) : best;
                least = cost;
                bestIsPlain = plain;
            }
        }
        return best;
    }

    /** A view stands in only for a lone table: an outer join would give NULL for what it has computed. */
    private Optional<Candidate> candidate(RollupDefinition rollup, Plan.Scan scan, Block block) {
        RollupDefinition.View view = rollup.view();
        if (view == null) {
            boolean chancy = block.expressions().stream().anyMatch(Scalar::isVolatile);
            return chancy ? Optional.empty() : Optional.of(new Candidate(rollup, null, scan, functions, symbols));
        }
        if (!(block.from() instanceof Plan.Scan)) {
            return Optional.empty();
        }
        ViewPlan plan = views.apply(view, scan);
        boolean computes = Stream.concat(plan.filter().stream(), plan.values().stream())
                .anyMatch(value -> value.contains(part -> part instanceof Scalar.Call || part instanceof Scalar.Cast));
        boolean otherZone = !view.zone().normalized().equals(zone.normalized());
        return computes && otherZone
                ? Optional.empty()
                : Optional.of(new Candidate(rollup, plan, scan, functions, symbols));
    }

    private static double cost(Plan.Scan scan, List<Symbol> keys, Block block) {
        Set<Symbol> compared = new HashSet<>();
        for (Scalar condition : block.conditions()) {
            Set<Symbol> read = Plans.symbolsIn(condition);
            if (read.size() == 1
                    && condition instanceof Scalar.Call call
                    && COMPARISONS.contains(call.name())
                    && call.arguments().stream().anyMatch(Scalar.Reference.class::isInstance)) {
                compared.addAll(read);
            }
        }
        long rows = scan.partitions().stream().mapToLong(Partition::rows).sum();
        return (rows + 1)
                * Math.pow(KEY_SELECTIVITY, (double)
                        keys.stream().takeWhile(compared::contains).count());
    }
}
