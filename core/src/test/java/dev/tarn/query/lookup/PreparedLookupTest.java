package dev.tarn.query.lookup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.session.Credential;
import dev.tarn.session.Prepared;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreparedLookupTest {
    private static final String ROW_FILES =
            "SELECT table_rows FROM information_schema.hot_copies WHERE kind = 'rows' AND NOT behind";

    @TempDir
    Path directory;

    private Warehouse warehouse;
    private Session root;

    @BeforeEach
    void open() {
        warehouse = Warehouse.open(directory);
        root = warehouse.session();
        root.execute("CREATE TABLE t (k INT, v BIGINT) UNIQUE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 4");
        root.execute("INSERT INTO t SELECT number, number * 10 FROM numbers('number' = '500')");
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void agreesWithTheEngineThroughRandomWrites() {
        root.execute("SET hot_copy = 'always'");
        Session plain = warehouse.session();
        plain.execute("SET enable_shortcuts = false");
        Prepared fast = root.prepare("SELECT v, k FROM t WHERE k = ?");
        Prepared slow = plain.prepare("SELECT v, k FROM t WHERE k = ?");
        Random random = new Random(1);
        for (int step = 0; step < 20; step++) {
            long key = random.nextInt(520);
            plain.execute(
                    switch (random.nextInt(4)) {
                        case 0 -> "DELETE FROM t WHERE k = " + key;
                        case 1 -> "INSERT INTO t VALUES (" + key + ", " + -step + ")";
                        case 2 -> "UPDATE t SET v = v + 1 WHERE k >= " + key;
                        default -> "OPTIMIZE TABLE t";
                    });
            for (Object value : Arrays.asList(key, (int) key + 1, "" + key, key + 0.5, key + (1L << 32), null)) {
                List<Object> values = Collections.singletonList(value);
                assertThat(fast.execute(values).toList())
                        .as("%s", value)
                        .isEqualTo(slow.execute(values).toList());
            }
        }
    }

    @Test
    void theBackgroundMakesRowFilesOnceLookUpsKeepComing() throws InterruptedException {
        Prepared lookup = root.prepare("SELECT v FROM t WHERE k = ?");
        assertThat(lookup.execute(List.of(1)).toList()).containsExactly(List.of(10L));
        assertThat(root.execute(ROW_FILES).toList()).isEmpty();
        for (int attempt = 0; attempt < 1000 && root.execute(ROW_FILES).toList().isEmpty(); attempt++) {
            lookup.execute(List.of(attempt % 500)).toList();
            Thread.sleep(10);
        }
        assertThat(root.execute(ROW_FILES).toList()).containsExactly(List.of(500L));
        long admitted = warehouse.queue().admitted();
        assertThat(lookup.execute(List.of(499)).toList()).containsExactly(List.of(4990L));
        assertThat(warehouse.queue().admitted()).as("turns at the engine").isEqualTo(admitted);
    }

    @Test
    void aLookUpFollowsItsAliasFunction() {
        root.execute("SET hot_copy = 'always'");
        root.execute("CREATE ALIAS FUNCTION shown(BIGINT) WITH PARAMETER (x) AS x");
        Prepared lookup = root.prepare("SELECT shown(v) FROM t WHERE k = ?");
        assertThat(lookup.execute(List.of(1)).toList()).containsExactly(List.of(10L));

        Session other = warehouse.session();
        other.execute("DROP FUNCTION shown(BIGINT)");
        other.execute("CREATE ALIAS FUNCTION shown(BIGINT) WITH PARAMETER (x) AS x + 1");

        assertThat(lookup.execute(List.of(1)).toList()).containsExactly(List.of(11L));
    }

    @Test
    void theKeptPlanFollowsDefinitionsSettingsAndPrivileges() {
        root.execute("CREATE USER ann");
        root.execute("GRANT SELECT_PRIV ON `default`.* TO ann");
        Session ann = warehouse.login("ann", "127.0.0.1", Credential.password(""));
        ann.execute("SET hot_copy = 'always'");
        Prepared lookup = ann.prepare("SELECT * FROM t WHERE k = ?");
        assertThat(twice(lookup)).containsExactly(List.of(7L, 70L));
        root.execute("ALTER TABLE t ADD COLUMN w INT DEFAULT '1'");
        assertThat(twice(lookup)).containsExactly(List.of(7L, 70L, 1L));
        ann.execute("SET sql_select_limit = 0");
        assertThat(twice(lookup)).isEmpty();
        ann.execute("SET sql_select_limit = 5");
        assertThat(twice(lookup)).hasSize(1);
        root.execute("ALTER TABLE t RENAME old");
        root.execute("CREATE VIEW t AS SELECT v AS k FROM old");
        assertThat(twice(lookup)).isEmpty();
        root.execute("DROP VIEW t");
        root.execute("ALTER TABLE old RENAME t");
        assertThat(twice(lookup)).hasSize(1);
        root.execute("REVOKE SELECT_PRIV ON `default`.* FROM ann");
        assertThatThrownBy(() -> lookup.execute(List.of(7))).hasMessageContaining("denied");
    }

    @Test
    void aRowFileNeverOutgrowsItsBudgetHoweverWellItsDataFilePacks() {
        root.execute("CREATE TABLE padded (k INT, v STRING) DUPLICATE KEY (k)");
        root.execute("INSERT INTO padded SELECT number, repeat('x', 2000) FROM numbers('number' = '5000')");
        root.execute("SET hot_copy = 'always', GLOBAL hot_copy_bytes = 8000000");
        assertThat(twice(root.prepare("SELECT k FROM padded WHERE k = ?"))).containsExactly(List.of(7L));
        assertThat(twice(root.prepare("SELECT k FROM t WHERE k = ?"))).containsExactly(List.of(7L));
        assertThat(root.execute(ROW_FILES).toList()).containsExactly(List.of(500L));
    }

    @Test
    void veryWideRowsAreLeftToTheEngine() {
        root.execute("CREATE TABLE wide (k INT, v STRING) DUPLICATE KEY (k)");
        root.execute("INSERT INTO wide SELECT number, repeat('x', 100000) FROM numbers('number' = '200')");
        root.execute("SET hot_copy = 'always'");
        assertThat(twice(root.prepare("SELECT k FROM wide WHERE k = ?"))).containsExactly(List.of(7L));
        assertThat(root.execute(ROW_FILES).toList()).isEmpty();
    }

    @Test
    void aWrittenNullIsNoMarker() {
        root.execute("SET hot_copy = 'always'");
        assertThat(twice(root.prepare("SELECT v FROM t WHERE k = NULL LIMIT ?")))
                .isEmpty();
    }

    private static List<List<Object>> twice(Prepared lookup) {
        List<List<Object>> first = lookup.execute(List.of(7)).toList();
        assertThat(lookup.execute(List.of(7)).toList()).isEqualTo(first);
        return first;
    }
}
