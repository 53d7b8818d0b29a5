package dev.tarn.catalog;

import static dev.tarn.catalog.Fixtures.createTable;
import static dev.tarn.catalog.Fixtures.database;
import static dev.tarn.catalog.Fixtures.load;
import static dev.tarn.catalog.Fixtures.partition;
import static dev.tarn.catalog.Fixtures.table;
import static dev.tarn.catalog.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.scenario.CatalogKind;
import dev.tarn.upkeep.CleanUp;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(CatalogKind.class)
class SnapshotTest {
    @Parameter
    CatalogKind kind;

    @TempDir
    Path data;

    private Catalog catalog;

    @BeforeEach
    void open() {
        catalog = kind.open(data);
    }

    @AfterEach
    void close() {
        catalog.close();
    }

    @Test
    void aTableFirstReadLateIsStillAsOfTheSnapshot() {
        Table table = createTable(catalog, "t", 2);
        load(catalog, table, table.partitions());
        try (Catalog reader = kind.open(data);
                Snapshot snapshot = reader.snapshot()) {
            Table then = table(catalog, "t");
            load(catalog, table, table.partitions());
            createTable(catalog, "later", 1);

            assertThat(database(snapshot).table("t")).contains(then);
            assertThat(database(snapshot).entries())
                    .extracting(Database.Entry::name)
                    .containsExactly("t");
            assertThat(database(snapshot).table("later")).isEmpty();
        }
    }

    @Test
    void whatDdlHasErasedIsStaleAndNeverMissingOrNewer() {
        Table truncated = createTable(catalog, "truncated", 1);
        Table replaced = createTable(catalog, "replaced", 1);
        try (Snapshot snapshot = catalog.snapshot()) {
            catalog.commit(change -> change.truncate(truncated, truncated.partitions()));
            catalog.commit(change -> change.drop(replaced));
            createTable(catalog, "replaced", 1);
            Database database = database(snapshot);

            assertThatThrownBy(() -> database.table("truncated")).isInstanceOf(StaleSnapshotException.class);
            assertThatThrownBy(() -> database.table("replaced")).isInstanceOf(StaleSnapshotException.class);
            assertThatThrownBy(database::entries).isInstanceOf(StaleSnapshotException.class);
            assertThatThrownBy(() -> snapshot.tablets(truncated)).isInstanceOf(StaleSnapshotException.class);
        }
    }

    @Test
    void onlyWhatChangedIsReadAgain() {
        Table before = createTable(catalog, "t", 3);
        load(catalog, before, before.partitions().subList(1, 2));
        Table loaded = table(catalog, "t");
        catalog.commit(change -> change.addPartitions(loaded, List.of(partition(9))));
        Table after = table(catalog, "t");

        assertThat(loaded.definition()).isSameAs(before.definition());
        assertThat(after.partitions().get(0)).isSameAs(before.partitions().get(0));
        assertThat(after.partitions().get(1)).isSameAs(loaded.partitions().get(1));
        assertThat(after.partitions()).extracting(Partition::rows).containsExactly(0L, 3L, 0L, 0L);
    }

    @Test
    void aTableAdvancedOrTakenBackEqualsOneReadAfresh() {
        Random random = new Random(20250301);
        createTable(catalog, "t", 3);
        for (int step = 0; step < 40; step++) {
            try (Catalog afresh = kind.open(data)) {
                for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                    changeAtRandom(afresh, random, 10L * (step + 1) + changes);
                }
            }
            try (Catalog afresh = kind.open(data);
                    Snapshot snapshot = catalog.snapshot()) {
                Table expected = table(afresh, "t");
                assertThat(database(snapshot).table("t").orElseThrow()).isEqualTo(expected);
                load(catalog, expected, expected.partitions().subList(0, 1));
                assertThat(table(catalog, "t").rows()).isEqualTo(expected.rows() + 3);
                assertThat(database(snapshot).table("t").orElseThrow()).isEqualTo(expected);
            }
        }
    }

    @Test
    void readersNeverSeeHalfACommitWhileOthersWriteAndTidy() throws Exception {
        Table left = createTable(catalog, "left", 1);
        Table right = createTable(catalog, "right", 1);
        Callable<Boolean> worker = () -> {
            try (Catalog own = kind.open(data)) {
                for (int i = 0; i < 15; i++) {
                    loadBoth(own, left, right);
                    new CleanUp(own).tidy();
                    try (Snapshot snapshot = catalog.snapshot()) {
                        assertThat(readAll(snapshot, "left")).isEqualTo(readAll(snapshot, "right"));
                    }
                }
            }
            return true;
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try {
            for (Future<Boolean> done : threads.invokeAll(Collections.nCopies(4, worker))) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(table(catalog, "left").rows()).isEqualTo(4 * 15 * 3);
    }

    @Test
    void readingAndIdleCleanUpWriteNothing() {
        createTable(catalog, "t", 1);
        List<String> version = kind.query(data, "SELECT `VERSION` FROM `TARN_WAREHOUSE`");
        try (Catalog reader = kind.open(data)) {
            table(reader, "t");
            new CleanUp(reader).tidy();
        }
        assertThat(kind.query(data, "SELECT `VERSION` FROM `TARN_WAREHOUSE`")).isEqualTo(version);
    }

    private int readAll(Snapshot snapshot, String name) {
        List<DataFile> files =
                database(snapshot).table(name).orElseThrow().partitions().get(0).files();
        return catalog.storage()
                .reads()
                .paths(files.stream().map(DataFile::stored).toList())
                .size();
    }

    private static void loadBoth(Catalog catalog, Table left, Table right) {
        try (Staging first = catalog.stage(left);
                Staging second = catalog.stage(right)) {
            List<TableEdit> both =
                    List.of(write(first, left, left.partitions()), write(second, right, right.partitions()));
            catalog.commit(change -> both.forEach(change::edit));
        }
    }

    private static void changeAtRandom(Catalog catalog, Random random, long unusedBound) {
        Table table = table(catalog, "t");
        List<Partition> one =
                List.of(table.partitions().get(random.nextInt(table.partitions().size())));
        switch (random.nextInt(table.partitions().size() > 1 ? 6 : 5)) {
            case 0, 1 -> load(catalog, table, one);
            case 2 -> new CleanUp(catalog).tidy();
            case 3 -> catalog.commit(change -> change.truncate(table, one));
            case 4 -> catalog.commit(change -> change.addPartitions(table, List.of(partition(unusedBound))));
            default -> catalog.commit(change -> change.dropPartitions(table, one));
        }
    }
}
