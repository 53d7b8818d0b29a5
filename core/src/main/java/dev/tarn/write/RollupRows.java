package dev.tarn.write;

import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.MergeRule;
import dev.tarn.schema.Column;
import dev.tarn.schema.KeyModel;
import java.util.List;
import java.util.function.Function;

/** A rollup's rows, as they follow from rows of its table. */
final class RollupRows {
    private RollupRows() {}

    /** {@code tableRows} gives SQL for the columns that it is asked for. */
    static String of(Table rollup, Function<List<Column>, String> tableRows, EngineConnection engine) {
        List<Column> columns = RunWriter.placedColumns(rollup);
        if (rollup.definition().keyModel() != KeyModel.AGGREGATE) {
            return tableRows.apply(columns);
        }
        MergeRule rule = new MergeRule(rollup.definition(), engine);
        List<Column> inputs = rule.inputs(columns);
        return rule.merge(tableRows.apply(inputs), inputs, columns);
    }
}
