package dev.tarn.bench.spark;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** One pass in each direction. The other tests of Spark are tagged "full". */
@ExtendWith(Engines.Shared.class)
class SparkTest {
    @Test
    void sparkAndTarnReadEachOthersTables(Engines engines) {
        engines.spark(
                "CREATE DATABASE short",
                "CREATE TABLE short.visits (id INT, day DATE) USING parquet PARTITIONED BY (day)",
                "INSERT INTO short.visits SELECT id, date_add(DATE '2026-01-01', CAST(id % 3 AS INT)) FROM range(300)");
        engines.assertSameRows("SELECT * FROM short.visits", "SELECT * FROM short.visits", 300);

        engines.tarn(
                "CREATE TABLE short.latest (id INT, day DATE) UNIQUE KEY (id)",
                "INSERT INTO short.latest SELECT * FROM short.visits",
                "INSERT INTO short.latest VALUES (7, '2026-02-01')",
                "DELETE FROM short.latest WHERE id < 5");
        for (String route : Engines.ROUTES) {
            engines.assertSameRows("SELECT * FROM short.latest", "SELECT * FROM " + route + ".short.latest", 295);
        }
    }
}
