package dev.tarn.catalog;

import java.util.stream.Collectors;
import dev.tarn.types.ErrorCode;
import java.util.List;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.types.TarnException;

/** What the recycle bin keeps of a partition and of its table, since the partition's own rows are gone. */
final class DroppedPartition {
    private DroppedPartition() {}

    static byte[] encode(Table table, Partition partition) {
        PartitionDefinition definition = partition.definition();
        return ValueCodec.encode(List.of(
                table.schemaVersion(),
                Encodings.encode(definition.bounds()),
                definition.buckets(),
                definition.properties().entrySet().stream()
                        .map(entry -> List.of(entry.getKey(), entry.getValue()))
                        .toList(),
                newestId(table)));
    }

    /** Its definition under this name, if its files still suit the table. */
    static PartitionDefinition read(Sql sql, Recycled partition, Table table, String name) {
        Encodings.Items detail = sql.find(
                        "SELECT `DETAIL` FROM `TARN_RECYCLED` WHERE `KIND` = 'PARTITION' AND `OBJECT_ID` = ?",
                        row -> new Encodings.Items(ValueCodec.decode(row.getBytes(1))),
                        partition.id())
                .orElseThrow(() -> new StaleSnapshotException(partition.name()));
        if (detail.number(0) != table.schemaVersion()) {
            throw refusal("The columns or rollups of " + table + " have changed", partition, "Load its rows again.");
        }
        PartitionDefinition definition = new PartitionDefinition(
                name,
                Encodings.decodeBounds((byte[]) detail.required(1)),
                (int) detail.number(2),
                detail.lists(3).stream().collect(Collectors.toMap(entry -> entry.text(0), entry -> entry.text(1))));
        if (definition.isDefault() && table.definition().model().merges() && newestId(table) > detail.number(4)) {
            throw refusal(
                    "Partitions that may hold the same keys have been added to " + table,
                    partition,
                    "Drop the newer partitions first.");
        }
        return definition;
    }

    private static long newestId(Table table) {
        return table.regularPartitions().stream().mapToLong(Partition::id).max().orElse(0);
    }

    private static TarnException refusal(String event, Recycled partition, String fix) {
        return new TarnException(
                ErrorCode.INVALID_STATEMENT, event + " since '" + partition.name() + "' was dropped", fix);
    }
}
