package dev.tarn.query.prune;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import dev.tarn.formats.WantedRows;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.schema.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells a table outside the warehouse what a query's conditions say of its columns. */
public final class SourcePruner {
    private SourcePruner() {}

    public static WantedRows wanted(Plan.Source source, List<Scalar> conditions, Constants constants) {
        Map<Symbol, Column> columns = new HashMap<>();
        for (Symbol output : source.outputs()) {
            columns.put(output, new Column(columns.size(), "", output.type(), true));
        }
        RegionFinder finder = new RegionFinder(columns, constants);
        Region region = Region.allOf(conditions.stream()
                .map(condition -> finder.where(condition, true))
                .toList());
        return new WantedRows(
                region.boxes().stream().map(SourcePruner::alternative).toList());
    }

    private static Map<Integer, WantedRows.Values> alternative(Box box) {
        Map<Integer, WantedRows.Values> columns = new HashMap<>();
        box.columns()
                .forEach((index, values) -> columns.put(
                        index,
                        new WantedRows.Values(
                                values.contains(Point.NULL),
                                values.subRangeSet(Point.NOT_NULL).asRanges().stream()
                                        .map(SourcePruner::span)
                                        .toList())));
        return columns;
    }

    private static WantedRows.Span span(Range<Point> range) {
        return new WantedRows.Span(
                range.lowerEndpoint().value(),
                range.lowerBoundType() == BoundType.CLOSED,
                range.hasUpperBound() ? range.upperEndpoint().value() : null,
                range.hasUpperBound() && range.upperBoundType() == BoundType.CLOSED);
    }
}
