package dev.tarn.schema;

import dev.tarn.types.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table as declared, before any rule has been checked. A clause that was left out is null. */
public record TableDraft(
        Word name,
        List<ColumnDraft> columns,
        List<Index> indexes,
        @Nullable Keys keys,
        String comment,
        @Nullable PartitionBy partitionBy,
        @Nullable DistributedBy distributedBy,
        List<Rollup> rollups,
        List<PropertyDraft> properties) {

    public record Index(
            Word name, List<Word> columns, IndexDefinition.Kind kind, List<PropertyDraft> properties, String comment) {}

    public record Keys(KeyModel model, List<Word> columns, List<Word> clusterBy) {}

    /** {@code truncation} is the unit of {@code date_trunc(column, unit)}. */
    public record PartitionBy(
            Position position,
            Partitioning.Kind kind,
            boolean auto,
            List<Word> columns,
            @Nullable Word truncation,
            List<PartitionDraft> partitions) {}

    /** RANDOM has no columns. */
    public record DistributedBy(
            Position position, List<Word> columns, @Nullable Integer buckets, boolean autoBuckets) {}

    public record Rollup(Word name, List<Word> columns, List<Word> keys) {}
}
