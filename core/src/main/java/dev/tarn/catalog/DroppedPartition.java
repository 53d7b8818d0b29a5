package dev.tarn.catalog;

import dev.tarn.schema.PartitionDefinition;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the recycle bin keeps of a partition and of its table, since the partition's own rows are gone. */
final class DroppedPartition {
    private DroppedPartition() {}

    static byte[] encode(Table table, Partition partition) {
        PartitionDefinition definition = partition.definition();
        return ValueCodec.encode(List.of(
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
                        row -> Optional.ofNullable(row.getBytes(1)),
                        partition.id())
                .orElseThrow(() -> new StaleSnapshotException(partition.name()))
                .map(bytes -> new Encodings.Items(ValueCodec.decode(bytes)))
                .orElseThrow(() -> refusal(
                        "The columns or rollups of " + table + " have changed", partition, "Load its rows again."));
        PartitionDefinition definition = new PartitionDefinition(
                name,
                Encodings.decodeBounds((byte[]) detail.required(0)),
                (int) detail.number(1),
                detail.lists(2).stream().collect(Collectors.toMap(entry -> entry.text(0), entry -> entry.text(1))));
        if (definition.isDefault() && table.definition().model().merges() && newestId(table) > detail.number(3)) {
            throw refusal(
                    "Partitions that may hold the same keys have been added to " + table,
                    partition,
                    "Drop the newer partitions first.");
        }
        return definition;
    }

    /** Notes that the files of the partitions dropped from this table no longer suit it. */
    static void outdateAll(Sql sql, Table table) {
        sql.update(
                "UPDATE `TARN_RECYCLED` SET `DETAIL` = NULL WHERE `KIND` = 'PARTITION' AND `PARENT_ID` = ?",
                table.id());
    }

    private static long newestId(Table table) {
        return table.regularPartitions().stream().mapToLong(Partition::id).max().orElse(0);
    }

    private static TarnException refusal(String event, Recycled partition, String fix) {
        return new TarnException(
                ErrorCode.INVALID_STATEMENT, event + " since '" + partition.name() + "' was dropped", fix);
    }
}
