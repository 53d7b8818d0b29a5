package dev.tarn.cli;

import static dev.tarn.cli.BackupCommandsTest.tarn;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.MoreCollectors;
import com.google.common.hash.Hashing;
import dev.tarn.check.Check;
import dev.tarn.check.Problem;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.session.Loads;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Damage to the files and to the catalog, as the command reports it. */
class CheckCommandTest {
    private static final int DAMAGED = 3;
    private static final String ROWS = "SELECT number, number % 7 FROM numbers('number' = '500')";

    @TempDir
    Path folder;

    @Test
    void aBadCopyIsReportedAndLeftUntilItIsRepaired() throws IOException {
        sql("ALTER SYSTEM ADD BACKEND '" + folder.resolve("second") + "'; CREATE TABLE t (k INT, v INT);"
                + " INSERT INTO t " + ROWS);
        assertThat(check(0)).matches("Checked 1 table with 500 stored rows, and 2 files of .* No damage.\n");

        Path copy = dataFile(folder.resolve("second"));
        flipBit(copy, 100);
        Map<Path, Long> before = contents();
        assertThat(check(DAMAGED)).contains("default.t: " + copy + " does not match its checksum", "ADMIN REPAIR");
        assertThat(contents()).isEqualTo(before);
        sql("ADMIN REPAIR TABLE t");
        check(0);

        Files.delete(copy);
        assertThat(check(DAMAGED)).contains(copy + " is missing", "others are good");
        Files.write(dataFile(data()), new byte[3]);
        assertThat(check(DAMAGED)).contains("no good copy", "has 3 bytes instead of", copy + " is missing");
        sql("TRUNCATE TABLE t FORCE");
        check(0);
    }

    @Test
    void aBackendThatIsGoneIsOneFinding() throws IOException {
        Path second = folder.resolve("second");
        sql("ALTER SYSTEM ADD BACKEND '" + second + "'; CREATE TABLE t (k INT, v INT); INSERT INTO t " + ROWS);
        Files.move(second, folder.resolve("unmounted"));
        assertThat(check(DAMAGED))
                .contains("Backends cannot be read", second + "/WAREHOUSE_ID is missing", "has 1 of 2")
                .doesNotContain("no good copy");
        sql("ALTER SYSTEM DROP BACKEND '" + second + "'");
        assertThat(check(0)).contains("NOTE: Files have fewer copies");
    }

    @Test
    void thePastTheRecycleBinAndPreparedLoadsAreReadToo() throws IOException {
        sql("CREATE TABLE t (k INT, v INT); INSERT INTO t " + ROWS + "; DELETE FROM t WHERE k >= 0");
        Files.delete(dataFile(data()));
        assertThat(check(DAMAGED)).contains("no good copy", "default.t: ");

        sql("DROP TABLE t FORCE; CREATE TABLE t (k INT, v INT); INSERT INTO t " + ROWS + "; DROP TABLE t");
        Files.delete(dataFile(data()));
        assertThat(check(DAMAGED)).contains("t in the recycle bin: ");

        try (Warehouse warehouse = Warehouse.open(data())) {
            Session session = warehouse.session();
            session.execute("CREATE TABLE u (k INT)");
            new Loads(session)
                    .load(
                            "default",
                            "u",
                            Map.of("two_phase_commit", "true"),
                            check -> new ByteArrayInputStream("1\n".repeat(500).getBytes(StandardCharsets.UTF_8)));
        }
        assertThat(check(DAMAGED)).doesNotContain("default.u", "NOTE");
        Files.delete(dataFile(data()));
        assertThat(check(DAMAGED)).contains("default.u: ");
    }

    @Test
    void unknownFilesAreNoDamage() throws IOException {
        sql("CREATE TABLE t (k INT, v INT); INSERT INTO t " + ROWS);
        Path file = dataFile(data());
        Path tables = data().resolve("warehouse/tables");
        List<Path> strangers = List.of(
                file.resolveSibling("copy.parquet"),
                Files.createDirectories(tables.resolve("99/abc/0")).resolve(file.getFileName()),
                tables.resolve("notes.txt"),
                tables.resolveSibling("notes.txt"));
        for (Path stranger : strangers) {
            Files.copy(file, stranger);
        }
        assertThat(check(0))
                .contains(Lists.transform(strangers, Path::toString))
                .contains("No damage");
    }

