package dev.tarn.query.function;

import dev.tarn.query.plan.SortKey;
import java.util.List;

/** The DISTINCT and ORDER BY written inside an aggregate's parentheses. */
record AggregateOptions(boolean distinct, List<SortKey> order) {
    static final AggregateOptions NONE = new AggregateOptions(false, List.of());
}
