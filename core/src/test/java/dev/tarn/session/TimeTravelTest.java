package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.catalog.Catalog;
import dev.tarn.storage.LocalStore;
import dev.tarn.upkeep.CleanUp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTravelTest {
    private static final String RANGES =
            " PARTITION BY RANGE(k) (PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN MAXVALUE) ";

    @TempDir
    Path folder;

    private Warehouse warehouse;
    private Session session;

    @BeforeEach
    void open() {
        warehouse = Warehouse.open(folder);
        session = warehouse.session();
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"(k INT, v INT)", "(k INT, v INT) UNIQUE KEY(k)", "(k INT, v INT SUM) AGGREGATE KEY(k)"})
    void everyStateCanBeReadAndRestored(String model) {
        session.execute("CREATE TABLE t " + model + RANGES);
        List<Object> states = new ArrayList<>(List.of(rows("t")));
        for (String write : List.of(
                "INSERT INTO t SELECT number, 1 FROM numbers('number' = '200')",
                "INSERT INTO t VALUES (1, 5), (15, 5)",
                "DELETE FROM t WHERE k > 17 OR k = 2",
                "INSERT OVERWRITE TABLE t PARTITION (a) VALUES (3, 3)",
                "TRUNCATE TABLE t")) {
            // Times count in milliseconds.
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(2));
            session.execute(write);
            session.execute("OPTIMIZE TABLE t");
            states.add(rows("t"));
        }
        List<List<Object>> history = history();
        assertThat(history).hasSameSizeAs(states);
        for (int i = 0; i < states.size(); i++) {
            assertThat(rows("t AT SNAPSHOT '" + history.get(i).get(1) + "'")).isEqualTo(states.get(i));
            assertThat(rows("t FOR TIME AS OF '" + history.get(i).get(0) + "' older"))
                    .isEqualTo(states.get(i));
        }
        for (int i : List.of(3, 1, 4)) {
            session.execute("ROLLBACK TABLE t TO SNAPSHOT '" + history.get(i).get(1) + "'");
            assertThat(rows("t")).isEqualTo(states.get(i));
        }
        assertThatThrownBy(() -> rows("t AT TIMESTAMP '2001-01-01'")).hasMessageContaining("has no snapshot at");
    }

    @Test
    void aStateThatADroppedPartitionBelongedToIsRefusedRatherThanShownInPart() {
        session.execute("CREATE TABLE t (k INT, v INT)" + RANGES);
        session.execute("INSERT INTO t VALUES (1, 1), (11, 1)");
        List<Object> before = history().get(1);
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(2));
        session.execute("ALTER TABLE t DROP PARTITION a");
        assertThatThrownBy(() -> rows("t FOR VERSION AS OF " + before.get(1)))
                .hasMessageContaining("has no snapshot at");
        assertThatThrownBy(() -> rows("t AT TIMESTAMP '" + before.get(0) + "'"))
                .hasMessageContaining("has no snapshot at");
    }

    @Test
    void withoutRetentionOnlyThePresentIsKept() {
        session.execute("CREATE TABLE t (k INT, v INT) PROPERTIES ('history_retention_seconds' = '0')");
        session.execute("INSERT INTO t VALUES (1, 1)");
        assertThat(history()).hasSize(1);
    }

    @Test
    void whatWasDroppedKeepsItsFilesForADayAndThenLosesThem() throws IOException {
        session.execute("CREATE DATABASE d");
        for (String table : List.of("d.t", "t", "u")) {
            session.execute("CREATE TABLE " + table + " (k INT)" + RANGES);
            session.execute("INSERT INTO " + table + " SELECT number FROM numbers('number' = '500')");
        }
        session.execute("DROP DATABASE d");
        session.execute("DROP TABLE t");
        session.execute("ALTER TABLE u DROP PARTITION a");
        warehouse.close();
        assertThat(filesAfter(Duration.ofHours(23))).isEqualTo(6);
        assertThat(filesAfter(Duration.ofHours(25))).isEqualTo(1);
    }

    @Test
    void writersThatNeedTheSameNewPartitionsShareThem() {
        session.execute("CREATE TABLE t (k INT, v INT) AUTO PARTITION BY LIST (k) ()");
        String insert = "INSERT INTO t SELECT number % 12, 1 FROM numbers('number' = '600')";
        Stream.generate(warehouse::session)
                .limit(4)
                .map(writer ->
                        CompletableFuture.runAsync(() -> writer.execute(insert), work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(rows("t")).hasSize(2400);
        assertThat(session.execute("SHOW PARTITIONS FROM t").toList()).hasSize(12);
    }

    private long filesAfter(Duration wait) throws IOException {
        try (Catalog later = Catalog.open(folder, Clock.offset(Clock.systemUTC(), wait), LocalStore::new)) {
            new CleanUp(later).tidy();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".parquet")).count();
        }
    }

    private List<List<Object>> history() {
        return session.execute("SELECT * FROM TABLE(table_history('default.t'))")
                .toList();
    }

    private List<List<Object>> rows(String from) {
        return session.execute("SELECT k, v FROM " + from + " ORDER BY k, v").toList();
    }
}
