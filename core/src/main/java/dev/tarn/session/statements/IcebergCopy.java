package dev.tarn.session.statements;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.Table;
import dev.tarn.lake.iceberg.IcebergTable;
import dev.tarn.schema.Column;
import dev.tarn.schema.Distribution;
import dev.tarn.schema.KeyModel;
import dev.tarn.schema.Partitioning;
import dev.tarn.schema.TableDefinition;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Field;
import dev.tarn.write.Load;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An Iceberg table as the target of COPY INTO. Its rows are fitted as for a plain table with the same columns. */
final class IcebergCopy implements CopyTarget {
    private final Statement.CopyInto copy;
    private final StatementContext context;
    private final IcebergTable iceberg;
    private final Table table;

    IcebergCopy(Statement.CopyInto copy, StatementContext context) {
        this.copy = copy;
        this.context = context;
        iceberg = context.iceberg().writable(copy.table());
        List<Column> columns = new ArrayList<>();
        for (Field field : iceberg.fields()) {
            columns.add(new Column(columns.size() + 1, field.name(), field.type(), field.nullable()));
        }
        TableDefinition definition = new TableDefinition(
                columns, KeyModel.DUPLICATE, 0, 0, Partitioning.NONE, Distribution.random(1), List.of(), "", Map.of());
        List<String> name = copy.table().parts();
        table = new Table(
                0,
                String.join(".", name.subList(0, name.size() - 1)),
                copy.table().last(),
                0,
                0,
                definition,
                List.of());
    }

    @Override
    public Table table() {
        return table;
    }

    @Override
    public @Nullable Long baseSnapshot() {
        return iceberg.snapshotId(copy.branch());
    }

    /** The table's metadata is not in the catalog, so the record follows the rows in a commit of its own. */
    @Override
    public long append(Load load, Consumer<Change> record) {
        long rows = context.writer().rehearse(table, load).withRows(fitted -> iceberg.append(copy.branch(), fitted));
        context.catalog().commit(record);
        return rows;
    }
}
