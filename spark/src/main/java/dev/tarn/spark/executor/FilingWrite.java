package dev.tarn.spark.executor;

import dev.tarn.catalog.ValueCodec;
import dev.tarn.storage.SharedFolder;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.execution.streaming.sources.PackedRowCommitMessage;

/**
 * Runs a {@link Filing}. Spark takes the message of exactly one successful attempt at each task, and the report lists
 * those, in the order of the tasks. So the files of any other attempt are never committed.
 */
record FilingWrite(Filing filing, Shelves shelves) implements BatchWrite, DataWriterFactory {
    @Override
    public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
        return this;
    }

    /** No attempt needs leave to finish, since none publishes anything. */
    @Override
    public boolean useCommitCoordinator() {
        return false;
    }

    @Override
    public DataWriter<InternalRow> createWriter(int task, long attempt) {
        return new Writer(filing.start(task, shelves));
    }

    @Override
    public void commit(WriterCommitMessage[] messages) {
        List<byte[]> entries = Arrays.stream(messages)
                .map(message -> ((PackedRowCommitMessage) message).rows()[0].getBinary(0))
                .toList();
        try {
            shelves.put(ValueCodec.encode(entries), SharedFolder.REPORT, filing.folders());
        } catch (TarnException failure) {
            throw Parcel.carrying(failure);
        }
    }

    /** The folders are Tarn's to delete. */
    @Override
    public void abort(WriterCommitMessage[] messages) {}

    private record Writer(Filing.Task task) implements DataWriter<InternalRow> {
        @Override
        public void write(InternalRow placed) throws IOException {
            try {
                task.add(placed.getBinary(0), placed.isNullAt(1) ? null : placed.getBinary(1));
            } catch (TarnException failure) {
                throw Parcel.carrying(failure);
            }
        }

        /** The message has a class of Spark's own, since the driver reads it without the session's jars. */
        @Override
        public WriterCommitMessage commit() throws IOException {
            try {
                InternalRow entry = new GenericInternalRow(new Object[] {task.finish()});
                return new PackedRowCommitMessage(new InternalRow[] {entry});
            } catch (TarnException failure) {
                throw Parcel.carrying(failure);
            }
        }

        @Override
        public void abort() {}

        @Override
        public void close() throws IOException {
            task.close();
        }
    }
}
