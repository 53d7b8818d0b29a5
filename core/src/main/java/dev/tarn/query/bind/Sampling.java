package dev.tarn.query.bind;

import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.List;

/** TABLESAMPLE: every row has the same chance. */
final class Sampling {
    private Sampling() {}

    static Plan of(Bound table, Relation.Sample sample, Binder binder) {
        Plan rows = table.plan();
        Scalar draw =
                sample.seed() == null ? binder.functions().scalar("rand", List.of()) : repeatable(table, sample.seed());
        if (sample.percent()) {
            Scalar share = new Scalar.Constant(sample.size() / 100.0, DataType.DOUBLE);
            return new Plan.Filter(rows, binder.functions().scalar("<", List.of(draw, share)));
        }
        Assignment place = binder.symbols().assign("", draw);
        Plan shuffled = new Plan.Sort(
                new Plan.Extend(rows, List.of(place)),
                List.of(new SortKey(place.symbol().reference(), false, true)));
        return new Plan.Project(new Plan.Limit(shuffled, sample.size(), 0), rows.outputs());
    }

    /** A number from 0 to below 1 that follows from the seed and the row's values, wherever the row is stored. */
    private static Scalar repeatable(Bound table, long seed) {
        List<Scalar> values = new ArrayList<>(List.of(new Scalar.Constant(seed, DataType.BIGINT)));
        table.attributes().stream()
                .filter(column -> !column.hidden() && column.refusal() == null)
                .forEach(column -> values.add(column.value()));
        return new Scalar.Call(
                "draw",
                values,
                DataType.DOUBLE,
                new Scalar.Traits(false, false),
                (sql, engine) -> "(hash(hash(" + String.join(", ", sql) + ")) >> 11) / " + (1L << 53));
    }
}
