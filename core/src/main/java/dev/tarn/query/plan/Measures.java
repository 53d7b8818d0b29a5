package dev.tarn.query.plan;

import dev.tarn.schema.Aggregation;
import java.util.Map;
import java.util.Optional;

/** The aggregate functions whose results a rollup can store, and merge again later. */
public final class Measures {
    private static final Map<String, Aggregation> STORED = Map.of(
            "sum", Aggregation.SUM,
            "count", Aggregation.SUM,
            "min", Aggregation.MIN,
            "max", Aggregation.MAX,
            "bitmap_union", Aggregation.BITMAP_UNION,
            "hll_union", Aggregation.HLL_UNION);

    /** Functions that only put the last touch to a stored one. */
    private static final Map<String, String> FINISHED_FROM = Map.of(
            "sum0", "sum",
            "bitmap_union_count", "bitmap_union",
            "hll_union_agg", "hll_union",
            "hll_raw_agg", "hll_union");

    private Measures() {}

    /** How the stored results of this call merge, if they can. */
    public static Optional<Aggregation> merging(Scalar.Aggregate call) {
        return Optional.ofNullable(STORED.get(call.name()))
                .filter(merge -> !call.distinct() && call.order().isEmpty());
    }

    /** The name of the function whose stored results give this call's. */
    public static String storedAs(Scalar.Aggregate call) {
        return FINISHED_FROM.getOrDefault(call.name(), call.name());
    }

    /** Whether the call gives the same result however often a row is repeated. */
    public static boolean ignoresRepeats(Scalar.Aggregate call) {
        Aggregation merge = STORED.getOrDefault(storedAs(call), Aggregation.SUM);
        return call.order().isEmpty()
                && (call.distinct() || merge != Aggregation.SUM || call.name().equals("grouping"));
    }
}
