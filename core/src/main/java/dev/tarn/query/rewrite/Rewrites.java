package dev.tarn.query.rewrite;

import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.prune.Selection;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.query.usage.ShortcutUse;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Tries each rewrite on the aggregations of one plan. */
public final class Rewrites {
    private final Function<Plan.Scan, Selection> selections;
    private final ShortcutUse use;
    private int lastSymbol;

    /** New symbols are numbered after {@code lastSymbol}. */
    public Rewrites(Function<Plan.Scan, Selection> selections, int lastSymbol, ShortcutUse use) {
        this.use = use;
        this.selections = selections;
        this.lastSymbol = lastSymbol;
    }

    /** A plan with the same outputs and rows. No rewrite applies to its own result. */
    public Optional<Plan> faster(Plan.Aggregate aggregate) {
        if (aggregate.sets().size() != 1) {
            return Optional.empty();
        }
        return noted(Shortcut.KNOWN_TOTALS, KnownTotals.of(aggregate, this))
                .or(() -> noted(Shortcut.KEY_SLICES, KeySlices.of(aggregate, this)))
                .or(() -> noted(Shortcut.EARLY_GROUPING, EarlyGrouping.of(aggregate, this)));
    }

    private Optional<Plan> noted(Shortcut shortcut, Optional<Plan> rewritten) {
        rewritten.ifPresent(plan -> use.note(shortcut));
        return rewritten;
    }

    /** Whether a rewrite is to be made even where it does not pay. */
    boolean areForced() {
        return use.forced();
    }

    /** The one scan that these rows come from, if nothing but filters and computed columns stands between. */
    Optional<ScannedRows> scanned(Plan plan) {
        List<Scalar> filters = new ArrayList<>();
        Set<Symbol> known = new HashSet<>();
        Set<Symbol> read = new HashSet<>();
        Plan step = plan;
        for (; !(step instanceof Plan.Scan); step = step.inputs().get(0)) {
            if (!(step instanceof Plan.Filter || step instanceof Plan.Extend || step instanceof Plan.Project)
                    || !step.expressions().stream().allMatch(Rewrites::isOfOneRow)) {
                return Optional.empty();
            }
            if (step instanceof Plan.Filter filter) {
                filters.add(filter.condition());
            }
            known.addAll(step.outputs());
            step.expressions().forEach(value -> read.addAll(Plans.symbolsIn(value)));
        }
        Plan.Scan scan = (Plan.Scan) step;
        known.addAll(scan.outputs());
        // Otherwise it is a subquery that reads its outer query's row.
        return known.containsAll(read)
                ? Optional.of(new ScannedRows(scan, selections.apply(scan).files(), filters))
                : Optional.empty();
    }

    Symbol newSymbol(DataType type) {
        return new Symbol(++lastSymbol, "", type);
    }

    static boolean isOfOneRow(Scalar value) {
        return !value.isVolatile()
                && !value.contains(part -> part instanceof Scalar.Window || part instanceof Scalar.Subquery);
    }

    /** Operands of one type, with an operator of the engine's between them. */
    static Scalar condition(String operator, List<Scalar> operands) {
        return new Scalar.Call(
                operator,
                operands,
                DataType.BOOLEAN,
                new Scalar.Traits(true, false),
                (sql, engine) -> String.join(" " + operator + " ", sql));
    }
}
