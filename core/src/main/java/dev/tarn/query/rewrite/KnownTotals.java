package dev.tarn.query.rewrite;

import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers counts, minimums and maximums of whole partitions from the catalog, with no file opened. */
final class KnownTotals {
    private KnownTotals() {}

    static Optional<Plan> of(Plan.Aggregate aggregate, Rewrites rewrites) {
        ScannedRows input =
                aggregate.keys().isEmpty() && !aggregate.aggregates().isEmpty()
                        ? rewrites.scanned(aggregate.input()).orElse(null)
                        : null;
        if (input == null || !input.filters().isEmpty() || !input.isAsStored()) {
            return Optional.empty();
        }
        List<Scalar> totals = new ArrayList<>();
        for (Assignment wanted : aggregate.aggregates()) {
            Optional<Scalar> total = wanted.value() instanceof Scalar.Aggregate call && !call.distinct()
                    ? total(call, input)
                    : Optional.empty();
            if (total.isEmpty()) {
                return Optional.empty();
            }
            totals.add(total.get());
        }
        return Optional.of(new Plan.Values(List.of(totals), aggregate.outputs()));
    }

    private static Optional<Scalar> total(Scalar.Aggregate call, ScannedRows input) {
        List<Scalar> arguments = call.arguments();
        if (call.name().equals("count")
                && arguments.stream().allMatch(value -> value instanceof Scalar.Constant && !value.nullable())) {
            return Optional.of(new Scalar.Constant(input.rows(), call.type()));
        }
        Column column = arguments.size() == 1 && arguments.get(0) instanceof Scalar.Reference reference
                ? input.scan().column(reference.symbol()).orElse(null)
                : null;
        // Bounds and counts of NULLs take in deleted rows too.
        if (column == null
                || !input.files().stream()
                        .allMatch(file ->
                                file.deleted().isEmpty() && file.bounds(column).isPresent())) {
            return Optional.empty();
        }
        return switch (call.name()) {
            case "count" -> Optional.of(new Scalar.Constant(valuesIn(input.files(), column), call.type()));
            case "min" -> extreme(input, column, call.type(), ColumnBounds::least, Values::compare);
            case "max" -> extreme(input, column, call.type(), ColumnBounds::greatest, (a, b) -> Values.compare(b, a));
            default -> Optional.empty();
        };
    }

    private static long valuesIn(List<DataFile> files, Column column) {
        return files.stream()
                .mapToLong(
                        file -> file.rows() - file.bounds(column).orElseThrow().nulls())
                .sum();
    }

    private static Optional<Scalar> extreme(
            ScannedRows input,
            Column column,
            DataType result,
            Function<ColumnBounds, @Nullable Object> side,
            Comparator<Object> bestFirst) {
        DataType type = column.type();
        if (!type.equals(result) || !(type.isInteger() || type.is(Kind.DECIMAL) || type.isMoment())) {
            return Optional.empty();
        }
        Object best = null;
        for (DataFile file : input.files()) {
            Object bound = side.apply(file.bounds(column).orElseThrow());
            if (bound == null && valuesIn(List.of(file), column) > 0) {
                return Optional.empty();
            }
            if (bound != null && (best == null || bestFirst.compare(bound, best) < 0)) {
                best = bound;
            }
        }
        return Optional.of(new Scalar.Constant(best, type));
    }
}
