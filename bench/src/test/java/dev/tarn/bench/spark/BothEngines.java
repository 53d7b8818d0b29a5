package dev.tarn.bench.spark;

import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Settings;
import dev.tarn.session.Warehouse;
import dev.tarn.session.spark.SparkModule;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A fresh warehouse whose one session runs a query on either engine. */
final class BothEngines implements AutoCloseable {
    /** What came of a statement: its rows as text, or its failure. */
    record Reply(List<List<String>> rows, @Nullable TarnException failure) {
        boolean isRefusalByName() {
            return failure != null
                    && failure.code() == ErrorCode.UNSUPPORTED
                    && failure.reason().contains(" on Spark ");
        }

        @Override
        public String toString() {
            return failure == null ? rows.toString() : failure.code() + ": " + failure.getMessage();
        }
    }

    // A session on Spark takes seconds to load the functions' code. It ends with the process.
    static final SparkModule SPARK = new SparkModule();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(SPARK::close));
    }

    private final Warehouse warehouse;
    private final Session session;

    BothEngines(Path data, String url) {
        warehouse = Warehouse.open(data, Settings.defaults(), SPARK);
        session = warehouse.session();
        execute("SET GLOBAL spark_url = '" + url + "'");
    }

    void execute(String sql) {
        session.execute(sql).close();
    }

    Reply local(String sql) {
        try (Result result = session.execute(sql)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(IntStream.range(0, result.fields().size())
                        .mapToObj(result::text)
                        .toList());
            }
            return new Reply(rows, null);
        } catch (TarnException failure) {
            return new Reply(List.of(), failure);
        }
    }

    /** Nothing is folded, so Spark computes the calls on constants too. */
    Reply spark(String sql) {
        execute("SET engine = 'spark', debug_skip_fold_constant = true");
        try {
            return local(sql);
        } finally {
            execute("SET engine = 'local', debug_skip_fold_constant = false");
        }
    }

    @Override
    public void close() {
        session.close();
        warehouse.close();
    }
}
