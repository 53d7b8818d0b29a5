package dev.tarn.sweep;

import static dev.tarn.sweep.Write.Promise.ATOMIC;
import static dev.tarn.sweep.Write.Promise.REPEATABLE;
import static dev.tarn.sweep.Write.Promise.REPLICATED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.catalog.Backups;
import dev.tarn.catalog.LoadRecord;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.session.Loads;
import dev.tarn.storage.BackupFolder;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.StoredFile;
import dev.tarn.sweep.Write.Promise;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The kinds of write that are swept. Each has more rows than the catalog would hold itself, unless it says so. */
final class Writes {
    private static final String PARTITIONS =
            "PARTITION BY RANGE (k) (PARTITION low VALUES LESS THAN (150), PARTITION high VALUES LESS THAN (999))";
    private static final String TWO_DISKS = "ALTER SYSTEM ADD BACKEND 'ROOT/second'";
    private static final String THREE_DISKS = TWO_DISKS + ", 'ROOT/third'";
    private static final String FILL = "INSERT INTO t " + rows(0);
    private static final String ADD = "INSERT INTO t " + rows(100);
    private static final String PLAIN = table("t", "DUPLICATE KEY (k)");
    private static final String UNIQUE = table("t", "UNIQUE KEY (k, v)");
    private static final String ROLLUP = "ALTER TABLE t ADD ROLLUP r (v, k)";
    private static final String HIVE = "CREATE TABLE t (k BIGINT, v BIGINT) ENGINE = hive PARTITION BY LIST (v) ()";
    private static final String ROWS = "SELECT * FROM t";
    private static final String EXPORT = " TABLE files.exports.x PARTITION BY (v) STORE AS (type => 'parquet') AS ";

    private Writes() {}

    static List<Write> all() {
        return Stream.of(upkeep(), loads(), definitions(), lakes(), backups())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Write> loads() {
        String filtered = "ALTER TABLE t SET ('bloom_filter_columns' = 'v')";
        Consumer<Rig> prepare = rig -> load(rig, "true");
        return List.of(
                new Write(
                        "load",
                        ATOMIC,
                        sql(table("t", "DUPLICATE KEY (k) " + PARTITIONS), filtered),
                        rig -> load(rig, "false"),
                        Writes::labelled),
                write("small insert", ATOMIC, sql(PLAIN), "INSERT INTO t VALUES (1, 1)"),
                write("load on three disks", REPLICATED, sql(THREE_DISKS, PLAIN), ADD),
                write("upsert", ATOMIC, sql(UNIQUE, ROLLUP, FILL), ADD),
                write("overwrite", ATOMIC, sql(PLAIN, FILL), "INSERT OVERWRITE TABLE t " + rows(100)),
                new Write("two-phase prepare", ATOMIC, sql(UNIQUE, FILL), prepare, Writes::labelled),
                new Write(
                        "two-phase commit",
                        ATOMIC,
                        sql(UNIQUE, ROLLUP, FILL).andThen(prepare),
                        rig -> new Loads(rig.session()).decide("default", OptionalLong.empty(), "label", true),
                        Writes::labelled),
                new Write(
                        "transaction",
                        ATOMIC,
                        sql(UNIQUE, FILL, table("u", "DUPLICATE KEY (k)")),
                        Writes::transaction,
                        answers(ROWS, "SELECT * FROM u")));
    }

    private static List<Write> definitions() {
        return List.of(
                new Write(
                        "schema change",
                        ATOMIC,
                        sql(PLAIN, ROLLUP, FILL),
                        sql("ALTER TABLE t MODIFY COLUMN v VARCHAR(20)"),
                        answers(ROWS, "DESC t ALL")),
                new Write(
                        "new partition",
                        ATOMIC,
                        sql(table("t", "DUPLICATE KEY (k) " + PARTITIONS)),
                        sql("ALTER TABLE t ADD PARTITION top VALUES LESS THAN (9999)"),
                        answers("SHOW CREATE TABLE t")),
                write("CTAS", ATOMIC, sql(), "CREATE TABLE t AS " + rows(0)),
                new Write(
                        "new backend",
                        ATOMIC,
                        sql(PLAIN),
                        sql(TWO_DISKS),
                        rig -> rig.answer("SELECT sum(k + 1) FROM t")
                                + rig.session()
                                        .execute("SHOW BACKENDS")
                                        .toList()
                                        .size()));
    }

    private static List<Write> upkeep() {
        Consumer<Rig> cold = rig -> rig.run(
                "CREATE RESOURCE archive PROPERTIES ('type' = 's3', 's3.bucket' = 'bucket', 's3.root.path' = 'cold', "
                        + rig.s3().propertiesSql() + ")",
                "CREATE STORAGE POLICY old PROPERTIES ('storage_resource' = 'archive', 'cooldown_ttl' = '1d')");
        Consumer<Rig> aDayPasses = rig -> {
            rig.stop();
            CatalogKind.SQLITE.query(rig.data(), "UPDATE `TARN_FOLDERS` SET `WRITTEN_MILLIS` = 1 RETURNING 1");
        };
        return List.of(
                write("compaction", REPEATABLE, sql(UNIQUE, FILL, ADD), "OPTIMIZE TABLE t"),
                write(
                        "repair",
                        REPEATABLE,
                        sql(TWO_DISKS, PLAIN, FILL, ADD).andThen(Writes::damageSecondDisk),
                        "ADMIN REPAIR TABLE t"),
                write(
                        "cooldown",
                        REPEATABLE,
                        cold.andThen(sql(PLAIN, FILL, "ALTER TABLE t SET ('storage_policy' = 'old')"))
                                .andThen(aDayPasses),
                        "ADMIN REBALANCE DISK"),
                new Write(
                        "clean-up",
                        REPEATABLE,
                        sql(TWO_DISKS, PLAIN, FILL, table("u", "DUPLICATE KEY (k)"), "INSERT INTO u " + rows(0)),
                        sql("DROP TABLE IF EXISTS u FORCE").andThen(Rig::stop),
                        answers(ROWS, "SELECT * FROM u")));
    }

    private static List<Write> lakes() {
        Function<Rig, String> exported = answers("SELECT * FROM files.exports.x");
        String iceberg = "CREATE TABLE files.exports.x STORE AS (type => 'iceberg') AS " + rows(0);
        String oneDay = "INSERT INTO t " + rows(0) + " WHERE number % 2 = 0";
        Function<Rig, String> hive = answers(ROWS, "SHOW PARTITIONS FROM t");
        return List.of(
                new Write("CTAS into a lake", ATOMIC, sql(), sql("CREATE" + EXPORT + rows(0)), exported),
                new Write(
                        "replacing a lake table",
                        ATOMIC,
                        sql("CREATE" + EXPORT + rows(0)),
                        sql("CREATE OR REPLACE" + EXPORT + rows(100)),
                        exported),
                new Write("Iceberg CTAS", ATOMIC, sql(), sql(iceberg), exported, Writes::vacuumNextWeek),
                new Write("Hive insert", ATOMIC, sql(HIVE, oneDay), sql(ADD), hive),
                new Write(
                        "Hive overwrite", ATOMIC, sql(HIVE, FILL), sql("INSERT OVERWRITE TABLE t " + rows(100)), hive));
    }

    private static List<Write> backups() {
        Consumer<Rig> backUp = rig -> new Backups(new LocalStore(rig.root().resolve("backup")))
                .backUp(rig.data(), null, new Backups.Options(1, false));
        return List.of(
                new Write("first backup", REPEATABLE, sql(PLAIN, FILL), backUp, Writes::backedUp),
                new Write(
                        "backup that replaces one",
                        REPEATABLE,
                        sql(PLAIN, FILL).andThen(backUp).andThen(sql("INSERT OVERWRITE TABLE t " + rows(100))),
                        backUp,
                        Writes::backedUp));
    }

    private static Write write(String name, Promise promise, Consumer<Rig> setUp, String statement) {
        return new Write(name, promise, setUp, sql(statement), answers(ROWS));
    }

    private static Consumer<Rig> sql(String... statements) {
        return rig -> rig.run(statements);
    }

    private static Function<Rig, String> answers(String... queries) {
        return rig -> Stream.of(queries)
                .map(rig::answer)
                .map(rows -> rows.length() < 200 ? rows : rows.length() + " characters, hash " + rows.hashCode())
                .collect(Collectors.joining("; "));
    }

    private static String table(String name, String clauses) {
        return "CREATE TABLE " + name + " (k BIGINT, v BIGINT) " + clauses + " DISTRIBUTED BY HASH (k) BUCKETS 2"
                + " PROPERTIES ('history_retention_seconds' = '0', 'disable_auto_compaction' = 'true')";
    }

    private static String rows(int first) {
        return "SELECT number + " + first + " AS k, number % 2 AS v FROM numbers('number' = '240')";
    }

    private static void load(Rig rig, String twoPhase) {
        byte[] body = IntStream.range(100, 340)
                .mapToObj(k -> k + "\t" + k % 2 + "\n")
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.UTF_8);
        Map<String, String> headers = Map.of("label", "label", "two_phase_commit", twoPhase);
        new Loads(rig.session())
                .load("default", "t", headers, check -> new ByteArrayInputStream(body))
                .failure()
                .ifPresent(failure -> {
                    throw failure;
                });
    }

