package dev.tarn.query.render;

import com.google.common.collect.Lists;
import dev.tarn.formats.RowSource;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.CommonTable;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.render.SelectBlock.Stage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Prints the steps of a plan that every engine's SQL states alike. Each step prints its own expressions before its
 * inputs, so an input knows which of its columns are used and leaves out the rest.
 */
public abstract class PlanRenderer implements Plan.Visitor<SelectBlock> {
    private final String unnester;
    private final String sharing;
    private final Set<Symbol> used = new HashSet<>();
    private int aliases;

    /**
     * @param unnester the function that gives a row for each element of an array
     * @param sharing the words between the name and the query of a common table that is read more than once
     */
    protected PlanRenderer(String unnester, String sharing) {
        this.unnester = unnester;
        this.sharing = sharing;
    }

    /** An expression, which has named each column that it reads through {@link #column}. */
    protected abstract String scalar(Scalar expression);

    /** The same for WHERE or ON, where NULL is as good as false. */
    protected String condition(Scalar condition) {
        return scalar(condition);
    }

    /** The clauses that group by these sets, each a list of names. */
    protected abstract String groups(List<String> sets);

    /** The name of a column, which its step will then print. */
    public String column(Symbol symbol) {
        used.add(symbol);
        return SelectBlock.name(symbol);
    }

    protected boolean isUsed(Symbol symbol) {
        return used.contains(symbol);
    }

    /** The plan as a SELECT whose columns are named as a {@link RowSource}'s are. */
    public String render(Plan plan) {
        used.addAll(plan.outputs());
        List<String> names = IntStream.range(0, plan.outputs().size())
                .mapToObj(RowSource::column)
                .toList();
        return plan.accept(this).print(plan.outputs(), names);
    }

    protected String whole(Plan plan) {
        used.addAll(plan.outputs());
        return usedPart(plan);
    }

    protected String usedPart(Plan plan) {
        return plan.accept(this).print(usedOf(plan.outputs()));
    }

    @Override
    public SelectBlock filter(Plan.Filter filter) {
        String condition = condition(filter.condition());
        return before(Stage.WHERE, filter.input()).where(condition);
    }

    @Override
    public SelectBlock extend(Plan.Extend extend) {
        Map<Symbol, String> values = usedValues(extend.added());
        SelectBlock input = extend.input().accept(this);
        return input.rename(values, extend.input().outputs())
                .orElseGet(() -> before(Stage.SELECT, input, extend.input()).compute(values));
    }

    @Override
    public SelectBlock unnest(Plan.Unnest unnest) {
        // The element makes the rows, so it is printed even if nothing reads it.
        used.add(unnest.element());
        Map<Symbol, String> element = Map.of(unnest.element(), unnester + "(" + scalar(unnest.array()) + ")");
        return nested(before(Stage.SELECT, unnest.input()).compute(element).print(usedOf(unnest.outputs())));
    }

    @Override
    public SelectBlock project(Plan.Project project) {
        SelectBlock input = project.input().accept(this);
        boolean narrowsDistinct = input.isDistinct()
                && !project.outputs().containsAll(project.input().outputs());
        return narrowsDistinct ? nested(input.print(usedOf(project.input().outputs()))) : input;
    }

    @Override
    public SelectBlock aggregate(Plan.Aggregate aggregate) {
        used.addAll(aggregate.keys());
        Map<Symbol, String> values = usedValues(aggregate.aggregates());
        String groups =
                groups(aggregate.sets().stream().map(PlanRenderer::names).toList());
        return before(Stage.SELECT, aggregate.input()).compute(values).groups(groups);
    }

    @Override
    public SelectBlock join(Plan.Join join) {
        String condition = condition(join.condition());
        String left = operand(join.left(), false);
        String right = operand(join.right(), true);
        boolean cross = join.kind() == Plan.JoinKind.INNER && join.condition().equals(Scalar.Constant.TRUE);
        return new SelectBlock(
                cross
                        ? left + " CROSS JOIN " + right
                        : left + " " + join.kind() + " JOIN " + right + " ON " + condition);
    }

    @Override
    public SelectBlock distinct(Plan.Distinct distinct) {
        used.addAll(distinct.outputs());
        return before(Stage.DISTINCT, distinct.input()).distinct();
    }

    @Override
    public SelectBlock sort(Plan.Sort sort) {
        sort.keys().forEach(key -> used.addAll(Plans.symbolsIn(key.value())));
        return before(Stage.ORDER_BY, sort.input()).orderBy(sort.keys());
    }

    @Override
    public SelectBlock combine(Plan.Combine combine) {
        String operands = combine.inputs().stream()
                .map(input -> "(" + whole(input) + ")")
                .collect(Collectors.joining(" " + combine.operator() + " "));
        return nested(operands, combine.outputs());
    }

    @Override
    public SelectBlock with(Plan.With with) {
        String body = usedPart(with.body());
        Deque<String> tables = new ArrayDeque<>();
        for (CommonTable table : Lists.reverse(with.shared())) {
            tables.addFirst(name(table) + " " + sharing + " (" + usedPart(table.plan()) + ")");
        }
        return nested("WITH " + String.join(", ", tables) + " " + body);
    }

    @Override
    public SelectBlock read(Plan.Read read) {
        CommonTable table = read.table();
        List<Symbol> defined = table.plan().outputs();
        Map<Symbol, String> values =
                byIndex(read.outputs(), i -> scalar(defined.get(i).reference()));
        return (table.isShared() ? new SelectBlock(name(table)) : before(Stage.SELECT, table.plan())).compute(values);
    }

    /** The input as a block to which this clause can be added. */
    protected SelectBlock before(Stage clause, Plan input) {
        return before(clause, input.accept(this), input);
    }

    private SelectBlock before(Stage clause, SelectBlock block, Plan input) {
        return block.takes(clause) ? block : nested(block.print(usedOf(input.outputs())));
    }

    private String operand(Plan side, boolean right) {
        SelectBlock block = side.accept(this);
        return block.bareFrom().filter(from -> !right).orElseGet(() -> aliased(block.print(usedOf(side.outputs()))));
    }

    protected SelectBlock nested(String query) {
        return new SelectBlock(aliased(query));
    }

    protected SelectBlock nested(String query, List<Symbol> columns) {
        return new SelectBlock(aliased(query) + "(" + names(columns) + ")");
    }

    private String aliased(String query) {
        return "(" + query + ") AS t" + ++aliases;
    }

    private Map<Symbol, String> usedValues(List<Assignment> assignments) {
        List<Symbol> symbols = assignments.stream().map(Assignment::symbol).toList();
        return byIndex(symbols, i -> scalar(assignments.get(i).value()));
    }

    protected Map<Symbol, String> byIndex(List<Symbol> symbols, IntFunction<String> value) {
        Map<Symbol, String> values = new HashMap<>();
        for (int i = 0; i < symbols.size(); i++) {
            if (used.contains(symbols.get(i))) {
                values.put(symbols.get(i), value.apply(i));
            }
        }
        return values;
    }

    private List<Symbol> usedOf(List<Symbol> symbols) {
        return symbols.stream().filter(used::contains).toList();
    }

    private static String names(List<Symbol> symbols) {
        return symbols.stream().distinct().map(SelectBlock::name).collect(Collectors.joining(", "));
    }

    protected static String name(CommonTable table) {
        return "w" + table.number();
    }
}
