package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tarn.lake.iceberg.IcebergView;
import dev.tarn.lake.iceberg.IcebergView.HiveColumn;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.scenario.S3Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Which files a view names, and how long they stay. Spark's tests read the rows. */
@ParameterizedClass
@EnumSource(CatalogKind.class)
class IcebergViewsTest {
    @Parameter
    private CatalogKind kind;

    @TempDir
    private Path directory;

    private Warehouse warehouse;
    private Session session;

    @BeforeEach
    void open() {
        warehouse = Warehouse.open(directory, kind.settings(directory));
        session = warehouse.session();
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void namesTheTablesOwnFilesAndSkipsThemByTheirBounds() {
        create("(k INT, v STRING) DUPLICATE KEY (k)");
        load(0, "'a'");
        load(1000, "'b'");
        List<Path> before = files(".parquet");

        assertThat(dataFiles(view())).containsExactlyInAnyOrderElementsOf(before);
        assertThat(plan(view(), Expressions.greaterThan("k", 999))).hasSize(1);
        assertThat(plan(view(), Expressions.equal("v", "c"))).isEmpty();
        assertThat(plan(view(), Expressions.isNull("v"))).isEmpty();
        assertThat(table(view()).operations().current().formatVersion()).isEqualTo(2);
    }

    @Test
    void writesMetadataOncePerVersion() {
        create("(k INT, v INT) UNIQUE KEY (k)");
        load(0, "1");
        List<CompletableFuture<IcebergView>> together = IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> new IcebergViews(warehouse.session()).of("DEFAULT", "T"),
                        work -> new Thread(work).start()))
                .toList();
        IcebergView first = view();
        assertThat(together).allSatisfy(other -> assertThat(other.join()).isEqualTo(first));
        sql("CREATE TABLE other (k INT)", "INSERT INTO other VALUES (1)");
        assertThat(view()).isEqualTo(first);
        assertThat(files(".metadata.json")).hasSize(1);

        sql("DELETE FROM t WHERE k < 7");

