package dev.tarn.schema;

import dev.tarn.schema.ColumnDraft.Flag;
import dev.tarn.schema.TableDraft.DistributedBy;
import dev.tarn.schema.TableDraft.PartitionBy;
import dev.tarn.types.DataType;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import org.jspecify.annotations.Nullable;

/** Refuses, by name, the valid clauses that Tarn cannot honour. It runs after the rules, so that mistakes come first. */
final class Unsupported {
    private Unsupported() {}

    static void refuse(TableDraft draft, TableDefinition table) {
        if (table.keyModel() != KeyModel.DUPLICATE) {
            TableDraft.Keys keys = draft.keys();
            Position place = (keys == null ? draft.name() : keys.columns().get(0)).position();
            throw TarnException.unsupported(
                    table.keyModel() + " KEY", place, "Use DUPLICATE KEY, and merge the rows in queries.");
        }
        draft.columns().forEach(Unsupported::refuse);
        PartitionBy partitionBy = draft.partitionBy();
        if (partitionBy != null && (partitionBy.auto() || partitionBy.truncation() != null)) {
            throw TarnException.unsupported(
                    "AUTO PARTITION", partitionBy.position(), "List the partitions, or use FROM ... TO ... INTERVAL.");
        }
        refuse(draft.distributedBy());
        if (!draft.rollups().isEmpty()) {
            throw TarnException.unsupported(
                    "ROLLUP", draft.rollups().get(0).name().position(), "Remove it; queries give the same answers.");
        }
    }

    static void refuse(@Nullable DistributedBy clause) {
        if (clause != null && clause.autoBuckets()) {
            throw TarnException.unsupported("BUCKETS AUTO", clause.position(), "Give a number.");
        }
    }

    private static void refuse(ColumnDraft column) {
        DataType type = column.type();
        Position place = column.name().position();
        if (!ColumnRules.isScalar(type)) {
            throw TarnException.unsupported(
                    "The type " + type.kind() + " of column " + column.name(), place, "Store its values as STRING.");
        }
        if (column.has(Flag.AUTO_INCREMENT)) {
            throw TarnException.unsupported("AUTO_INCREMENT", place, "Number the rows with row_number() as you load.");
        }
    }
}
