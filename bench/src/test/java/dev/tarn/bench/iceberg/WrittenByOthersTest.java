package dev.tarn.bench.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tarn reads and changes tables that Iceberg's own writers made, and Iceberg's reader agrees. */
class WrittenByOthersTest {
    private static final Schema SCHEMA = new Schema(
            required(1, "id", Types.IntegerType.get()),
            optional(2, "city", Types.StringType.get()),
            optional(3, "code", Types.StringType.get()));
    private static final PartitionSpec BY_CITY =
            PartitionSpec.builderFor(SCHEMA).identity("city").build();

    @TempDir
    Path directory;

    private SharedLake lake;

    @BeforeEach
    void open() {
        lake = new SharedLake(directory);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void appliesPositionDeletes() throws IOException {
        OtherEngine other = new OtherEngine(lake.create("t", SCHEMA, BY_CITY, 2));
        DataFile first = other.append(List.of(1, "Oslo"), List.of(2, "Oslo"), List.of(3, "Oslo"), List.of(4, "Oslo"));
        DataFile second = other.append(List.of(5, "Oslo"), List.of(6, "Oslo"));
        other.append(List.of(7, "Rome"));
        other.deletePositions(first, 0);
        other.deletePositions(first, 2);
        other.deletePositions(second, 1);
        assertIds(2, 4, 5, 7);
        lake.sql("UPDATE lake.t SET id = 40 WHERE id = 4");
        assertIds(2, 5, 7, 40);
        assertThat(lake.sql("OPTIMIZE TABLE lake.t")).containsExactly(List.of(2L, 3L, 1L));
        lake.sql("VACUUM TABLE lake.t EXPIRE SNAPSHOTS OLDER_THAN '2999-01-01'");
        assertIds(2, 5, 7, 40);
        other.table().refresh();
        other.append(List.of(8, "Rome"));
        assertIds(2, 5, 7, 8, 40);
        assertThatThrownBy(() -> lake.sql("DROP TABLE lake.t")).hasMessageContaining("Tarn did not create it");
    }

    @Test
    void appliesDeletionVectors() throws IOException {
        OtherEngine other = new OtherEngine(lake.create("t", SCHEMA, BY_CITY, 3));
        DataFile oslo = other.append(List.of(1, "Oslo"), List.of(2, "Oslo"), List.of(3, "Oslo"));
        DataFile rome = other.append(List.of(4, "Rome"), List.of(5, "Rome"));
        other.deleteByVectors(Map.of(oslo, 1L, rome, 0L));
        assertIds(1, 3, 5);
        lake.sql("DELETE FROM lake.t WHERE id = 3");
        assertIds(1, 5);
        assertThat(lake.sql("OPTIMIZE TABLE lake.t")).containsExactly(List.of(1L, 1L, 1L));
        lake.sql("VACUUM TABLE lake.t EXPIRE SNAPSHOTS OLDER_THAN '2999-01-01'");
        assertIds(1, 5);
    }

    @Test
    void appliesEqualityDeletesToOlderRowsOfTheirPartition() throws IOException {
        OtherEngine other = new OtherEngine(lake.create("t", SCHEMA, PartitionSpec.unpartitioned(), 2));
        DataFile anywhere = other.append(List.of(1, "Bern", "a"), List.of(2, "Bern", "b"));
        other.table().updateSpec().addField("city").commit();
        DataFile oslo = other.append(
                List.of(3, "Oslo", "a"), List.of(4, "Oslo", "b"), List.of(5, "Oslo"), List.of(6, "Oslo", "c"));
        other.append(List.of(7, "Rome", "a"), List.of(8, "Rome", "b"), List.of(9, "Rome"));
        other.deleteEqual(oslo, "code", "a");
        other.deleteEqual(oslo, "code", null);
        other.deleteEqual(anywhere, "code", "b");
        other.append(List.of(10, "Oslo", "a"), List.of(11, "Oslo", "b"), List.of(12, "Oslo", "d"));
        other.deleteEqual(oslo, "id", 12);
        assertIds(1, 6, 7, 9, 10, 11);
        other.table().updateSchema().deleteColumn("code").commit();
        assertThat(lake.sql("SELECT sum(id) FROM lake.t")).containsExactly(List.of(44L));
        lake.sql("OPTIMIZE TABLE lake.t");
        assertIds(1, 6, 7, 9, 10, 11);
    }

    @Test
    void followsColumnsByTheirIds() throws IOException {
        Schema inner = new Schema(optional(6, "x", Types.IntegerType.get()), optional(7, "y", Types.StringType.get()));
        Schema schema = new Schema(
                required(1, "id", Types.IntegerType.get()),
                optional(2, "a", Types.FloatType.get()),
                optional(3, "b", Types.DecimalType.of(5, 2)),
                optional(4, "gone", Types.StringType.get()),
                optional(5, "points", Types.ListType.ofOptional(8, inner.asStruct())));
        OtherEngine other = new OtherEngine(lake.create("t", schema, PartitionSpec.unpartitioned(), 3));
        other.append(List.of(
                1, 0.5f, new BigDecimal("1.25"), "secret", List.of(OtherEngine.record(inner, List.of(3, "old")))));
        long before = other.table().currentSnapshot().snapshotId();
        other.table()
                .updateSchema()
                .updateColumn("id", Types.LongType.get())
                .updateColumn("a", Types.DoubleType.get())
                .updateColumn("b", Types.DecimalType.of(20, 2))
                .deleteColumn("gone")
                .deleteColumn("points.y")
                .renameColumn("points.x", "z")
                .commit();
        other.table()
                .updateSchema()
                .renameColumn("a", "b")
                .renameColumn("b", "a")
                .addColumn("gone", Types.StringType.get())
                .addColumn("points", "y", Types.StringType.get())
                .addColumn("fixed", Types.DateType.get(), Literal.of(1))
                .commit();
        other.append(Arrays.asList(5_000_000_000L, 9.5, new BigDecimal("12345678.00"), null, "new"));
        assertThat(lake.sql("SELECT id, b, a, gone, CAST(points AS STRING), fixed FROM lake.t WHERE a < 2"))
                .containsExactly(Arrays.asList(
                        1L, 0.5, new BigDecimal("1.25"), null, "[{\"z\":3, \"y\":null}]", LocalDate.of(1970, 1, 2)));
        assertThat(lake.sql("SELECT sum(id) FROM lake.t WHERE id > 1")).containsExactly(List.of(5_000_000_000L));
        assertThat(lake.sql("SELECT a, gone FROM lake.t AT SNAPSHOT '" + before + "' WHERE b = 1.25"))
                .containsExactly(List.of(0.5f, "secret"));
    }

    @Test
    void keepsMomentsAndUuidsThroughARewrite() throws IOException {
        Schema schema = new Schema(
                required(1, "id", Types.IntegerType.get()),
                optional(2, "moment", Types.TimestampType.withZone()),
                optional(3, "token", Types.UUIDType.get()));
        OtherEngine other = new OtherEngine(lake.create(
                "t", schema, PartitionSpec.builderFor(schema).day("moment").build(), 2));
        // Oslo's clocks show 02:30 at both.
        OffsetDateTime summer = OffsetDateTime.parse("2024-10-27T00:30:00Z");
        UUID token = UUID.fromString("f79c3e09-677c-4bbd-a479-3f349cb785e7");
        other.append(List.of(1, summer, token), List.of(2, summer.plusHours(1), token));
        lake.sql("SET time_zone = 'Europe/Oslo'");
        assertThat(lake.sql("SELECT DISTINCT token FROM lake.t WHERE moment = '2024-10-27 02:30:00' AND id = 2"))
                .containsExactly(List.of(token.toString()));
        lake.sql("UPDATE lake.t SET id = id + 10");
        lake.sql("INSERT INTO lake.t VALUES (13, '2024-10-28 00:30:00', '" + token + "')");
        lake.sql("SET time_zone = '-02:00'");
        lake.sql("INSERT INTO lake.t VALUES (14, '2024-10-26 22:30:00', '" + token + "')");
        assertThat(lake.sql("SELECT sum(id) FROM lake.t WHERE moment = '2024-10-26 22:30:00'"))
                .containsExactly(List.of(25L));
        assertThat(lake.read("t", Expressions.lessThan("moment", "2024-10-28T00:00:00Z")).stream()
                        .map(row -> List.of(row.get(0), row.get(1), row.get(2))))
                .containsExactlyInAnyOrder(
                        List.of(11, summer, token),
                        List.of(12, summer.plusHours(1), token),
                        List.of(13, summer.plusHours(23), token),
                        List.of(14, summer, token));
    }

    @Test
    void readsFilesWithoutIdsOnlyByTheNameMapping() throws IOException {
        Table table = lake.create("t", SCHEMA, BY_CITY, 2);
        Path file = Path.of((String) lake.sql("CREATE TABLE lake.hive AS SELECT 'x' AS code, CAST(1 AS INT) AS id")
                .get(0)
                .get(2));
        table.newAppend()
                .appendFile(described(table, file.toString(), Files.size(file)))
                .commit();
        assertThatThrownBy(() -> lake.sql("SELECT * FROM lake.t")).hasMessageContaining("without field ids");
        table.updateProperties()
                .set(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(MappingUtil.create(SCHEMA)))
                .commit();
        assertThat(lake.sql("SELECT * FROM lake.t")).containsExactly(List.of(1L, "Oslo", "x"));
        lake.sql("DELETE FROM lake.t");
        lake.sql("VACUUM TABLE lake.t EXPIRE SNAPSHOTS OLDER_THAN '2999-01-01'");
        assertThat(file).as("it lies outside the table's folder").exists();
    }

    @Test
    void refusesWhatItCannotRead() {
        Table orc = lake.create("orc", SCHEMA, BY_CITY, 2);
        orc.newAppend()
                .appendFile(described(orc, orc.location() + "/data/a.orc", 1))
                .commit();
        assertThatThrownBy(() -> lake.sql("SELECT * FROM lake.orc")).hasMessageContaining("The ORC file");
        Table stray = lake.create("stray", SCHEMA, BY_CITY, 2);
        stray.newAppend()
                .appendFile(
                        described(stray, directory.resolve("outside.parquet").toString(), 1))
                .commit();
        assertThatThrownBy(() -> lake.sql("SELECT * FROM lake.stray")).hasMessageContaining("outside its catalog");
    }

    private static DataFile described(Table table, String location, long bytes) {
        return DataFiles.builder(table.spec())
                .withPath(location)
                .withPartitionPath("city=Oslo")
                .withFileSizeInBytes(bytes)
                .withRecordCount(1)
                .build();
    }

    private void assertIds(Integer... ids) {
        assertThat(lake.sql("SELECT id FROM lake.t ORDER BY id").stream().map(row -> ((Long) row.get(0)).intValue()))
                .as("Tarn")
                .containsExactly(ids);
        assertThat(lake.sql("SELECT count(*) FROM lake.t")).containsExactly(List.of((long) ids.length));
        assertThat(lake.read("t", Expressions.alwaysTrue()).stream().map(row -> row.getField("id")))
                .as("Iceberg")
                .containsExactlyInAnyOrder((Object[]) ids);
    }
}
