package dev.tarn.session.spark;

import dev.tarn.engine.EngineConnection;
import dev.tarn.query.SharedQuery;
import dev.tarn.query.function.CallContext;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.Field;
import java.util.List;
import java.util.function.Function;

/**
 * One statement's query, bound and permitted.
 *
 * @param id the statement's number in this process
 * @param views gives the Iceberg metadata file of a scan's rows, as the statement's snapshot has them
 * @param engine tells when the statement is cancelled, and lists the rows that only Tarn has
 */
public record SparkJob(
        String url, long id, SharedQuery query, Function<Plan.Scan, String> views, EngineConnection engine) {
    public Plan plan() {
        return query.plan();
    }

    public List<Field> fields() {
        return query.fields();
    }

    public CallContext call() {
        return query.call();
    }

    /** False for what clients ask about the server: a query of system tables alone, or of nothing but constants. */
    public boolean readsData() {
        if (Plans.anyStep(plan(), step -> step instanceof Plan.Scan || step instanceof Plan.Source)) {
            return Plans.anyStep(
                    plan(),
                    step -> step instanceof Plan.Scan
                            || (step instanceof Plan.Source source
                                    && !source.table().isListed()));
        }
        return Plans.anyStep(plan(), step -> !step.expressions().stream().allMatch(SparkJob::isAtHand));
    }

    private static boolean isAtHand(Scalar value) {
        return value.isLiteral() || value instanceof Scalar.Reference;
    }
}
