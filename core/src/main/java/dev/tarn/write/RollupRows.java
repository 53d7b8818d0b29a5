package dev.tarn.write;

import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.bind.ViewBinder;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.plan.ViewPlan;
import dev.tarn.query.render.Renderer;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.MergeRule;
import dev.tarn.schema.Column;
import dev.tarn.schema.KeyModel;
import dev.tarn.schema.RollupDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** A rollup's rows, as they follow from rows of its table. */
public final class RollupRows {
    private RollupRows() {}

    /** {@code tableRows} gives SQL for the columns that it is asked for. */
    public static String of(
            Table table, Table rollup, Function<List<Column>, String> tableRows, EngineConnection engine) {
        RollupDefinition.View view = Objects.requireNonNull(rollup.rollup()).view();
        if (view != null) {
            Renderer renderer = Renderer.ofScans(engine, view.zone(), (scan, columns) -> tableRows.apply(columns));
            return "SELECT * FROM (%s) AS computed(%s)"
                    .formatted(
                            renderer.render(plan(table, rollup, view)),
                            ColumnSql.names(RunWriter.placedColumns(rollup)));
        }
        List<Column> columns = RunWriter.placedColumns(rollup);
        if (rollup.definition().keyModel() != KeyModel.AGGREGATE) {
            return tableRows.apply(columns);
        }
        MergeRule rule = new MergeRule(rollup.definition(), engine);
        List<Column> inputs = rule.inputs(columns);
        return rule.merge(tableRows.apply(inputs), inputs, columns);
    }

    /** The view's query, which keeps partitions apart and passes on the hidden columns. A symbol is a column's id. */
    static Plan plan(Table table, Table rollup, RollupDefinition.View view) {
        Plan.Scan scan = ViewBinder.scan(table, RunWriter.placedColumns(table));
        ViewPlan query = ViewBinder.bind(view, scan);
        List<Symbol> outputs =
                ViewBinder.scan(rollup, RunWriter.placedColumns(rollup)).outputs();
        List<Assignment> computed = new ArrayList<>();
        List<Assignment> aggregates = new ArrayList<>();
        for (int i = 0; i < query.values().size(); i++) {
            Scalar value = query.values().get(i);
            if (!(value instanceof Scalar.Reference)) {
                (value instanceof Scalar.Aggregate ? aggregates : computed).add(new Assignment(outputs.get(i), value));
            }
        }
        Plan rows = query.filter()
                .<Plan>map(condition -> new Plan.Filter(scan, condition))
                .orElse(scan);
        rows = computed.isEmpty() ? rows : new Plan.Extend(rows, computed);
        if (rollup.definition().keyModel() == KeyModel.AGGREGATE) {
            List<Symbol> keys = new ArrayList<>(outputs);
            aggregates.forEach(result -> keys.remove(result.symbol()));
            rows = new Plan.Aggregate(rows, keys, List.of(keys), aggregates);
        }
        return new Plan.Project(rows, outputs);
    }
}
