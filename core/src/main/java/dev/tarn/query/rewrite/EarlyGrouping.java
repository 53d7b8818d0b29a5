package dev.tarn.query.rewrite;

import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Groups the optional side of an outer join by its join key before the join, when the key's bounds prove that this
 * leaves few rows. The engine does so for inner joins only.
 */
final class EarlyGrouping {
    private static final int LEAST_ROWS = 100_000;
    private static final int LEAST_ROWS_PER_KEY = 4;

    private final Rewrites rewrites;
    private final Plan kept;
    private final Plan optional;
    private final List<Scalar> equalities = new ArrayList<>();
    private final List<Symbol> joinKeys = new ArrayList<>();
    private final List<Scalar> filters = new ArrayList<>();
    private final List<Assignment> early = new ArrayList<>();
    private final List<Assignment> late = new ArrayList<>();

    private EarlyGrouping(Rewrites rewrites, Plan kept, Plan optional) {
        this.rewrites = rewrites;
        this.kept = kept;
        this.optional = optional;
    }

    static Optional<Plan> of(Plan.Aggregate aggregate, Rewrites rewrites) {
        if (!(aggregate.input() instanceof Plan.Join join)) {
            return Optional.empty();
        }
        return switch (join.kind()) {
            case LEFT -> new EarlyGrouping(rewrites, join.left(), join.right()).rewrite(aggregate, join.condition());
            case RIGHT -> new EarlyGrouping(rewrites, join.right(), join.left()).rewrite(aggregate, join.condition());
            default -> Optional.empty();
        };
    }

    private Optional<Plan> rewrite(Plan.Aggregate aggregate, Scalar condition) {
        // A side that is grouped already may be this rewrite's own result.
        if (optional instanceof Plan.Aggregate
                || !kept.outputs().containsAll(aggregate.keys())
                || !Plans.conjuncts(condition).stream().allMatch(this::sort)
                || joinKeys.size() != 1
                || !(rewrites.areForced() || pays())
                || !aggregate.aggregates().stream().allMatch(this::split)) {
            return Optional.empty();
        }
        Plan rows = filters.isEmpty() ? optional : new Plan.Filter(optional, Rewrites.condition("and", filters));
        Plan grouped = new Plan.Aggregate(rows, joinKeys, List.of(joinKeys), early);
        Plan joined = new Plan.Join(Plan.JoinKind.LEFT, kept, grouped, equalities.get(0));
        return Optional.of(new Plan.Aggregate(joined, aggregate.keys(), aggregate.sets(), late));
    }

    /** Files a part of the join's condition under the equalities or the optional side's filters. False if it is neither. */
    private boolean sort(Scalar condition) {

        Set<Symbol> symbols = Plans.symbolsIn(condition);
        if (Rewrites.isOfOneRow(condition) && optional.outputs().containsAll(symbols)) {
            return filters.add(condition);
        }
        symbols.removeAll(kept.outputs());
        return condition instanceof Scalar.Call call
                && call.name().equals("=")
                && Rewrites.isOfOneRow(condition)
                && symbols.size() == 1
                && optional.outputs().containsAll(symbols)
                && joinKeys.addAll(symbols)
                && equalities.add(condition);
    }

    /** A small or filtered kept side would let the engine skip most of the other's rows instead. */
    private boolean pays() {
        ScannedRows many = rewrites.scanned(optional).orElse(null);
        ScannedRows few = rewrites.scanned(kept).orElse(null);
        if (many == null || few == null || !few.filters().isEmpty() || many.rows() < LEAST_ROWS) {
            return false;
        }
        double keys = many.scan()
                .column(joinKeys.get(0))
                .flatMap(many::ranges)
                .map(ranges -> ScannedRows.width(ScannedRows.span(ranges)))
                .orElse(Double.MAX_VALUE);
        return keys * LEAST_ROWS_PER_KEY <= many.rows() && keys <= 2.0 * few.rows();
    }

    /** False unless the call can be computed for each join key, and then merged. */
    private boolean split(Assignment wanted) {
        if (!(wanted.value() instanceof Scalar.Aggregate call)
                || call.distinct()
                || !call.order().isEmpty()
                || !call.arguments().stream()
                        .allMatch(argument -> argument instanceof Scalar.Reference column
                                && optional.outputs().contains(column.symbol()))) {
            return false;
        }
        Scalar.AggregateRendering merge = switch (call.name()) {
            case "min", "max" -> call.rendering();
            // A part of a sum of BIGINTs may overflow where the whole does not.
            case "sum" -> isWidened(call) ? (sql, invocation, engine) -> invocation.of("sum", sql.get(0)) : null;
            // A row with no partner counts as one row, with no values.
            case "count" ->
                (sql, invocation, engine) -> "coalesce(%s, 0)"
                        .formatted(invocation.of(
                                "sum",
                                "coalesce(%s, %d)"
                                        .formatted(sql.get(0), call.arguments().isEmpty() ? 1 : 0)));
            default -> null;
        };
        if (merge == null) {
            return false;
        }
        Symbol part = rewrites.newSymbol(call.type());
        early.add(new Assignment(part, call));
        late.add(new Assignment(
                wanted.symbol(),
                new Scalar.Aggregate(
                        "merged", List.of(part.reference()), false, List.of(), call.type(), call.nullable(), merge)));
        return true;
    }

    private static boolean isWidened(Scalar.Aggregate sum) {
        DataType type = sum.arguments().get(0).type();
        return !type.equals(sum.type())
                && !sum.type().is(Kind.DECIMAL256)
                && (type.isInteger() || type.is(Kind.DECIMAL));
    }
}
