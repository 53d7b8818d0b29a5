package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the SQL test files cannot say about tables: results that are run again, or that hold ids and times. */
class TableDefinitionTest {
    @TempDir
    private Path directory;

    private Warehouse warehouse;
    private Session session;

    @BeforeEach
    void open() {
        warehouse = Warehouse.open(directory);
        session = warehouse.session();
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    static Stream<List<String>> awkwardTables() {
        return Stream.of(
                List.of("""
                        CREATE TABLE `a ``b`` "c"; -- 表` (
                          `select` VARCHAR(20) NOT NULL DEFAULT 'it''s "x" \\\\ \\\\% %_' COMMENT 'one\\ntwo\\t\\0"\\\\',
                          `x``y` DECIMAL(38,10) DEFAULT "-0.0000000001",
                          `a.b, c` DATETIME(6) DEFAULT CURRENT_TIMESTAMP(3),
                          `null` CHAR(4) DEFAULT "NULL", word VARCHAR DEFAULT "CURRENT_DATE", d DATE DEFAULT CURRENT_DATE,
                          r DOUBLE DEFAULT E, f DOUBLE DEFAULT 0.30000000000000004, t STRING DEFAULT "", ip IPV6 DEFAULT "::1",
                          INDEX `i ``1` (t) PROPERTIES ("parser" = "english", "char_filter_pattern" = '"\\\\') COMMENT "';",
                          INDEX j (`x``y`) USING BITMAP
                        ) DUPLICATE KEY(`select`, `x``y`) COMMENT '/* "no" */'
                        DISTRIBUTED BY HASH(`x``y`, `select`) BUCKETS 3
                        PROPERTIES ("compression" = "ZSTD", "bloom_filter_columns" = " IP , t", "short_key" = "1")"""),
                List.of("""
                        CREATE TABLE t (x DOUBLE) PROPERTIES ("enable_duplicate_without_keys_by_default" = "true")"""),
                List.of("CREATE TABLE t (k INT) PARTITION BY LIST(k) ()"),
                List.of("""
                        CREATE TABLE t (s VARCHAR(9), ok BOOLEAN) PARTITION BY LIST(s, ok) (
                          PARTITION `a-1` VALUES IN (("NULL", true), (NULL, NULL), ("MAXVALUE", 0)),
                          PARTITION `partition` VALUES IN (('"),(\\\\', 1), ("", 1)) ("in_memory" = "false"))"""),
                List.of("""
                        CREATE TABLE t (s CHAR(4)) PARTITION BY LIST(s) (
                          PARTITION a VALUES IN (NULL), PARTITION b VALUES IN ("NULL", " a "))"""),
                List.of(
                        """
                        CREATE TABLE t (a LARGEINT, b DATETIME(3)) PARTITION BY RANGE(a, b) (
                          PARTITION p1 VALUES LESS THAN (-5),
                          PARTITION p2 VALUES LESS THAN (0, "2025-03-01 00:00:00.5"),
                          PARTITION p3 VALUES LESS THAN (0, MAXVALUE),
                          PARTITION p4 VALUES LESS THAN MAXVALUE) DISTRIBUTED BY HASH(a) BUCKETS 2""",
                        "ALTER TABLE t DROP PARTITION p2",
                        "ALTER TABLE t ADD PARTITION p5 VALUES LESS THAN (-1) DISTRIBUTED BY HASH(a) BUCKETS 7"));
    }

    @ParameterizedTest
    @MethodSource("awkwardTables")
    void showCreateTableMakesTheSameTable(List<String> statements) {
        statements.forEach(this::run);
        String name = (String) run("SHOW TABLES").get(0).get(0);
        String shown = (String) run("SHOW CREATE TABLE `" + name.replace("`", "``") + "`")
                .get(0)
                .get(1);
        run("CREATE DATABASE again");
        run("USE again");
        run(shown);

        try (Catalog catalog = Catalog.open(directory);
                Snapshot snapshot = catalog.snapshot()) {
            Table original =
                    snapshot.database("default").orElseThrow().table(name).orElseThrow();
            Table copy = snapshot.database("again").orElseThrow().table(name).orElseThrow();
            assertThat(copy.definition()).isEqualTo(original.definition());
            assertThat(copy.partitionDefinitions())
                    .containsExactlyInAnyOrderElementsOf(original.partitionDefinitions());
        }
    }

    @Test
    void showsPartitionsAndTabletsWithTheirRows() {
        run("""
                CREATE TABLE t (k INT) PARTITION BY RANGE(k) (
                  PARTITION high VALUES [(5), (9)) ("buckets" = "2"), PARTITION low VALUES [(0), (5)))
                DISTRIBUTED BY HASH(k) BUCKETS 10""");
        run("INSERT INTO t VALUES (1), (1), (1)");

        assertThat(column("PartitionName", "SHOW PARTITIONS FROM t")).containsExactly("low", "high");
        assertThat(column("Buckets", "SHOW PARTITIONS FROM t")).containsExactly(10L, 2L);
        assertThat(column("VisibleVersion", "SHOW PARTITIONS FROM t")).containsExactly(2L, 1L);
        assertThat(column("RowCount", "SHOW PARTITIONS FROM t ORDER BY DataSize DESC LIMIT 1"))
                .containsExactly(3L);
        assertThat(column("TabletId", "SHOW TABLETS FROM t")).hasSize(12).doesNotHaveDuplicates();
        // The hash of the INT 1 is 2583214201, so its bucket is the second of ten.
        assertThat(column("RowCount", "SHOW TABLETS FROM t PARTITION (low)"))
                .containsExactly(0L, 3L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L);
        assertThat(column("LocalDataSize", "SHOW TABLETS FROM t WHERE RowCount > 0"))
                .isEqualTo(column("DataSize", "SHOW PARTITIONS FROM t WHERE PartitionName = 'low'"));
    }

    @Test
    void makesTenThousandPartitions() {
        String partitions = IntStream.range(0, 10_000)
                .mapToObj(i -> "PARTITION p" + i + " VALUES LESS THAN (" + i + ")")
                .collect(Collectors.joining(", "));
        run("CREATE TABLE t (k INT) PARTITION BY RANGE(k) (" + partitions + ") DISTRIBUTED BY HASH(k) BUCKETS 1");
        run("ALTER TABLE t ADD PARTITION rest VALUES LESS THAN MAXVALUE");

        assertThat(column("Range", "SHOW PARTITIONS FROM t"))
                .hasSize(10_001)
                .endsWith("[types: [INT]; keys: [9999]; ..types: [INT]; keys: [MAXVALUE]; )");
        assertThat(
                        column(
                                "PartitionName",
                                "SHOW PARTITIONS FROM t WHERE UnsyncTables IS NULL"
                                        + " AND RemoteStoragePolicy = '' AND year(VisibleVersionTime) > 2000 ORDER BY PartitionId DESC LIMIT 2"))
                .containsExactly("rest", "p9999");
    }

    private List<List<Object>> run(String sql) {
        return session.execute(sql).toList();
    }

    private List<Object> column(String name, String sql) {
        Result result = session.execute(sql);
        int position =
                result.fields().stream().map(field -> field.name()).toList().indexOf(name);
        return result.toList().stream().map(row -> row.get(position)).toList();
    }
}
