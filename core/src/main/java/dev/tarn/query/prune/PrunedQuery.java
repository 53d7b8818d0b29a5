package dev.tarn.query.prune;

import dev.tarn.formats.TableSource;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.types.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * A plan with what each of its scans and sources reads.
 *
 * @param lastSymbol no symbol of the plan has a higher number, but for those of lambdas
 */
public record PrunedQuery(
        Plan plan,
        List<Field> fields,
        Map<Plan.Scan, Selection> selections,
        Function<Plan.Source, TableSource.Read> reads,
        int lastSymbol) {
    public Selection selection(Plan.Scan scan) {
        return Objects.requireNonNull(selections.get(scan));
    }

    public boolean readsOnlyTables() {
        return !Plans.anyStep(plan, Plan.Source.class::isInstance);
    }

    public boolean isVolatile() {
        return Plans.isVolatile(plan);
    }

    /** Whether the plan only takes the first rows of a table. */
    public boolean isGlance() {
        Plan step = plan;
        boolean limited = false;
        while (step instanceof Plan.Limit || step instanceof Plan.Project || step instanceof Plan.Extend) {
            limited |= step instanceof Plan.Limit;
            step = step.inputs().get(0);
        }
        return limited && step instanceof Plan.Scan;
    }

    public long estimatedRows() {
        return estimate(plan);
    }

    private long estimate(Plan step) {
        if (step instanceof Plan.Scan scan) {
            return selection(scan).rows();
        }
        if (step instanceof Plan.Source source) {
            return reads.apply(source).rows().estimatedRows();
        }
        long largest = step.inputs().stream().mapToLong(this::estimate).max().orElse(1);
        if (step instanceof Plan.Limit limit && limit.count() != null) {
            return Math.min(largest, limit.count());
        }
        return step instanceof Plan.Aggregate ? largest / 100 + 1 : largest;
    }
}
