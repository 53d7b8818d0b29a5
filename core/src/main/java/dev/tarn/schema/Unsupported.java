package dev.tarn.schema;

import dev.tarn.schema.TableDraft.DistributedBy;
import dev.tarn.schema.TableDraft.PartitionBy;
import dev.tarn.types.TarnException;
import org.jspecify.annotations.Nullable;

/** Refuses, by name, the valid clauses that Tarn cannot honour. It runs after the rules, so that mistakes come first. */
final class Unsupported {
    private Unsupported() {}

    static void refuse(TableDraft draft) {
        PartitionBy partitionBy = draft.partitionBy();
        if (partitionBy != null && (partitionBy.auto() || partitionBy.truncation() != null)) {
            throw TarnException.unsupported(
                    "AUTO PARTITION", partitionBy.position(), "List the partitions, or use FROM ... TO ... INTERVAL.");
        }
        refuse(draft.distributedBy());
    }

    static void refuse(@Nullable DistributedBy clause) {
        if (clause != null && clause.autoBuckets()) {
            throw TarnException.unsupported("BUCKETS AUTO", clause.position(), "Give a number.");
        }
    }
}