        assertThat(table(view()).uuid()).isEqualTo(table(first).uuid());
        assertThat(plan(view(), Expressions.alwaysTrue()).get(0).deletes())
                .singleElement()
                .satisfies(vector -> assertThat(vector.recordCount()).isEqualTo(7));
        assertThat(plan(first, Expressions.alwaysTrue()).get(0).deletes()).isEmpty();
    }

    @Test
    void copiesAFileOnceAcrossDeletesRenamesAndLoads() {
        create("(k INT, v IPV4) UNIQUE KEY (k)");
        load(0, "'10.0.0.1'");
        List<Path> own = files(".parquet");
        List<Path> copy = dataFiles(view());
        assertThat(copy).hasSize(1).doesNotContainAnyElementsOf(own);

        sql("DELETE FROM t WHERE k = 3", "ALTER TABLE t RENAME COLUMN v address");
        load(1000, "'10.0.0.2'");

        assertThat(dataFiles(view())).hasSize(2).containsAll(copy);
    }

    @Test
    void copiesAFileThatLacksAColumnWithADefault() throws IOException {
        create("(k INT, v INT) DUPLICATE KEY (k)");
        load(0, "1");
        List<Path> own = files(".parquet");
        sql("ALTER TABLE t ADD COLUMN empty INT");
        assertThat(dataFiles(view())).isEqualTo(own);

        sql("ALTER TABLE t ADD COLUMN added INT DEFAULT '7'");

        assertThat(table(view()).schema().findField("added").initialDefault()).isNull();
        assertThat(table(view()).operations().current().formatVersion()).isEqualTo(2);
        assertThat(plan(view(), Expressions.equal("added", 7))).hasSize(1);
        assertThat(onlyFile("count(*), sum(" + stored("added") + ")")).containsExactly("1000", "7000");
    }

    @Test
    void copiesWideDecimalsAsTheirTextAtAnyDepth() throws IOException {
        create("(k INT, a ARRAY<DECIMAL(50, 2)>, m MAP<INT, DECIMAL(50, 2)>, s STRUCT<x: ARRAY<DECIMAL(50, 2)>>)"
                + " DUPLICATE KEY (k)");
        String wide = "CAST('-1.5' AS DECIMAL(50, 2))";
        load(0, "array(%1$s, NULL), map(1, %1$s), struct(array(%1$s))".formatted(wide));

        assertThat(onlyFile("%s, %s, %s".formatted(stored("a"), stored("m"), stored("s"))))
                .hasSize(3)
                .allSatisfy(value -> assertThat(value).contains("\"-1.50\""));
    }

    @Test
    void copiesFilesWithDeletedRowsWhenAskedForFormatTwo() {
        create("(k INT, v INT) UNIQUE KEY (k)");
        load(0, "1");
        load(1000, "1");
        sql("DELETE FROM t WHERE k >= 1900");
        assertThat(table(view()).operations().current().formatVersion()).isEqualTo(3);

        sql("SET GLOBAL iceberg_view_format_version = 2");

        assertThat(table(view()).operations().current().formatVersion()).isEqualTo(2);
        assertThat(plan(view(), Expressions.alwaysTrue()))
                .extracting(task -> task.file().recordCount())
                .containsExactlyInAnyOrder(1000L, 900L);
    }

    @Test
    void keepsWhatAReaderMayStillUseAndThenDeletesAllOfIt() {
        create("(k INT, v INT) DUPLICATE KEY (k)");
        load(0, "1");
        sql("INSERT INTO t VALUES (-1, 2)");
        IcebergView view = view();

        sql("DROP TABLE t FORCE");
        warehouse.close();
        open();
        assertThat(dataFiles(view)).hasSize(2).allMatch(Files::exists);

        sql("SET GLOBAL iceberg_view_retention_seconds = 0");
        warehouse.close();
        assertThat(directory.resolve("warehouse/tables")).isEmptyDirectory();
    }

    @Test
    void holdsNoFilesOfOtherTablesAndWritesAnExpiredViewAgain() {
        create("(k INT, v INT SUM) AGGREGATE KEY (k)");
        load(0, "1");
        load(500, "1");
        IcebergView expired = view();
        List<Path> held = files(".parquet");
        sql("CREATE TABLE other AS SELECT number FROM numbers('number' = '1000')", "DROP TABLE other FORCE");
        assertThat(files(".parquet")).containsExactlyInAnyOrderElementsOf(held);

        sql("SET GLOBAL iceberg_view_retention_seconds = 0", "CREATE TABLE other (k INT)", "DROP TABLE other FORCE");

        assertThat(Path.of(expired.location())).doesNotExist();
        assertThat(plan(view(), Expressions.alwaysTrue()))
                .singleElement()
                .satisfies(merged -> assertThat(merged.file().recordCount()).isEqualTo(1500));
    }

    @Test
    void writesLostFilesAgain() throws IOException {
        create("(k INT, v INT) DUPLICATE KEY (k)");
        sql("INSERT INTO t VALUES (1, 2)");

        Files.delete(dataFiles(view()).get(0));
        assertThat(dataFiles(view())).singleElement().matches(Files::exists);
        Files.writeString(Path.of(view().metadataLocation()), "damaged");
        assertThat(dataFiles(view())).singleElement().matches(Files::exists);
        assertThat(view()).isEqualTo(view());
    }

    @Test
    void keepsAllOfAViewInS3IfItsTableIsThere() {
        try (S3Server s3 = new S3Server()) {
            sql(
                    "ALTER SYSTEM ADD BACKEND 's3://bucket/tarn' PROPERTIES ('tag.location' = 'far', "
                            + s3.propertiesSql() + ")",
                    "CREATE TABLE t (k INT, v INT) UNIQUE KEY (k) PROPERTIES ('replication_allocation' = 'tag.location.far: 1')");
            load(0, "1");
            sql("INSERT INTO t VALUES (1, 2)");
            InMemoryFileIO objects = new InMemoryFileIO();
            String metadata = view().metadataLocation();
            s3.keys().forEach(key -> objects.addFile("s3://bucket/" + key, s3.get(key)));
            BaseTable table = new BaseTable(new StaticTableOperations(metadata, objects), "t", report -> {});

            assertThat(Lists.newArrayList(table.newScan().planFiles()))
                    .flatMap(task -> Stream.concat(Stream.of(task.file()), task.deletes().stream())
                            .map(ContentFile::location)
                            .toList())
                    .hasSize(3)
                    .isSubsetOf(
                            s3.keys().stream().map(key -> "s3://bucket/" + key).toList());
            assertThat(new IcebergCatalog(session)
                            .load(TableIdentifier.of("default", "t"))
                            .metadataLocation())
                    .isEqualTo(metadata);

            sql("SET GLOBAL iceberg_view_retention_seconds = 0", "DROP TABLE t FORCE");
            warehouse.close();
            assertThat(s3.keys()).noneMatch(key -> key.startsWith("tarn/tables/"));
        }
    }

    @Test
    void describesTheDeclaredColumnsToHive() {
        sql("""
                CREATE TABLE t (K LARGEINT COMMENT 'the key', d DECIMAL(9, 2), m MAP<STRING, TINYINT>, t DATETIME)
                UNIQUE KEY (K) PROPERTIES ('function_column.sequence_type' = 'int')""");

        assertThat(view().columns())
                .containsExactly(
                        new HiveColumn("k", "string", "the key"),
                        new HiveColumn("d", "decimal(9,2)", ""),
                        new HiveColumn("m", "array<struct<key:string,value:int>>", ""),
                        new HiveColumn("t", "timestamp", ""));
        assertThat(table(view()).currentSnapshot()).isNull();
    }

    @Test
    void takesSelectOnEveryColumn() {
        create("(k INT, v INT) DUPLICATE KEY (k)");
        sql("CREATE USER ann", "GRANT SELECT_PRIV(k) ON `default`.t TO ann");
        IcebergViews hers = new IcebergViews(warehouse.login("ann", "127.0.0.1", Credential.password("")));

        assertThatThrownBy(() -> hers.of("default", "t")).hasMessageContaining("needs SELECT_PRIV on table");
        sql("GRANT SELECT_PRIV ON `default`.t TO ann");
        assertThat(hers.of("default", "t")).isEqualTo(view());
    }

    private void create(String definition) {
        sql("CREATE TABLE t " + definition + " DISTRIBUTED BY HASH (k) BUCKETS 1"
                + " PROPERTIES ('disable_auto_compaction' = 'true')");
    }

    private void load(int firstKey, String value) {
        sql("INSERT INTO t SELECT number + " + firstKey + ", " + value + " FROM numbers('number' = '1000')");
    }

    private void sql(String... statements) {
        Stream.of(statements).forEach(statement -> session.execute(statement).close());
    }

    private String stored(String column) {
        return "c" + table(view()).schema().findField(column).fieldId();
    }

    /** The first row of a query of the view's one file, read as plain Parquet. */
    private List<String> onlyFile(String items) throws IOException {
        Files.copy(
                Iterables.getOnlyElement(dataFiles(view())),
                Files.createDirectories(directory.resolve("files")).resolve("copy.parquet"));
        try (Result row = session.execute("SELECT " + items + " FROM files.`copy.parquet`")) {
            assertThat(row.next()).isTrue();
            return IntStream.range(0, row.fields().size()).mapToObj(row::text).toList();
        }
    }

    private IcebergView view() {
        return new IcebergViews(session).of("default", "t");
    }

    private List<Path> files(String suffix) {
        try (Stream<Path> all = Files.walk(directory.toRealPath())) {
            return all.filter(file -> file.toString().endsWith(suffix)).toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static List<Path> dataFiles(IcebergView view) {
        return plan(view, Expressions.alwaysTrue()).stream()
                .map(task -> Path.of(task.file().location()))
                .toList();
    }

    private static List<FileScanTask> plan(IcebergView view, Expression filter) {
        return Lists.newArrayList(table(view).newScan().filter(filter).planFiles());
    }

    private static BaseTable table(IcebergView view) {
        return new BaseTable(new StaticTableOperations(view.metadataLocation(), new LocalFiles()), "t", report -> {});
    }

    private static final class LocalFiles implements FileIO {
        private static final long serialVersionUID = 1L;

        @Override
        public InputFile newInputFile(String path) {
            return org.apache.iceberg.Files.localInput(path);
        }

        @Override
        public OutputFile newOutputFile(String path) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void deleteFile(String path) {
            throw new UnsupportedOperationException();
        }
    }
}
