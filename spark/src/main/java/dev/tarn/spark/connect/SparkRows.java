package dev.tarn.spark.connect;

import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import io.grpc.StatusRuntimeException;
import java.util.List;
import java.util.Objects;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.jspecify.annotations.Nullable;

/** The rows of an operation, with one batch of them in memory at a time. */
final class SparkRows implements Rows {
    private final Operation operation;
    private final Guard guard;
    private final List<Field> fields;
    private @Nullable ArrowBatch batch;
    private int row = -1;

    /** Waits for the first batch. */
    SparkRows(Operation operation, Guard guard, List<Field> fields) {
        this.operation = operation;
        this.guard = guard;
        this.fields = fields;
        this.batch = fetch();
    }

    private @Nullable ArrowBatch fetch() {
        ExecutePlanResponse.ArrowBatch next = operation.nextBatch();
        return next == null ? null : new ArrowBatch(next.getData().asReadOnlyByteBuffer(), fields);
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean next() {
        guard.checkNotCancelled();
        row++;
        try {
            while (batch != null && row >= batch.rows()) {
                batch = fetch();
                row = 0;
            }
        } catch (StatusRuntimeException failure) {
            throw guard.translate(failure);
        }
        return batch != null;
    }

    @Override
    public @Nullable Object get(int column) {
        return Objects.requireNonNull(batch).get(column, row);
    }

    @Override
    public void close() {
        operation.close();
    }
}