    @ParameterizedTest
    @EnumSource
    void aCatalogThatContradictsItself(CatalogKind kind) {
        try (Warehouse warehouse = Warehouse.open(data(), kind.settings(data()))) {
            warehouse.session().execute("CREATE TABLE t (k INT, v INT) DISTRIBUTED BY HASH (k) BUCKETS 2");
            warehouse.session().execute("INSERT INTO t " + ROWS);
        }
        String[] flags = kind.flags(data()).toArray(String[]::new);
        check(0, flags);
        Map<String, String> faults = new LinkedHashMap<>();
        faults.put("UPDATE `TARN_FOLDERS` SET `HAS_FILES` = FALSE", "takes for abandoned");
        faults.put("INSERT INTO `TARN_LEFTOVERS` SELECT 1, `PATH`, 1, FALSE, 1 FROM `TARN_FILES`", "takes for surplus");
        faults.put("DELETE FROM `TARN_TABLETS` WHERE `BUCKET` = 1", "lack a tablet");
        faults.put("UPDATE `SEQUENCE_TABLE` SET `NEXT_VAL` = 1", "TARN_FILES have ids that will be given out again");
        faults.put("UPDATE `TARN_FILES` SET `INDEX_ID` = 9", "no rollup of their table");
        faults.put("UPDATE `TARN_FILES` SET `FROM_VERSION` = 999", "versions that are out of order");
        faults.put("UPDATE `TARN_FILES` SET `CRC32C` = NULL", "nor their rows");
        faults.put("UPDATE `TARN_FILES` SET `STATISTICS` = `COLUMNS`", "The table with id 1 cannot be read");
        faults.put(
                "INSERT INTO `TARN_DELETED_ROWS` SELECT `FILE_ID`, 999, 1, `COLUMNS` FROM `TARN_FILES`",
                "of a version to come");
        faults.put("UPDATE `TARN_FILES` SET `PART_ID` = 9", "no partition of their table");
        faults.put("DELETE FROM `TARN_PARTITION_VERSIONS`", "have no version");
        faults.put("UPDATE `TBLS` SET `DB_ID` = NULL", "neither in a database");
        faults.put("DELETE FROM `TARN_TABLES`", "have no definition");
        String before = "";
        for (Map.Entry<String, String> fault : faults.entrySet()) {
            assertThat(before).doesNotContain(fault.getValue());
            kind.query(data(), fault.getKey() + " RETURNING 1");
            before = check(DAMAGED, flags);
            assertThat(before).contains("The catalog is damaged", fault.getValue(), "tarn restore");
        }
    }

    @Test
    void aCatalogWhoseFileIsDamaged() throws IOException {
        sql("CREATE TABLE t (k INT, v INT); INSERT INTO t " + ROWS);
        CatalogKind.SQLITE.query(data(), "DELETE FROM `TARN_FOLDERS` RETURNING 1");
        assertThat(check(DAMAGED)).contains("Rows of TARN_FILES refer to rows that TARN_FOLDERS lacks");

        Path catalog = data().resolve("catalog.db");
        String page = CatalogKind.SQLITE
                .query(data(), "SELECT rootpage FROM sqlite_master WHERE name = 'TARN_FILES_BY_PARTITION'")
                .get(0);
        flipBit(catalog, Integer.parseInt(page) * 4096 - 1);
        assertThat(check(DAMAGED)).contains("The catalog is damaged", "TARN_FILES_BY_PARTITION");
        flipBit(catalog, 0);
        assertThat(check(DAMAGED)).contains("not a database");
        Files.delete(catalog);
        assertThat(check(DAMAGED)).contains("is missing");
        assertThat(catalog).doesNotExist();
    }

    @Test
    void whereThereIsNoWarehouseItMakesNone() {
        assertThat(check(1)).contains("There is no warehouse");
        assertThat(data()).doesNotExist();
    }

    @Test
    @Tag("full")
    void aServerThatWritesCompactsAndMovesRaisesNoAlarm() throws Exception {
        try (ChildServer server = new ChildServer(data(), Map.of())) {
            server.run("ALTER SYSTEM ADD BACKEND '" + folder.resolve("b") + "', '" + folder.resolve("c") + "'");
            server.run("CREATE TABLE t (k INT, v INT) UNIQUE KEY (k, v) DISTRIBUTED BY HASH (k) BUCKETS 3"
                    + " PROPERTIES ('history_retention_seconds' = '0', 'bloom_filter_columns' = 'v')");
            CompletableFuture<Void> work = CompletableFuture.runAsync(() -> churn(server));
            int checks = 0;
            for (; !work.isDone(); checks++) {
                assertThat(Check.run(data()).findings()).allMatch(found -> found.problem() == Problem.FEW_COPIES);
            }
            work.join();
            assertThat(checks).isGreaterThan(5);
        }
    }

    private static void churn(ChildServer server) {
        try {
            for (int round = 0; round < 8; round++) {
                server.run("INSERT INTO t " + ROWS);
                server.run("ALTER TABLE t ADD ROLLUP r (v, k)");
                server.run("DELETE FROM t WHERE k % 3 = 0");
                server.run("ALTER TABLE t SET ('replication_num' = '" + (1 + round % 3) + "')");
                server.run("ADMIN REBALANCE DISK");
                server.run("OPTIMIZE TABLE t");
                server.run("CREATE TABLE u AS SELECT * FROM t");
                server.run("ALTER TABLE t DROP ROLLUP r");
                server.run("DROP TABLE u FORCE");
            }
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private Path data() {
        return folder.resolve("data");
    }

    private void sql(String statements) {
        tarn(0, "sql", "--data=" + data(), "-e", statements);
    }

    private String check(int status, String... flags) {
        return tarn(status, Lists.asList("check", "--data=" + data(), flags).toArray(String[]::new));
    }

    private static Path dataFile(Path top) throws IOException {
        try (Stream<Path> paths = Files.walk(top)) {
            return paths.filter(path -> path.toString().endsWith(".parquet")).collect(MoreCollectors.onlyElement());
        }
    }

    private static void flipBit(Path file, int place) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[place] ^= 1;
        Files.write(file, bytes);
    }

    private Map<Path, Long> contents() throws IOException {
        Map<Path, Long> checksums = new HashMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                checksums.put(
                        file,
                        Hashing.crc32c().hashBytes(Files.readAllBytes(file)).padToLong());
            }
        }
        return checksums;
    }
}
