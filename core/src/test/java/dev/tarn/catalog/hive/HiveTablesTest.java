package dev.tarn.catalog.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.hive.HiveException.Kind;
import dev.tarn.catalog.hive.HiveLocks.Mode;
import dev.tarn.catalog.hive.HiveLocks.Target;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HiveTablesTest extends HiveFixture {
    @Test
    void statisticsThatAreAddedAtOnceAllCount() {
        HiveTable table = create("t", null, Map.of());
        String column = table.storage().columns().get(0).name();
        List<ColumnStatistics> oneNull = List.of(new ColumnStatistics(
                column,
                "int",
                ColumnStatistics.Kind.LONG,
                null,
                null,
                1,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                0,
                null));

        IntStream.range(0, 40)
                .parallel()
                .forEach(insert -> hive.statistics().add(table.id(), "hive", oneNull, Map.of()));

        assertThat(hive.statistics().ofTable(table.id(), "hive"))
                .extracting(ColumnStatistics::nulls)
                .containsExactly(40L);
    }

    @Test
    void compareAndSwapSeesAnotherProcess() {
        HiveTable table = create("t", null, Map.of("metadata_location", "v1"));
        assertThat(hive.tables().get(name("t"))).isEqualTo(table);
        try (Catalog other = kind.open(data)) {
            other.hive()
                    .tables()
                    .alter(
                            name("t"),
                            table.withParameters(Map.of("metadata_location", "v2")),
                            HiveTables.Alter.expecting("metadata_location", "v1"));
        }
        assertThat(hive.tables().get(name("t")).parameters()).containsEntry("metadata_location", "v2");
        assertRefused(
                Kind.OTHER,
                "The table has been modified. The parameter value for key 'metadata_location' is 'v2'",
                () -> hive.tables().alter(name("t"), table, HiveTables.Alter.expecting("metadata_location", "v1")));
    }

    @Test
    void partitionsAreNeverStaleAfterAnotherProcessWrites() {
        HiveTable table = create("t", null, Map.of(), new HiveColumn("p", "string"));
        add("t", "a", "b", "c");
        try (Catalog other = kind.open(data)) {
            HivePartitions partitions = other.hive().partitions();
            List<Runnable> changes = List.of(
                    () -> partitions.alter(
                            name("t"), List.of(HivePartition.of(List.of("b")).withParameters(Map.of("k", "v"))), false),
                    () -> partitions.rename(name("t"), List.of("a"), HivePartition.of(List.of("d"))),
                    () -> partitions.drop(name("t"), List.of("c"), true),
                    () -> other.hive()
                            .tables()
                            .alter(
                                    name("t"),
                                    table.withStorage(TEXT.withColumns(List.of())),
                                    new HiveTables.Alter(true, false, Map.of())));
            for (Runnable change : changes) {
                List<HivePartition> before = hive.partitions().list(name("t"), Selection.ALL, -1);
                change.run();
                try (Catalog fresh = kind.open(data)) {
                    assertThat(hive.partitions().list(name("t"), Selection.ALL, -1))
                            .isEqualTo(fresh.hive().partitions().list(name("t"), Selection.ALL, -1))
                            .isNotEqualTo(before);
                }
            }
        }
    }

    @Test
    void columnsReachPartitionsOnlyInACascade() {
        HiveTable table = create("t", null, Map.of(), new HiveColumn("p", "string"));
        add("t", "a");
        List<HiveColumn> wider = List.of(new HiveColumn("id", "bigint"), new HiveColumn("note", "string"));
        List<HiveColumn> renamed = List.of(new HiveColumn("key", "bigint"));

        hive.tables().alter(name("t"), table.withStorage(TEXT.withColumns(wider)), HiveTables.Alter.PLAIN);
        assertThat(partitionColumns()).isEqualTo(TEXT.columns());
        assertRefused(
                Kind.INVALID_OPERATION,
                "incompatible",
                () -> hive.tables().alter(name("t"), table, HiveTables.Alter.PLAIN));
        hive.tables()
                .alter(
                        name("t"),
                        table.withStorage(TEXT.withColumns(renamed)),
                        new HiveTables.Alter(true, false, Map.of()));
        assertThat(partitionColumns()).isEqualTo(renamed);
        assertThat(kind.query(data, "SELECT `COLUMN_NAME` FROM `COLUMNS_V2`")).containsExactly("key");
    }

    @Test
    void locksAreGrantedInOrder() {
        HiveLocks locks = hive.locks();
        HiveLocks.Holder holder = new HiveLocks.Holder("etl", "host", null);
        HiveLocks.State reader = locks.lock(List.of(new Target("d", "t", "p=1", Mode.SHARED_READ)), holder);
        HiveLocks.State writer = locks.lock(List.of(new Target("D", "T", null, Mode.EXCLUSIVE)), holder);
        HiveLocks.State late = locks.lock(List.of(new Target("d", "t", null, Mode.SHARED_READ)), holder);
        assertThat(List.of(reader, writer, late))
                .extracting(HiveLocks.State::acquired)
                .containsExactly(true, false, false);
        assertThat(locks.holding(name("d.other"), () -> locks.list().size())).isEqualTo(4);

        locks.unlock(reader.id());
        assertThat(locks.check(late.id()).acquired()).isFalse();
        assertThat(locks.check(writer.id()).acquired()).isTrue();

        kind.query(data, "UPDATE `HIVE_LOCKS` SET `HL_LAST_HEARTBEAT` = 0 WHERE `HL_LOCK_TYPE` = 'e' RETURNING 1");
        assertThat(locks.check(late.id()).acquired()).isTrue();
        assertRefused(Kind.NO_SUCH_OBJECT, "Lock", () -> locks.check(writer.id()));
    }

    @Test
    void aliasFunctionsShareOnlyTheirNames() {
        HiveFunction alias = new HiveFunction(name("f"), "x + 1", List.of(), Owner.user("root"), 5);
        hive.aliasFunctions().create(alias);
        assertThat(hive.functions().listAll("hive")).isEmpty();
        assertRefused(Kind.ALREADY_EXISTS, "default.f", () -> hive.functions().create(alias));
        assertRefused(Kind.NO_SUCH_OBJECT, "default.f", () -> hive.functions().drop(name("f")));
        assertThat(hive.aliasFunctions().get(name("f"))).isEqualTo(alias);
    }

    private List<HiveColumn> partitionColumns() {
        return Objects.requireNonNull(hive.partitions()
                        .find(name("t"), List.of("a"))
                        .orElseThrow()
                        .storage())
                .columns();
    }
}
