package dev.tarn.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.schema.BucketHash;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionRouter;
import dev.tarn.schema.TableDefinition;
import dev.tarn.session.Settings;
import dev.tarn.types.DataType;
import dev.tarn.types.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads the files that writes leave with a bare engine, and compares them with what the catalog says. */
class DataFilesTest {
    private TestWarehouse warehouse;
    private Engine engine;
    private EngineConnection reader;

    @BeforeEach
    void open(@TempDir Path data, @TempDir Path spill) {
        warehouse = new TestWarehouse(
                data, Settings.defaults().withMemoryLimit(256L << 20).withThreads(2));
        engine = new Engine(256L << 20, 1, spill);
        reader = engine.connect();
    }

    @AfterEach
    void close() {
        reader.close();
        engine.close();
        warehouse.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            BOOLEAN; n % 2 = 0
            TINYINT; n % 128
            SMALLINT; n
            INT; n * 1000
            BIGINT; n * 100000000000
            LARGEINT; CAST(n AS LARGEINT) * 100000000000000000000
            DECIMAL(9,2); n / 7
            DECIMAL(38,5); n * 1000000000.5
            DATE; date_add('1970-01-01', INTERVAL n DAY)
            DATETIME(3); concat('2025-03-01 10:00:00.', abs(n))
            CHAR(8); concat(if(n > 0, '😀', '～'), abs(n))
            VARCHAR(100); concat('key ', n)
            IPV4; concat(abs(n) % 256, '.0.0.', abs(n) % 7)
            IPV6; concat(abs(n), '::1')
            """)
    void filesAreSortedRoutedAndDescribed(String type, String value) {
        warehouse.run("""
                CREATE TABLE t (k %s, j INT, p INT, d DOUBLE, f FLOAT) DUPLICATE KEY(k, j)
                PARTITION BY RANGE(p) (FROM (0) TO (3) INTERVAL 1) DISTRIBUTED BY HASH(j, k) BUCKETS 5""".formatted(type));
        assertThat(warehouse.run("""
                INSERT INTO t SELECT if(number %% 50 = 0, NULL, %s), nullif(number %% 11, 3), number %% 3, n / 3, n / 7
                FROM (SELECT number, number * 7919 %% 2003 - 1000 AS n FROM numbers("number" = "3000")) s""".formatted(value))).isEqualTo(3000);
        assertThat(warehouse.files("t")).hasSize(3);
        assertFilesAgree("t");
    }

    @Test
    void theHashIsDorissOwn() {
        warehouse.run("CREATE TABLE t (a BIGINT, b INT, c CHAR(2)) DISTRIBUTED BY HASH(a, b, c) BUCKETS 16");
        warehouse.run("INSERT INTO t VALUES (42, NULL, 'DE')");
        assertThat(warehouse.files("t").get(0).statistics().rowsByBucket()).isEqualTo(Map.of(10, 1L));
    }

    @Test
    void aLargeLoadGetsAFileForEachRunOfBuckets() {
        warehouse.run("CREATE TABLE t (k INT) DISTRIBUTED BY HASH(k) BUCKETS 8");
        warehouse.run("INSERT INTO t SELECT number * 7919 % 1000003 FROM numbers('number' = '1000000')");
        assertThat(warehouse.files("t"))
                .extracting(file -> file.statistics().rowsByBucket().keySet().stream()
                        .sorted()
                        .toList())
                .containsExactly(List.of(0, 1, 2, 3), List.of(4, 5, 6, 7));
        assertFilesAgree("t");
    }

    @Test
    void fewRowsOfALargeSourceShareOneFile() throws IOException {
        warehouse.run("CREATE TABLE t (k LARGEINT) DISTRIBUTED BY HASH(k) BUCKETS 64");
        warehouse.run("INSERT INTO t SELECT number FROM numbers('number' = '5000000') WHERE number % 5000 = 0");
        assertThat(warehouse.files("t")).extracting(DataFile::rows).containsExactly(1000L);
        assertFilesAgree("t");
        warehouse.assertDiskHoldsOnly("t");
    }

    @Test
    void aLoadMayTouchMorePartitionsThanTheEngineKeepsOpen() {
        warehouse.run("""
                CREATE TABLE t (p INT, n INT) PARTITION BY RANGE(p) (FROM (0) TO (400) INTERVAL 1)
                DISTRIBUTED BY RANDOM BUCKETS 4 PROPERTIES ("enable_duplicate_without_keys_by_default" = "true")""");
        warehouse.run("INSERT INTO t SELECT number % 300, number FROM numbers('number' = '1200000')");
        assertThat(warehouse.files("t")).hasSize(300).allMatch(file -> file.rows() == 4000);
    }

    @Test
    void eachOfManyFilesGetsItsOwnKeyRange() {
        warehouse.run("CREATE TABLE t (k INT, p INT) PARTITION BY RANGE(p) (FROM (0) TO (99) INTERVAL 1)");
        warehouse.run("INSERT INTO t SELECT -number, floor(sqrt(number)) FROM numbers('number' = '4900')");
        assertThat(warehouse.files("t")).hasSize(70);
        assertFilesAgree("t");
    }

    @Test
    void smallWritesToRandomBucketsTakeTurns() {
        warehouse.run("CREATE TABLE t (k INT) DISTRIBUTED BY RANDOM BUCKETS 3");
        IntStream.range(0, 3).forEach(i -> warehouse.run("INSERT INTO t VALUES (1), (2)"));
        assertThat(warehouse.files("t"))
                .extracting(file -> file.statistics().rowsByBucket())
                .containsExactlyInAnyOrder(Map.of(0, 2L), Map.of(1, 2L), Map.of(2, 2L));
    }

    /** The engine merges its row groups' bounds, of which some may be missing or cut. */
    @ParameterizedTest
    @CsvSource({"5", "130000"})
    void boundsCoverOddValuesInAnyRowGroup(int oddRow) {
        warehouse.run(
                "CREATE TABLE t (k INT, high STRING, low STRING, top STRING, d DOUBLE, rare INT) DUPLICATE KEY(k)");
        warehouse.run("""
                INSERT INTO t SELECT number, if(odd, repeat('z', 999), 'm'), if(odd, repeat('a', 999), 'm'),
                if(odd, repeat('😀', 999), 'm'), if(odd, CAST('nan' AS DOUBLE), number), if(odd, 1, NULL)
                FROM (SELECT number, number = %d AS odd FROM numbers("number" = "140000")) s""".formatted(oddRow));
        assertFilesAgree("t");
    }

    @Test
    void filesHaveFieldIdsAndTheTablesCodec() {
        warehouse.run("CREATE TABLE t (a INT, b INT) PROPERTIES ('compression' = 'zstd')");
        warehouse.run("INSERT INTO t SELECT 1, 2");
        String file =
                EngineSql.fileList(List.of(warehouse.path(warehouse.files("t").get(0))));
        assertThat(reader.execute("SELECT DISTINCT compression FROM parquet_metadata(" + file + ")"))
                .containsExactly(List.of("ZSTD"));
        assertThat(reader.execute("SELECT name, field_id FROM parquet_schema(" + file + ") WHERE type IS NOT NULL"))
                .isEqualTo(warehouse.table("t").definition().columns().stream()
                        .map(column -> List.of(column.physicalName(), (long) column.id()))
                        .toList());
    }

    private void assertFilesAgree(String name) {
        Table table = warehouse.table(name);
        TableDefinition definition = table.definition();
        for (Partition partition : table.partitions()) {
            for (DataFile file : partition.files()) {
                List<List<@Nullable Object>> rows = read(definition, file);
                assertSorted(definition, file, rows);
                assertRouted(definition, partition, file, rows);
                definition.columns().forEach(column -> assertBounded(definition, column, file, rows));
            }
        }
    }

    private List<List<@Nullable Object>> read(TableDefinition table, DataFile file) {
        String columns = table.columns().stream().map(SortedFiles::loaded).collect(Collectors.joining(", "));
        String sql =
                "SELECT " + columns + " FROM read_parquet(" + EngineSql.fileList(List.of(warehouse.path(file))) + ")";
        return reader.query(sql, table.columns().stream().map(Column::field).toList())
                .toList();
    }

    private static void assertSorted(TableDefinition table, DataFile file, List<List<@Nullable Object>> rows) {
        int keys = table.keyCount();
        assertThat(IntStream.range(1, rows.size())
                        .filter(i -> Values.compareTuples(
                                        rows.get(i - 1).subList(0, keys),
                                        rows.get(i).subList(0, keys))
                                > 0)
                        .count())
                .as("rows out of order")
                .isZero();
        assertThat(file.statistics().leastKey()).isEqualTo(rows.get(0).subList(0, table.shortKeyCount()));
        assertThat(file.statistics().greatestKey())
                .isEqualTo(rows.get(rows.size() - 1).subList(0, table.shortKeyCount()));
    }

    private static void assertRouted(
            TableDefinition table, Partition partition, DataFile file, List<List<@Nullable Object>> rows) {
        PartitionRouter only = new PartitionRouter(List.of(partition.definition()));
        List<Column> partitionColumns = table.partitionColumns();
        assertThat(rows.stream()
                        .filter(row -> only.route(pick(table, partitionColumns, row)) != 0)
                        .count())
                .as("rows of other partitions")
                .isZero();
        List<Column> hashed = table.hashColumns();
        if (!hashed.isEmpty()) {
            Map<Integer, Long> counted = new HashMap<>();
            for (List<@Nullable Object> row : rows) {
                int hash = BucketHash.of(hashed, pick(table, hashed, row));
                counted.merge(BucketHash.bucket(hash, partition.definition().buckets()), 1L, Long::sum);
            }
            assertThat(file.statistics().rowsByBucket()).isEqualTo(counted);
        }
    }

    private static void assertBounded(
            TableDefinition table, Column column, DataFile file, List<List<@Nullable Object>> rows) {
        ColumnBounds bounds = Objects.requireNonNull(file.statistics().columns().get(column.id()));
        int position = table.columns().indexOf(column);
        List<Object> values = rows.stream()
                .map(row -> row.get(position))
                .filter(Objects::nonNull)
                .sorted(Values::compare)
                .toList();
        assertThat(bounds.nulls()).isEqualTo(rows.size() - values.size());
        Object least = values.get(0);
        Object greatest = values.get(values.size() - 1);
        // A row group of only NULLs costs a file its bounds, as long text does.
        boolean mayLack = column.type().is(DataType.Kind.LARGEINT)
                || bounds.nulls() > 100_000
                || greatest.equals(Double.NaN)
                || least.toString().length() + greatest.toString().length() > 256;
        if (!mayLack || bounds.least() != null) {
            assertThat(bounds.least()).as("least " + column.name()).isEqualTo(least);
        }
        if (!mayLack || bounds.greatest() != null) {
            assertThat(bounds.greatest()).as("greatest " + column.name()).isEqualTo(greatest);
        }
    }

    private static List<?> pick(TableDefinition table, List<Column> columns, List<@Nullable Object> row) {
        return columns.stream()
                .map(column -> row.get(table.columns().indexOf(column)))
                .toList();
    }
}
