package dev.tarn.session.spark;

import dev.tarn.formats.ExportCluster;
import dev.tarn.formats.RowSource;
import dev.tarn.write.LoadCluster;

/** Spark as the writer of one query's rows, into a table or into a folder. */
public interface SparkWrite extends LoadCluster, ExportCluster {
    /** Their SQL is Spark's. */
    RowSource rows();
}
