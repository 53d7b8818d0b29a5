package dev.tarn.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.FileFilters;
import dev.tarn.schema.FileFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the properties that shape files do to the files, and to the catalog's filters of them. */
class FileFiltersTest {
    private static final String EVEN_NUMBERS =
            "INSERT INTO t SELECT number, number * 2 FROM numbers('number' = '5000')";

    private TestWarehouse warehouse;

    @BeforeEach
    void open(@TempDir Path directory) {
        warehouse = new TestWarehouse(directory);
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void aSkippedFileIsNeverOpened() throws IOException {
        create("'bloom_filter_columns' = 'v', 'bloom_filter_fpp' = '0.0001'");
        Files.delete(warehouse.parquetFiles().get(0));

        assertThat(warehouse.rows("SELECT count(*) FROM t WHERE v = 4001")).containsExactly("0");
    }

    @Test
    void aLowerRateLetsFewerLookUpsThrough() {
        create("'bloom_filter_columns' = 'v'");
        assertThat(absentValuesThatReadTheFile()).isBetween(5L, 30L);

        warehouse.run("ALTER TABLE t SET ('bloom_filter_fpp' = '0.0001')");
        assertThat(absentValuesThatReadTheFile()).isZero();
    }

    @Test
    void aFilterGoesWithItsFileOrItsProperty() {
        create("'bloom_filter_columns' = 'v', 'history_retention_seconds' = '0'");
        warehouse.run(EVEN_NUMBERS);
        List<FileFilters.Key> loaded = keys();
        assertThat(loaded).hasSize(2).allMatch(warehouse.catalog().fileFilters()::has);

        warehouse.run("OPTIMIZE TABLE t");
        List<FileFilters.Key> compacted = keys();
        assertThat(loaded).noneMatch(warehouse.catalog().fileFilters()::has);
        assertThat(compacted).hasSize(1).allMatch(warehouse.catalog().fileFilters()::has);

        warehouse.run("ALTER TABLE t SET ('bloom_filter_columns' = '')");
        assertThat(compacted).noneMatch(warehouse.catalog().fileFilters()::has);
    }

    @Test
    void aFilterThatIsBuiltLateKnowsTheRowsThatARollbackBringsBack() {
        create("'history_retention_seconds' = '600'");
        long loaded = warehouse.files("t").get(0).fromVersion();
        warehouse.run("DELETE FROM t WHERE k = 10");
        warehouse.run("ALTER TABLE t SET ('bloom_filter_columns' = 'v', 'bloom_filter_fpp' = '0.0001')");
        warehouse.run("ROLLBACK TABLE t TO SNAPSHOT '" + loaded + "'");

        assertThat(warehouse.rows("SELECT k FROM t WHERE v = 20")).containsExactly("10");
        assertThat(absentValuesThatReadTheFile()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "default_compression, LZ4_RAW",
        "lz4hc, LZ4_RAW",
        "ZSTD, ZSTD",
        "zlib, GZIP",
        "snappy, SNAPPY",
        "no_compression, UNCOMPRESSED"
    })
    void compressionPicksTheCodec(String property, String codec) throws IOException, SQLException {
        create("'compression' = '" + property + "'");

        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement codecs =
                        duck.prepareStatement("SELECT string_agg(DISTINCT compression) FROM parquet_metadata(?)")) {
            codecs.setString(1, warehouse.parquetFiles().get(0).toString());
            ResultSet found = codecs.executeQuery();
            assertThat(found.next()).isTrue();
            assertThat(found.getString(1)).isEqualTo(codec);
        }
    }

    private void create(String properties) {
        warehouse.run("CREATE TABLE t (k INT, v INT) DUPLICATE KEY(k) PROPERTIES ('disable_auto_compaction' = 'true', "
                + properties + ")");
        warehouse.run(EVEN_NUMBERS);
    }

    private long absentValuesThatReadTheFile() {
        return IntStream.range(0, 300)
                .filter(i -> warehouse
                        .rows("EXPLAIN SELECT * FROM t WHERE v = " + (2 * i + 1))
                        .toString()
                        .contains("files=1/1"))
                .count();
    }

    private List<FileFilters.Key> keys() {
        String name = FileFilter.of(warehouse.table("t").definition()).get(0).name();
        return warehouse.files("t").stream()
                .map(file -> FileFilters.Key.of(file, name))
                .toList();
    }
}
