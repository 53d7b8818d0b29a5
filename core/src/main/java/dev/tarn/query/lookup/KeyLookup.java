package dev.tarn.query.lookup;

import com.google.common.collect.Lists;
import dev.tarn.catalog.Table;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.scan.Address;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A query for plain columns of the rows that have given values in all key columns.
 *
 * @param wanted the values that each column of the condition may have
 * @param keys each wanted key, in rising order
 */
public record KeyLookup(
        Plan.Scan scan, List<Column> selected, Map<Column, Set<Object>> wanted, List<List<Object>> keys, long limit) {
    private static final int MOST_KEYS = 256;

    public static Optional<KeyLookup> of(Plan plan) {
        List<Symbol> outputs = new ArrayList<>(plan.outputs());
        long limit = Long.MAX_VALUE;
        Plan step = plan;
        for (; !(step instanceof Plan.Filter); step = step.inputs().get(0)) {
            if (step instanceof Plan.Limit first && first.offset() == 0 && first.count() != null) {
                limit = Math.min(limit, first.count());
            } else if (step instanceof Plan.Extend extend) {
                Map<Symbol, Symbol> origins = new HashMap<>();
                for (Assignment added : extend.added()) {
                    if (!(added.value() instanceof Scalar.Reference renamed)) {
                        return Optional.empty();
                    }
                    origins.put(added.symbol(), renamed.symbol());
                }
                outputs.replaceAll(output -> origins.getOrDefault(output, output));
            } else if (!(step instanceof Plan.Project)) {
                return Optional.empty();
            }
        }
        Plan.Filter filter = (Plan.Filter) step;
        return filter.input() instanceof Plan.Scan scan && !scan.withTombstones()
                ? of(scan, outputs, filter.condition(), limit)
                : Optional.empty();
    }

    /** The same look-up with one other value for each column, in all of a newer state of its table. */
    public KeyLookup in(Table table, Map<Column, Object> values) {
        Map<Column, Set<Object>> single = new HashMap<>();
        values.forEach((column, value) -> single.put(column, Set.of(value)));
        List<Object> key = new ArrayList<>();
        table.definition().keyColumns().forEach(column -> key.add(Objects.requireNonNull(values.get(column))));
        Plan.Scan newer = new Plan.Scan(table, table.regularPartitions(), scan.columns(), false, scan.outputs());
        return new KeyLookup(newer, selected, single, List.of(key), limit);
    }

    /** The columns that a row file holds: those whose values reach a client as they are stored, and cannot be changed. */
    static List<Column> columnsOf(TableDefinition table) {
        return table.model().storedColumns().stream().filter(KeyLookup::isPlain).toList();
    }

    private static boolean isPlain(Column column) {
        DataType type = column.type();
        return !Address.includes(column)
                && (type.isNumeric()
                        || type.isText()
                        || type.isDate()
                        || type.is(DataType.Kind.BOOLEAN)
                        || type.is(DataType.Kind.JSON));
    }

    private static Optional<KeyLookup> of(Plan.Scan scan, List<Symbol> outputs, Scalar condition, long limit) {
        Map<Column, Set<Object>> wanted = new HashMap<>();
        List<Column> selected = new ArrayList<>();
        for (Symbol output : outputs) {
            column(scan, output).ifPresent(selected::add);
        }
        List<Column> keyColumns = scan.table().definition().keyColumns();
        if (selected.size() < outputs.size()
                || !Plans.conjuncts(condition).stream().allMatch(part -> read(part, scan, wanted))
                || keyColumns.isEmpty()
                || !wanted.keySet().containsAll(keyColumns)) {
            return Optional.empty();
        }
        List<List<Object>> values = keyColumns.stream()
                .map(key -> List.copyOf(Objects.requireNonNull(wanted.get(key))))
                .toList();
        return values.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b) > MOST_KEYS
                ? Optional.empty()
                : Optional.of(new KeyLookup(scan, selected, wanted, Lists.cartesianProduct(values), limit));
    }

    /** False unless the condition lists values for a column, and is the first to do so. */
    private static boolean read(Scalar condition, Plan.Scan scan, Map<Column, Set<Object>> wanted) {
        if (!(condition instanceof Scalar.Call call)) {
            return false;
        }

        boolean equality = call.name().equals("=");
        List<Scalar> operands = equality && call.arguments().get(0) instanceof Scalar.Constant
                ? Lists.reverse(call.arguments())
                : call.arguments();
        Column column = (equality || call.name().equals("in")) && operands.get(0) instanceof Scalar.Reference tested
                ? column(scan, tested.symbol()).orElse(null)
                : null;
        if (column == null) {
            return false;
        }
        Set<Object> values = new TreeSet<>(Values::compare);
        for (Scalar operand : operands.subList(1, operands.size())) {
            if (!(operand instanceof Scalar.Constant constant) || !comparesAsStored(constant.type(), column.type())) {
                return false;
            }
            if (constant.value() != null) {
                values.add(constant.value());
            }
        }
        return wanted.put(column, values) == null;
    }

    private static boolean comparesAsStored(DataType value, DataType column) {
        return column.isText() ? value.isText() : value.kind() == column.kind() && !column.is(DataType.Kind.JSON);
    }

    private static Optional<Column> column(Plan.Scan scan, Symbol symbol) {
        return scan.column(symbol).filter(KeyLookup::isPlain);
    }
}
