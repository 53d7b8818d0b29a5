package dev.tarn.query.rewrite;

import com.google.common.collect.Range;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.schema.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Groups a large table by its sort key one range of keys at a time. The engine does not know that the rows are sorted,
 * and is more than twice as fast while its hash table is small. Each range skips the other ranges' rows by their bounds.
 */
final class KeySlices {
    private static final int KEYS_PER_SLICE = 750_000;
    private static final int LEAST_SLICES = 3;
    private static final int MOST_SLICES = 64;

    /** The engine skips rows in groups of this many, so a cut through a file costs reading as many twice. */
    private static final int ROW_GROUP = 122_880;

    private KeySlices() {}

    static Optional<Plan> of(Plan.Aggregate aggregate, Rewrites rewrites) {
        ScannedRows input = rewrites.scanned(aggregate.input()).orElse(null);
        long leastRows = rewrites.areForced() ? 0 : (long) LEAST_SLICES * KEYS_PER_SLICE;
        if (input == null || input.rows() < leastRows || !input.isAsStored()) {
            return Optional.empty();
        }
        List<Column> order = input.scan().table().definition().keyColumns();
        for (Symbol key : aggregate.keys()) {
            Column column = input.scan().column(key).orElse(null);
            // A filter on the key may leave few groups, and a slice has one itself.
            if (column != null
                    && order.indexOf(column) == 0
                    && input.filters().stream()
                            .noneMatch(filter -> Plans.symbolsIn(filter).contains(key))) {
                return input.ranges(column)
                        .map(ranges -> cuts(ranges, rewrites.areForced() ? LEAST_SLICES : slices(ranges, input.rows())))
                        .filter(cuts -> cuts.size() + 1 >= LEAST_SLICES)
                        .map(cuts -> sliced(aggregate, key, cuts));
            }
        }
        return Optional.empty();
    }

    /** As many as pay for the rows that they make the engine read twice. */
    private static int slices(List<Range<Long>> files, long rows) {
        double width = ScannedRows.width(ScannedRows.span(files));
        double filesAtOneKey = files.stream().mapToDouble(ScannedRows::width).sum() / width;
        return (int) Math.min(
                Math.min(MOST_SLICES, Math.min(width, (double) rows) / KEYS_PER_SLICE),
                rows / (filesAtOneKey * ROW_GROUP));
    }

    /** Evenly spaced keys. */
    private static List<Long> cuts(List<Range<Long>> files, int slices) {
        Range<Long> all = ScannedRows.span(files);
        double width = ScannedRows.width(all);
        return IntStream.range(1, slices)
                .mapToObj(slice -> (long) (all.lowerEndpoint() + width * slice / slices))
                .toList();
    }

    private static Plan sliced(Plan.Aggregate aggregate, Symbol key, List<Long> cuts) {
        List<Plan> slices = new ArrayList<>();
        for (int slice = 0; slice <= cuts.size(); slice++) {
            List<Scalar> limits = new ArrayList<>();
            if (slice > 0) {
                limits.add(compared(key, ">=", cuts.get(slice - 1)));
            }
            if (slice < cuts.size()) {
                limits.add(compared(key, "<", cuts.get(slice)));
            }
            slices.add(new Plan.Aggregate(
                    new Plan.Filter(aggregate.input(), Rewrites.condition("and", limits)),
                    aggregate.keys(),
                    aggregate.sets(),
                    aggregate.aggregates()));
        }
        return new Plan.Combine("UNION ALL", slices, aggregate.outputs());
    }

    private static Scalar compared(Symbol key, String operator, long value) {
        return Rewrites.condition(operator, List.of(key.reference(), new Scalar.Constant(value, key.type())));
    }
}
