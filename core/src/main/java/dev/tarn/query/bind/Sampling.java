package dev.tarn.query.bind;

import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.syntax.tree.Relation;
import dev.tarn.types.DataType;
import java.util.List;

/** TABLESAMPLE: every row has the same chance. */
final class Sampling {
    private Sampling() {}

    static Plan of(Plan rows, Relation.Sample sample, Binder binder) {
        Scalar draw = binder.functions().scalar("rand", List.of());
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
}
