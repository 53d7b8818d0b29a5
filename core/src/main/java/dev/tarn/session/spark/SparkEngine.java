package dev.tarn.session.spark;

import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.List;

/** Runs bound statements on Spark. The Spark module provides it as a service. It is safe for many threads. */
public interface SparkEngine extends AutoCloseable {
    static TarnException unsupported(String feature) {
        return TarnException.unsupported(feature + " on Spark", null, "Run it after SET engine = 'local'.");
    }

    /** The rows as a client reads them. */
    Rows select(SparkJob job);

    /** It refuses a query that Spark cannot compute, and does not contact Spark yet. */
    SparkWrite write(SparkJob job);

    /** What would be sent, in lines. It does not contact Spark. */
    List<String> explain(SparkJob job);

    @Override
    void close();
}
