package dev.tarn.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.TableEdit;
import dev.tarn.catalog.WriteQueues;
import dev.tarn.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes that DDL, or another write, gets in the way of. */
class RacesTest {
    private TestWarehouse warehouse;

    @BeforeEach
    void open(@TempDir Path directory) {
        warehouse = new TestWarehouse(directory);
        warehouse.run("""
                CREATE TABLE t (k INT NOT NULL, n INT) UNIQUE KEY(k)
                PARTITION BY LIST (k) (PARTITION one VALUES IN (1), PARTITION rest) DISTRIBUTED BY HASH(k) BUCKETS 1""");
        warehouse.run("INSERT INTO t VALUES (1, 0)");
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void aRowForTheDefaultPartitionIsRefusedOnceAnotherTakesIt() {
        Session session = warehouse.newSession();
        session.execute("BEGIN");
        session.execute("INSERT INTO t VALUES (2, 0)");
        warehouse.run("ALTER TABLE t ADD PARTITION two VALUES IN (2)");
        warehouse.run("INSERT INTO t VALUES (2, 1)");
        assertThatThrownBy(() -> session.execute("COMMIT")).hasMessageContaining("belong in 'two'");
        assertThat(warehouse.rows("SELECT n FROM t WHERE k = 2")).containsExactly("1");
    }

    @Test
    void aRollbackDoesNotPutBackARowThatANewPartitionTakes() {
        warehouse.run("INSERT INTO t VALUES (2, 0)");
        String snapshot = warehouse
                .rows("SELECT max(snapshot_id) FROM TABLE(table_history('t'))")
                .get(0);
        warehouse.run("TRUNCATE TABLE t");
        warehouse.run("ALTER TABLE t ADD PARTITION two VALUES IN (2)");
        assertThatThrownBy(() -> warehouse.run("ROLLBACK TABLE t TO SNAPSHOT '" + snapshot + "'"))
                .hasMessageContaining("belong in 'two'");
    }

    @Test
    void workOnADroppedTableDoesNotCountIfItIsRecoveredMeanwhile() {
        Table seen = warehouse.table("t");
        warehouse.run("INSERT INTO t VALUES (1, 1)");
        warehouse.run("DROP TABLE t");
        assertThatThrownBy(() -> warehouse
                        .catalog()
                        .writes()
                        .commit(seen, edit -> warehouse.run("RECOVER TABLE t"), change -> {}, () -> {}))
                .isInstanceOf(StaleSnapshotException.class);
    }

    @Test
    void aRollbackStartsAgainIfAPartitionWasDropped() {
        Table older = warehouse.table("t");
        warehouse.run("ALTER TABLE t DROP PARTITION one");
        assertThatThrownBy(() -> new TableEdit(warehouse.table("t")).restore(older))
                .isInstanceOf(StaleSnapshotException.class);
    }

    /** The overwrite has read its rows and waits for the table's turn, in which they are deleted. */
    @Test
    void anOverwriteFromTheTableItselfDoesNotBringDeletedRowsBack() throws IOException {
        Table table = warehouse.table("t");
        CompletableFuture<Long> overwrite;
        WriteQueues.Hold turn = warehouse.catalog().writes().hold(table.id(), () -> {});
        try (turn) {
            overwrite = CompletableFuture.supplyAsync(() -> warehouse.run("INSERT OVERWRITE TABLE t SELECT * FROM t"));
            while (warehouse.parquetFiles().isEmpty() && !overwrite.isDone()) {
                LockSupport.parkNanos(1_000_000);
            }
            warehouse
                    .catalog()
                    .writes()
                    .commit(table, edit -> TableEditor.filesOf(table).forEach(edit::retire), change -> {}, () -> {});
        }
        assertThat(overwrite.join()).isZero();
        assertThat(warehouse.rows("SELECT k FROM t")).isEmpty();
    }
}
