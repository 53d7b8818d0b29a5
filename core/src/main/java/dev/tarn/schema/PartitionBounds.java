package dev.tarn.schema;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a partition takes. Values have the types of the partition columns, in their order. */
public sealed interface PartitionBounds extends Serializable {
    PartitionBounds WHOLE_TABLE = new WholeTable();

    /** The only partition of a table without PARTITION BY. */
    record WholeTable() implements PartitionBounds {}

    /** From {@code lower} up to, but not including, {@code upper}. */
    record Range(RangeBound lower, RangeBound upper) implements PartitionBounds {
        public boolean contains(List<?> tuple) {
            return lower.isAtOrBelow(tuple) && !upper.isAtOrBelow(tuple);
        }
    }

    /** Exactly these tuples, which may hold NULL. With none, it takes the rows that no other partition takes. */
    record Listed(List<List<@Nullable Object>> tuples) implements PartitionBounds {
        public Listed {
            List<List<@Nullable Object>> copies = new ArrayList<>();
            for (List<@Nullable Object> tuple : tuples) {
                copies.add(Collections.unmodifiableList(new ArrayList<>(tuple)));
            }
            tuples = Collections.unmodifiableList(copies);
        }

        public boolean isDefault() {
            return tuples.isEmpty();
        }
    }
}
