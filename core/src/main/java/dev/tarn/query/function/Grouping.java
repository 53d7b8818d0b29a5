package dev.tarn.query.function;

import dev.tarn.query.plan.SortKey;
import java.util.List;

/** The DISTINCT and ORDER BY written inside an aggregate's parentheses. */
record Grouping(boolean distinct, List<SortKey> order) {
    static final Grouping NONE = new Grouping(false, List.of());
}
