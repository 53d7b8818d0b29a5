package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fresh warehouse with a session on each engine. */
final class SparkWarehouse implements AutoCloseable {
    final Warehouse warehouse;
    final Session local;
    final Session spark;

    SparkWarehouse(Path data, String url) {
        warehouse = Warehouse.open(data);
        local = warehouse.session();
        run("SET GLOBAL spark_url = '" + url + "', GLOBAL time_zone = 'Asia/Kolkata'");
        spark = warehouse.session();
        spark.execute("SET engine = 'spark'");
    }

    /** On the local engine. */
    void run(String... statements) {
        Stream.of(statements).forEach(sql -> local.execute(sql).close());
    }

    /** Both engines give the same columns, and the same rows in the same order, of which there are some. */
    void assertSame(String query) {
        Result expected = local.execute(query);
        Result actual = spark.execute(query);
        assertThat(actual.fields()).as(query).isEqualTo(expected.fields());
        assertThat(actual.toList()).as(query).isEqualTo(expected.toList()).isNotEmpty();
    }

    String explain(String query) {
        return spark.execute("EXPLAIN " + query).toList().stream()
                .map(row -> (String) row.get(0))
                .collect(Collectors.joining("\n"));
    }

    @Override
    public void close() {
        warehouse.close();
    }
}
