package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entry of a partition list, or the subject of ADD PARTITION. */
public sealed interface PartitionSpec {
    Position position();

    Map<String, String> properties();

    /** {@code VALUES LESS THAN (…)}. A bare MAXVALUE is a list of that one value. */
    record LessThan(
            Position position, String name, boolean ifNotExists, List<Value> upper, Map<String, String> properties)
            implements PartitionSpec {}

    /** {@code VALUES [(…), (…))}. */
    record Fixed(
            Position position,
            String name,
            boolean ifNotExists,
            List<Value> lower,
            List<Value> upper,
            Map<String, String> properties)
            implements PartitionSpec {}

    /** {@code FROM (…) TO (…) INTERVAL n [unit]}, with the unit in upper case. */
    record Stepped(
            Position position,
            List<Value> from,
            List<Value> to,
            long interval,
            @Nullable String unit,
            Map<String, String> properties)
            implements PartitionSpec {}

    /** {@code VALUES IN (…)}. A single value is a tuple of one, and the default partition has no tuples. */
    record In(
            Position position,
            String name,
            boolean ifNotExists,
            List<List<Value>> tuples,
            Map<String, String> properties)
            implements PartitionSpec {}

    /** A bound as text, whether it was quoted or bare. NULL and MAXVALUE have no text. */
    record Value(Position position, @Nullable String text, boolean maxValue) {}
}
