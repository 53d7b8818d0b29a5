package dev.tarn.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Parquet files and folders that other programs wrote. */
class FoldersTest extends LakeTestBase {
    @Test
    void parquetTypesKeepEveryValue() throws IOException {
        parquet("a", """
                255::UTINYINT a, 4294967295::UINTEGER b, 18446744073709551615::UBIGINT c, 1.5::DECIMAL(20,3) d,
                '2024-03-01 10:15:00.123'::TIMESTAMP_MS e, '2024-03-01 10:15:00.123456'::TIMESTAMP_NS f,
                '10:15:00.5'::TIME g, 'a'::BLOB h, '00000000-0000-0000-0000-000000000001'::UUID i, NULL j""");
        assertThat(String.join(", ", lake.columns("lake.a")))
                .isEqualTo("a smallint, b bigint, c largeint, d decimal(20,3), e datetime(3), f datetime(6),"
                        + " g time(6), h varbinary, i char(36), j null");
        assertThat(lake.rows("SELECT * FROM lake.a"))
                .containsExactly("255|4294967295|18446744073709551615|1.500|2024-03-01 10:15:00.123"
                        + "|2024-03-01 10:15:00.123456|10:15:00.500000|0x61|00000000-0000-0000-0000-000000000001|null");
    }

    @Test
    void momentsAreShownInTheSessionsZone() throws IOException {
        parquet("a.parquet", "'2024-07-01 10:00:00+00'::TIMESTAMPTZ moment");
        lake.rows("SET time_zone = '-05:30'");
        assertThat(lake.rows("SELECT * FROM lake.`a.parquet`")).containsExactly("2024-07-01 04:30:00.000000");
        lake.rows("SET time_zone = 'Europe/Oslo'");
        assertThat(lake.rows("SELECT * FROM lake.`a.parquet`")).containsExactly("2024-07-01 12:00:00.000000");
    }

    @Test
    void nestedColumnsKeepTheirShape() throws IOException {
        parquet(
                "a.parquet",
                "{'X y': [[1::UTINYINT], NULL], 'at': '2025-03-01 10:00:00.25'::TIMESTAMP_MS} s, MAP {1.5: {'a\"b': NULL::DATE}} m");
        assertThat(lake.rows("SELECT s FROM lake.`a.parquet`"))
                .containsExactly("{\"x y\":[[1], null], \"at\":\"2025-03-01 10:00:00.250\"}");
        assertThat(lake.rows("SELECT to_json(m) FROM lake.`a.parquet`")).containsExactly("{\"1.5\":{\"a\\\"b\":null}}");
    }

    @Test
    void unreadableColumnsAreRefusedOnlyIfUsed() throws IOException {
        parquet("a.parquet", "[INTERVAL 1 DAY] tags, 7 n");
        assertThat(lake.rows("SELECT n FROM (SELECT * FROM lake.`a.parquet`) t"))
                .containsExactly("7");
        assertRefused("SELECT * FROM lake.`a.parquet`", "'tags' has the type INTERVAL");
    }

    @Test
    void filesMatchByNameAndNeverByCast() throws IOException {
        parquet("t/1.parquet", "1 a, 2 b");
        parquet("t/2.parquet", "20 B, 10 a");
        assertThat(lake.rows("SELECT * FROM lake.t ORDER BY a")).containsExactly("1|2", "10|20");
        Path third = parquet("t/3.parquet", "1.5 a, 2 b");
        assertRefused("SELECT b FROM lake.t", "'lake/t/1.parquet' and 'lake/t/3.parquet'", "int", "decimal(2,1)");
        Files.delete(third);
        parquet("t/4.parquet", "1 a, 2 b, 3 c");
        assertRefused("SELECT b FROM lake.t", "only the second has the column 'c'");
        lake.write("t/5.csv", "a,b\n1,2\n");
        assertRefused("SELECT b FROM lake.t", "differ in format");
        assertRefused("SELECT * FROM TABLE(lake.t.`5.csv`(type => 'parquet'))", "not a Parquet file");
    }

    @Test
    void foldersGiveColumnsAndHiddenFilesAreSkipped() throws IOException {
        parquet("t/city=S%C3%A3o+Paulo/q1/a.parquet", "1 file_index");
        parquet("t/city=__HIVE_DEFAULT_PARTITION__/a.parquet", "2 file_index");
        parquet("t/_temporary/a.parquet", "3 file_index");
        lake.write("t/_SUCCESS", "");
        lake.write("t/.a.parquet.crc", "x");
        assertThat(lake.rows("SELECT file_index, city, dir1 FROM lake.t ORDER BY 1"))
                .containsExactly("1|São+Paulo|q1", "2|null|null");
    }

    @Test
    void namesAreNeverPatterns() throws IOException {
        lake.write("[a]*'.csv", "n\n1\n");
        lake.write("ab'.csv", "n\n2\n");
        parquet("[a].parquet", "3 n");
        parquet("a.parquet", "4 n");
        assertThat(lake.rows("SELECT n FROM lake.`[a]*'.csv`")).containsExactly("1");
        assertThat(lake.rows("SELECT n FROM lake.`[a].parquet`")).containsExactly("3");
        assertRefused("SELECT n FROM lake.`*.csv`", "does not exist");
    }

    @Test
    void linksMayNotLeadOut() throws IOException {
        Path inside = lake.write("real/a.csv", "n\n1\n");
        Files.createSymbolicLink(lake.root.resolve("real/b.csv"), inside);
        assertThat(lake.rows("SELECT count(*) FROM lake.`real`")).containsExactly("2");

        Path outside = Files.createDirectory(lake.root.resolveSibling("outside"));
        Files.createSymbolicLink(lake.root.resolve("real/c.csv"), Files.writeString(outside.resolve("c"), "n\n2\n"));
        Files.createSymbolicLink(lake.root.resolve("away"), outside);
        assertRefused("SELECT * FROM lake.`real`", "directory traversal");
        assertRefused("SELECT * FROM lake.away.c", "directory traversal");
        assertRefused("CREATE TABLE lake.away.t AS SELECT 1 AS n", "directory traversal");
    }

    private Path parquet(String name, String items) throws IOException {
        Path file = lake.write(name, "");
        try (Engine engine = new Engine(1 << 28, 1, lake.root.resolveSibling("spill"));
                EngineConnection connection = engine.connect()) {
            connection.execute(
                    "COPY (SELECT " + items + ") TO " + EngineSql.text(file.toString()) + " (FORMAT parquet)");
        }
        return file;
    }
}
