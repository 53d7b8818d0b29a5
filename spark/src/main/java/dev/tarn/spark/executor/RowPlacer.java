package dev.tarn.spark.executor;

import dev.tarn.types.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says where the rows of one write go. Each task has its own copy. */
public interface RowPlacer extends Serializable {
    /**
     * @param share rows with the same one go to the same task. It follows from the row alone, so that a task which runs
     *     again sends each row where it went before.
     * @param key the task gets its rows in the order of these bytes
     * @param row what the {@link Filing} needs of it, or null if the row is left out
     */
    @SuppressWarnings("ArrayRecordComponent") // It is only taken apart, never compared.
    record Placed(long share, byte[] key, byte @Nullable [] row) {
        static final Placed LEFT_OUT = new Placed(-1, new byte[0], null);
    }

    /** The types of the values that {@link #place} takes. */
    List<DataType> inputs();

    Placed place(List<@Nullable Object> values);
}
