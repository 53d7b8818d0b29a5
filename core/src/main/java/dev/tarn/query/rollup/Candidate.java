package dev.tarn.query.rollup;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.query.function.Functions;
import dev.tarn.query.plan.Measures;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.plan.ViewPlan;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One rollup as a stand-in for one scan. The columns that it shares with its table keep the scan's symbols. */
final class Candidate {
    private final RollupDefinition rollup;
    private final Plan.Scan original;
    private final Functions functions;
    private final List<Column> columns = new ArrayList<>();
    private final List<Symbol> symbols = new ArrayList<>();
    private final Map<Scalar, Symbol> computed = new HashMap<>();
    private final Map<Measure, Symbol> measures = new HashMap<>();
    private final Set<Symbol> plain = new HashSet<>();
    private final List<Scalar> filter = new ArrayList<>();

    private record Measure(String function, List<Scalar> arguments) {
        static Measure of(Scalar.Aggregate call) {
            return new Measure(
                    Measures.storedAs(call),
                    call.arguments().stream().map(Candidate::normal).toList());
        }
    }

    /** {@code view} is the bound query of a rollup that has one. */
    Candidate(
            RollupDefinition rollup,
            @Nullable ViewPlan view,
            Plan.Scan original,
            Functions functions,
            BiFunction<String, DataType, Symbol> fresh) {
        this.rollup = rollup;
        this.original = original;
        this.functions = functions;
        for (Column column : rollup.columns(original.table().definition())) {
            int own = original.columns().indexOf(column);
            Symbol symbol = own >= 0 ? original.outputs().get(own) : fresh.apply(column.name(), column.type());
            Scalar value = own >= 0
                    ? symbol.reference()
                    : Objects.requireNonNull(view).values().get(columns.size());
            columns.add(column);
            symbols.add(symbol);
            note(column, value, symbol);
        }
        if (view != null) {
            view.filter().ifPresent(condition -> Plans.conjuncts(condition).forEach(part -> filter.add(normal(part))));
        }
    }

    RollupDefinition rollup() {
        return rollup;
    }

    /** The SELECT restated over the rollup's columns, if that gives the same rows. Its FROM is still as it was. */
    Optional<Block> restate(Block block) {
        List<Scalar> conditions = block.conditions();
        if (!conditions.stream().map(Candidate::normal).toList().containsAll(filter)
                || (groups() && !ignoresMerging(block))) {
            return Optional.empty();
        }
        Block filtered = filter.isEmpty()
                ? block
                : block.where(
                        conditions.stream()
                                .filter(part -> !filter.contains(normal(part)))
                                .toList(),
                        functions);
        Block restated =
                rollup.view() == null ? filtered : filtered.mapped(value -> Plans.replace(value, this::stored));
        return restated.expressions().stream().allMatch(this::isAnswered) ? Optional.of(restated) : Optional.empty();
    }

    Plan.Scan scan() {
        Table index = original.table().index(rollup);
        Set<Long> wanted = original.partitions().stream().map(Partition::id).collect(Collectors.toSet());
        return new Plan.Scan(
                index,
                index.partitions().stream()
                        .filter(partition -> wanted.contains(partition.id()))
                        .toList(),
                columns,
                false,
                symbols);
    }

    List<Symbol> keys() {
        return symbols.subList(0, rollup.keyCount());
    }

    boolean groups() {
        return rollup.groups(original.table().definition());
    }

    private void note(Column column, Scalar value, Symbol symbol) {
        if (value instanceof Scalar.Aggregate call) {
            measures.put(Measure.of(call), symbol);
        } else if (groups() && column.aggregation() != Aggregation.NONE) {
            measures.put(new Measure(Names.fold(column.aggregation().name()), List.of(value)), symbol);
        } else {
            plain.add(symbol);
            if (!(value instanceof Scalar.Reference)) {
                computed.put(normal(value), symbol);
            }
        }
    }

    /** Whether the rows are grouped before anything can tell how many of them there are. */
    private boolean ignoresMerging(Block block) {
        for (Plan step : block.steps()) {
            if (step instanceof Plan.Aggregate grouped) {
                return grouped.aggregates().stream()
                        .map(result -> (Scalar.Aggregate) result.value())
                        .allMatch(this::survives);
            }
            if (step instanceof Plan.Distinct) {
                return true;
            }
            if (step.expressions().stream().anyMatch(Candidate::dependsOnRowCount)) {
                return false;
            }
        }
        return false;
    }

    private boolean survives(Scalar.Aggregate call) {
        return measure(call) != null || Measures.ignoresRepeats(call);
    }

    private @Nullable Symbol measure(Scalar.Aggregate call) {
        return call.distinct() || !call.order().isEmpty() ? null : measures.get(Measure.of(call));
    }

    /** What stands for this part of an expression in a materialized view, if anything. */
    private @Nullable Scalar stored(Scalar part) {
        if (part instanceof Scalar.Aggregate call && groups()) {
            Symbol measure = measure(call);
            boolean counts = call.name().equals("count");
            return measure == null
                    ? null
                    : functions.aggregate(
                            counts ? "sum0" : call.name(),
                            List.of(new Scalar.Reference(measure, !counts)),
                            false,
                            List.of());
        }
        Symbol symbol = computed.isEmpty() || part.children().isEmpty() ? null : computed.get(normal(part));
        return symbol == null ? null : new Scalar.Reference(symbol, part.nullable());
    }

    /** Whether all that the expression reads from the scan is in the rollup. A merged value only serves its aggregate. */
    private boolean isAnswered(Scalar expression) {
        if (expression instanceof Scalar.Aggregate call && rollup.view() == null && measure(call) != null) {
            return true;
        }
        return Plans.symbolsIn(expression).stream()
                .allMatch(
                        symbol -> plain.contains(symbol) || !original.outputs().contains(symbol));
    }

    private static boolean dependsOnRowCount(Scalar expression) {
        return expression.isVolatile()
                || expression.contains(part -> part instanceof Scalar.Window
                        || (part instanceof Scalar.Subquery subquery && Plans.isVolatile(subquery.plan())));
    }

    /** The same expression, whatever was known of its columns' NULLs. */
    private static Scalar normal(Scalar expression) {
        return Plans.replace(
                expression,
                part -> part instanceof Scalar.Reference column
                        ? column.symbol().reference()
                        : null);
    }
}
