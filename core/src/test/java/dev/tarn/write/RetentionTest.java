package dev.tarn.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.Catalog;
import dev.tarn.storage.LocalStore;
import dev.tarn.upkeep.CleanUp;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Retired files hold their space only while something can still read them. */
class RetentionTest {
    private TestWarehouse warehouse;

    @BeforeEach
    void open(@TempDir Path directory) throws IOException {
        warehouse = new TestWarehouse(directory);
        warehouse.run("""
                CREATE TABLE t (k INT, n INT) DUPLICATE KEY(k)
                PARTITION BY RANGE (k) (PARTITION low VALUES LESS THAN (5), PARTITION high VALUES LESS THAN (9))""");
        warehouse.run("INSERT INTO t SELECT 1, 1 UNION ALL SELECT 7, 1");
        warehouse.run("INSERT OVERWRITE TABLE t SELECT k, n + 1 FROM t");
        assertThat(warehouse.parquetFiles()).hasSize(4);
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void aShorterRetentionFreesWhatWasRetiredBefore() throws IOException {
        warehouse.run("ALTER TABLE t SET ('history_retention_seconds' = '0')");
        warehouse.assertDiskHoldsOnly("t");
    }

    @Test
    void aLongerRetentionKeepsWhatWasRetiredBefore() throws IOException {
        warehouse.run("ALTER TABLE t SET ('history_retention_seconds' = '86400')");
        Clock later = Clock.offset(Clock.systemUTC(), Duration.ofHours(2));
        try (Catalog catalog = Catalog.open(warehouse.catalog().directory(), later, LocalStore::new)) {
            new CleanUp(catalog).tidy();
        }
        assertThat(warehouse.parquetFiles()).hasSize(4);
    }

    @Test
    void aRewriteFreesTheHistoryThatItEnds() throws IOException {
        warehouse.run("ALTER TABLE t ADD COLUMN second INT KEY AFTER k");
        warehouse.assertDiskHoldsOnly("t");
    }

    @Test
    void aDroppedPartitionKeepsItsFilesWhenTheHistoryGoes() throws IOException {
        warehouse.run("ALTER TABLE t DROP PARTITION low");
        warehouse.run("ALTER TABLE t SET ('history_retention_seconds' = '0')");
        warehouse.run("ALTER TABLE t DROP PARTITION high");
        warehouse.run("RECOVER PARTITION low FROM t");
        assertThat(warehouse.parquetFiles()).hasSize(2);
        assertThat(warehouse.rows("SELECT * FROM t")).containsExactly("1|2");
    }
}