    /** A label that was aborted is as free as one that was never used. */
    private static String labelled(Rig rig) {
        return answers(ROWS).apply(rig) + "; "
                + new Loads(rig.session()).state("default", "label").filter(state -> state != LoadRecord.State.ABORTED);
    }

    private static void transaction(Rig rig) {
        try {
            rig.run("BEGIN", "DELETE FROM t WHERE k < 50", ADD, "INSERT INTO u " + rows(0), "COMMIT");
        } finally {
            rig.run("ROLLBACK");
        }
    }

    /** One copy loses its bytes, and the other its whole folder. */
    private static void damageSecondDisk(Rig rig) {
        rig.stop();
        try (Stream<Path> paths = Files.walk(rig.root().resolve("second"))) {
            List<Path> files =
                    paths.filter(path -> path.toString().endsWith(".parquet")).toList();
            Files.write(files.get(0), new byte[1]);
            MoreFiles.deleteRecursively(files.get(1).getParent(), RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void vacuumNextWeek(Rig rig) {
        long weekAgo = Instant.now().minus(Duration.ofDays(7)).toEpochMilli();
        try (Stream<Path> paths = Files.walk(rig.data().resolve("files"))) {
            paths.forEach(path -> path.toFile().setLastModified(weekAgo));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        String rows = rig.answer("SELECT * FROM files.exports.x");
        rig.run("VACUUM TABLE files.exports.x EXPIRE SNAPSHOTS");
        assertThat(rig.answer("SELECT * FROM files.exports.x")).isEqualTo(rows);
    }

    /** The files of the newest backup. Those of every backup must match their checksums, as for a restore. */
    private static String backedUp(Rig rig) {
        BackupFolder folder = new BackupFolder(new LocalStore(rig.root().resolve("backup")));
        try {
            String newest = "none";
            for (String name : folder.names()) {
                BackupFolder.Manifest manifest = folder.manifest(name);
                Lists.asList(manifest.catalog(), manifest.files().toArray(StoredFile[]::new))
                        .forEach(file -> folder.get(file, rig.root().resolveSibling("fetched")));
                newest = manifest.files().toString();
            }
            return newest;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
