package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What Doris's CREATE TABLE says besides its name, columns and indexes. */
public record TableClauses(
        boolean external,
        boolean temporary,
        @Nullable Identifier engine,
        @Nullable Keys keys,
        @Nullable String comment,
        @Nullable Partitioning partitioning,
        @Nullable Distribution distribution,
        List<Rollup> rollups,
        Map<String, String> properties,
        Map<String, String> brokerProperties) {
    public record Keys(Position position, Model model, List<Identifier> columns, List<Identifier> clusterBy) {
        public enum Model {
            DUPLICATE,
            UNIQUE,
            AGGREGATE
        }
    }

    /** Each key is a column or, for AUTO RANGE, a call. When the text omits the kind, a call implies RANGE and columns LIST. */
    public record Partitioning(
            Position position, boolean auto, Kind kind, List<Expression> keys, List<PartitionSpec> partitions) {
        public enum Kind {
            RANGE,
            LIST
        }
    }

    /** RANDOM has no columns. {@code buckets} is null for BUCKETS AUTO and when BUCKETS is absent. */
    public record Distribution(
            Position position,
            List<Identifier> hashColumns,
            @Nullable Integer buckets,
            boolean autoBuckets) {}

    public record Rollup(
            Position position,
            String name,
            List<Identifier> columns,
            List<Identifier> duplicateKeys,
            Map<String, String> properties) {}

    /** The names of the clauses that were written, for refusing them where they do not apply. */
    public List<String> written() {
        return new ClauseNames()
                .add("EXTERNAL", external)
                .add("TEMPORARY", temporary)
                .add("ENGINE", engine != null)
                .add(keys == null ? "KEY" : keys.model() + " KEY", keys != null)
                .add("COMMENT", comment != null)
                .add(
                        partitioning == null ? "PARTITION BY" : "PARTITION BY " + partitioning.kind(),
                        partitioning != null)
                .add("DISTRIBUTED BY", distribution != null)
                .add("ROLLUP", !rollups.isEmpty())
                .add("PROPERTIES", !properties.isEmpty())
                .add("BROKER PROPERTIES", !brokerProperties.isEmpty())
                .toList();
    }
}
