package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import org.jspecify.annotations.Nullable;

/** One change that ALTER TABLE makes. */
public sealed interface AlterAction {
    Position position();

    /** A trailing PROPERTIES clause is merged into the partition's own properties. */
    record AddPartition(
            Position position,
            PartitionSpec partition,
            TableClauses.@Nullable Distribution distribution,
            boolean temporary)
            implements AlterAction {}

    record DropPartition(Position position, Identifier name, boolean ifExists, boolean force, boolean temporary)
            implements AlterAction {}
}
