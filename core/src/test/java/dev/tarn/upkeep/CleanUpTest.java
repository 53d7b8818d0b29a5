package dev.tarn.upkeep;

import static dev.tarn.catalog.Fixtures.DEFINITION;
import static dev.tarn.catalog.Fixtures.createTable;
import static dev.tarn.catalog.Fixtures.database;
import static dev.tarn.catalog.Fixtures.load;
import static dev.tarn.catalog.Fixtures.partitions;
import static dev.tarn.catalog.Fixtures.put;
import static dev.tarn.catalog.Fixtures.table;
import static dev.tarn.catalog.Fixtures.tree;
import static dev.tarn.catalog.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Database;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Staging;
import dev.tarn.catalog.Table;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.Store;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(CatalogKind.class)
class CleanUpTest {
    @Parameter
    CatalogKind kind;

    @TempDir
    Path data;

    private Catalog catalog;
    private Path tables;
    private int stepsUntilFault = -1;

    @BeforeEach
    void open() {
        catalog = Catalog.open(data, kind.settings(data).catalog(), Clock.systemUTC(), this::faultyStore);
        tables = data.resolve("warehouse/tables");
    }

    @AfterEach
    void close() {
        catalog.close();
    }

    @Test
    void filesStayWhileAStatementMayReadThemAndNoLonger() {
        Table table = createTable(catalog, "t", 2);
        load(catalog, table, table.partitions());
        try (Snapshot reading = catalog.snapshot()) {
            Partition seen =
                    database(reading).table("t").orElseThrow().partitions().get(0);
            catalog.commit(change -> change.truncate(table, List.of(seen)));
            tidy();
            assertThat(catalog.storage().readable(seen.files().get(0).stored())).exists();
        }
        try (Snapshot later = catalog.snapshot()) {
            tidy();
            assertThat(database(later).table("t").orElseThrow().rows()).isEqualTo(3);
            assertThat(dataFiles()).singleElement().asString().endsWith("p1/data.parquet");
        }
    }

    @Test
    void aDroppedDatabaseLeavesNoFileAndNoRow() {
        List<String> before = kind.rowCounts(data);
        catalog.commit(change -> change.createDatabase("shop", Map.of()));
        try (Snapshot snapshot = catalog.snapshot()) {
            Database shop = snapshot.database("shop").orElseThrow();
            Table table = catalog.draftTable(shop, "t", DEFINITION, partitions(2));
            catalog.commit(change -> change.createTable(shop, table));
            load(catalog, table, table.partitions());
            catalog.commit(change -> change.dropDatabase(shop));
        }
        tidy();

        assertThat(tree(tables)).isEmpty();
        assertThat(kind.rowCounts(data)).isEqualTo(before);
    }

    @Test
    void anUnfinishedWriteStaysUntilItIsGivenUp() {
        Table draft = catalog.draftTable(database(catalog), "t", DEFINITION, partitions(1));
        try (Staging staging = catalog.stage(draft)) {
            write(staging, draft, draft.partitions());
            tidy();
            assertThat(dataFiles()).hasSize(1);
        }
        tidy();

        assertThat(tree(tables)).isEmpty();
    }

    @Test
    void unknownFilesAreNeverDeleted() {
        Table table = createTable(catalog, "t", 1);
        put(tables.resolve("1/abc/stray.parquet"), "not listed");
        catalog.commit(change -> change.drop(table));
        tidy();

        assertThat(dataFiles()).containsExactly("1/abc/stray.parquet");
    }

    @Test
    void nothingIsDeletedUnderAnotherWarehousesMarker() {
        Table table = createTable(catalog, "t", 1);
        load(catalog, table, table.partitions());
        catalog.commit(change -> change.drop(table));
        put(data.resolve("warehouse/WAREHOUSE_ID"), "another");
        tidy();

        assertThat(dataFiles()).hasSize(1);
    }

    @Test
    void aFaultAtAnyStorageStepLeavesAWholeStateAndNoGarbage() {
        List<String> empty = kind.rowCounts(data);
        int step = 0;
        for (boolean faulted = true; faulted; step++) {
            stepsUntilFault = step;
            long acknowledged = createLoadAndTruncate();
            faulted = stepsUntilFault < 0;
            stepsUntilFault = -1;
            tidy();

            Optional<Table> table = database(catalog).table("t");
            assertThat(table.map(Table::rows).orElse(-1L)).as("step %d", step).isEqualTo(acknowledged);
            assertThat(dataFiles()).hasSize(acknowledged > 0 ? 2 : 0);
            table.ifPresent(made -> catalog.commit(change -> change.drop(made)));
            tidy();
            assertThat(tree(tables)).isEmpty();
            assertThat(kind.rowCounts(data)).isEqualTo(empty);
        }
        assertThat(step).isGreaterThan(6);
    }

    /** The rows that the table must have afterwards, or -1 for no table. */
    private long createLoadAndTruncate() {
        long rows = -1;
        try {
            Table table = createTable(catalog, "t", 2);
            rows = 0;
            load(catalog, table, table.partitions());
            rows = 6;
            catalog.commit(change -> change.truncate(table, table.partitions()));
            rows = 0;
            tidy();
            Table emptied = table(catalog, "t");
            load(catalog, emptied, emptied.partitions());
            return 6;
        } catch (TarnException failure) {
            assertThat(failure).hasMessageContaining("the planned fault");
            return rows;
        }
    }

    private void tidy() {
        new CleanUp(catalog).tidy();
    }

    private List<String> dataFiles() {
        return tree(tables).stream().filter(path -> path.endsWith(".parquet")).toList();
    }

    /** Fails before or after the chosen operation has had its effect. */
    private Store faultyStore(Path root) {
        Store real = new LocalStore(root);
        return Reflection.newProxy(Store.class, (proxy, method, arguments) -> {
            boolean changes = method.getName().matches("createFolder|persist|write|delete.*");
            step(changes);
            Object result = method.invoke(real, arguments);
            step(changes);
            return result;
        });
    }

    private void step(boolean counts) throws IOException {
        if (counts && stepsUntilFault-- == 0) {
            throw new IOException("the planned fault");
        }
    }
}
