package dev.tarn.schema;

import dev.tarn.types.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of a partition list as declared, before any rule has been checked. */
public sealed interface PartitionDraft {
    /** One partition. */
    record Named(Word name, boolean ifNotExists, Extent extent, List<PropertyDraft> properties)
            implements PartitionDraft {}

    /** {@code FROM (from) TO (to) INTERVAL step [unit]}. */
    record Stepped(
            Position position,
            List<Value> from,
            List<Value> to,
            long step,
            @Nullable Word unit,
            List<PropertyDraft> properties)
            implements PartitionDraft {}

    /** What follows VALUES. */
    sealed interface Extent {}

    record LessThan(List<Value> upper) implements Extent {}

    record Fixed(List<Value> lower, List<Value> upper) implements Extent {}

    /** With no tuples, the default partition. */
    record In(List<List<Value>> tuples) implements Extent {}

    record Value(Kind kind, Word word) {
        public enum Kind {
            LITERAL,
            NULL,
            MAXVALUE
        }
    }
}
