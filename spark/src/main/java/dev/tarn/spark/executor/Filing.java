package dev.tarn.spark.executor;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the placed rows of one write into files. */
public interface Filing extends Serializable {
    /** The data source's option with the packed filing, in Base64. */
    String OPTION = "filing";
    /** Its option with Spark's address, for messages. */
    String CLUSTER_OPTION = "cluster";

    /** The files of one attempt at one task. Their names are its own, so no attempt disturbs another. */
    interface Task extends AutoCloseable {
        /** The arguments are those of a {@link RowPlacer.Placed}. */
        void add(byte[] key, byte @Nullable [] row) throws IOException;

        /** Delivers the last file, and gives the task's entry in the report. */
        byte[] finish() throws IOException;

        /** Deletes what is unfinished. */
        @Override
        void close() throws IOException;
    }

    /** The paths or URLs of the folders that Tarn has opened for the write. */
    List<String> folders();

    Task start(int task, Shelves shelves);
}
