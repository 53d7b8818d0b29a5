package dev.tarn.spark.sql;

import com.google.common.collect.Sets;
import dev.tarn.query.function.CallContext;
import dev.tarn.query.plan.CommonTable;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.render.PlanRenderer;
import dev.tarn.query.render.SelectBlock;
import dev.tarn.query.render.SelectBlock.Stage;
import dev.tarn.spark.connect.Requirement;
import dev.tarn.spark.scalar.NestedKeys;
import dev.tarn.spark.scalar.SparkScalars;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints a plan as Spark's SQL. */
final class SparkRenderer extends PlanRenderer implements Surroundings {
    /** No cluster makes this many rows, so such a LIMIT only says "all". */
    private static final long ENDLESS = 1L << 50;

    interface SourceReader {
        Leaf leaf(Plan.Source source, List<Integer> usedColumns, SparkScalars scalars);
    }

    private final BiFunction<Plan.Scan, SparkScalars, Leaf> scans;
    private final SourceReader sources;
    private final SparkScalars scalars;
    private final Set<Requirement> requirements = new LinkedHashSet<>();
    private final Set<Scalar> onlyTruthCounts = Sets.newIdentityHashSet();
    /** For each subquery around the place that is being printed, outermost first, the columns made anywhere within it. */
    private final List<Set<Symbol>> subqueries = new ArrayList<>();

    SparkRenderer(CallContext call, BiFunction<Plan.Scan, SparkScalars, Leaf> scans, SourceReader sources) {
        super("explode", "AS");
        this.scans = scans;
        this.sources = sources;
        this.scalars = new SparkScalars(call, this);
    }

    Set<Requirement> requirements() {
        return requirements;
    }

    @Override
    public void require(Requirement requirement) {
        requirements.add(requirement);
    }

    @Override
    protected String scalar(Scalar expression) {
        return scalars.render(expression);
    }

    @Override
    public String column(Symbol symbol) {
        if (subqueries.size() > 1 && !subqueries.get(subqueries.size() - 2).contains(symbol)) {
            throw SparkSql.unsupported("A subquery that reads a column two levels out");
        }
        return super.column(symbol);
    }

    @Override
    public String subquery(Scalar.Subquery subquery) {
        Set<Symbol> within = new HashSet<>();
        Plans.anyStep(subquery.plan(), step -> {
            within.addAll(step.outputs());
            if (step instanceof Plan.Read read) {
                within.addAll(read.table().plan().outputs());
            }
            return false;
        });
        subqueries.add(within);
        String sql = print(subquery);
        subqueries.remove(subqueries.size() - 1);
        return sql;
    }

    private String print(Scalar.Subquery subquery) {
        return switch (subquery.form()) {
            case VALUE -> "(" + whole(subquery.plan()) + ")";
            case EXISTS -> "EXISTS (" + usedPart(subquery.plan()) + ")";
            case ANY -> {
                if (subquery.isVolatile()) {
                    throw SparkSql.unsupported("Comparing a random value with a subquery");
                }
                AnySql any = new AnySql(
                        subquery.operands().stream().map(this::scalar).toList(),
                        subquery.comparison(),
                        subquery.plan().outputs().stream().map(this::column).toList(),
                        whole(subquery.plan()));
                yield onlyTruthCounts.contains(subquery) ? any.holds() : any.value();
            }
        };
    }

    @Override
    public SelectBlock scan(Plan.Scan scan) {
        return leaf(scans.apply(scan, scalars), scan);
    }

    @Override
    public SelectBlock source(Plan.Source source) {
        List<Integer> used = IntStream.range(0, source.outputs().size())
                .filter(i -> isUsed(source.outputs().get(i)))
                .boxed()
                .toList();
        return leaf(sources.leaf(source, used, scalars), source);
    }

    @Override
    public SelectBlock values(Plan.Values values) {
        if (values.outputs().isEmpty()) {
            return new SelectBlock("");
        }
        List<DataType> types = values.outputs().stream().map(Symbol::type).toList();
        return nested(ValuesSql.of(values.rows(), types, scalars), values.outputs());
    }

    @Override
    public SelectBlock filter(Plan.Filter filter) {
        noteCondition(filter.condition());
        return super.filter(filter);
    }

    /** As in Doris, subtotals of no rows have no grand total. */
    @Override
    protected String groups(List<String> sets) {
        if (sets.size() > 1) {
            return sets.stream().collect(Collectors.joining("), (", " GROUP BY GROUPING SETS ((", "))"));
        }
        // HAVING makes one group even if no aggregate is used.
        return sets.get(0).isEmpty() ? " HAVING true" : " GROUP BY " + sets.get(0);
    }

    /** Spark's ORDER BY takes no subquery, so it gets columns only. */
    @Override
    public SelectBlock sort(Plan.Sort sort) {
        sort.keys().forEach(key -> scalar(key.value()));
        return before(Stage.SELECT, sort.input()).orderBy(sort.keys(), NestedKeys::nullsLast);
    }

    @Override
    public SelectBlock limit(Plan.Limit limit) {
        Long count = limit.count() == null || limit.count() >= ENDLESS ? null : limit.count();
        if (limit.offset() > Integer.MAX_VALUE - (count == null ? 0 : count)) {
            throw SparkSql.unsupported("A LIMIT or OFFSET past row " + Integer.MAX_VALUE);
        }
        return before(Stage.LIMIT, limit.input())
                .limit((count == null ? "" : " LIMIT " + count)
                        + (limit.offset() == 0 ? "" : " OFFSET " + limit.offset()));
    }

    @Override
    public SelectBlock recursion(Plan.Recursion recursion) {
        if (!recursion.all()) {
            throw SparkSql.unsupported("A recursive common table with UNION DISTINCT");
        }
        CommonTable previous = recursion.previous();
        String columns = previous.plan().outputs().stream().map(this::column).collect(Collectors.joining(", "));
        // Spark counts the first round, and the last one, which gives no rows.
        long levels = Math.min(recursion.mostRounds() + 1, Integer.MAX_VALUE);
        return nested(
                "WITH RECURSIVE %1$s(%2$s) MAX RECURSION LEVEL %3$d AS ((%4$s) UNION ALL (%5$s)) SELECT * FROM %1$s"
                        .formatted(name(previous), columns, levels, whole(previous.plan()), whole(recursion.step())),
                recursion.outputs());
    }

    private SelectBlock leaf(Leaf leaf, Plan step) {
        return new SelectBlock(leaf.from()).compute(byIndex(step.outputs(), leaf.column()));
    }

    /** A row is dropped for NULL as for false, and AND and OR keep that so. */
    private void noteCondition(Scalar condition) {
        if (condition instanceof Scalar.Call call && List.of("and", "or").contains(call.name())) {
            call.arguments().forEach(this::noteCondition);
        } else if (condition instanceof Scalar.Subquery) {
            onlyTruthCounts.add(condition);
        }
    }
}
