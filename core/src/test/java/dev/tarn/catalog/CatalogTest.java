package dev.tarn.catalog;

import static dev.tarn.catalog.Fixtures.DEFINITION;
import static dev.tarn.catalog.Fixtures.createTable;
import static dev.tarn.catalog.Fixtures.database;
import static dev.tarn.catalog.Fixtures.load;
import static dev.tarn.catalog.Fixtures.partition;
import static dev.tarn.catalog.Fixtures.partitions;
import static dev.tarn.catalog.Fixtures.table;
import static dev.tarn.catalog.Fixtures.tree;
import static dev.tarn.catalog.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.tarn.scenario.CatalogKind;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.schema.ColumnDefault;
import dev.tarn.schema.Distribution;
import dev.tarn.schema.IndexDefinition;
import dev.tarn.schema.KeyModel;
import dev.tarn.schema.PartitionBounds;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.Partitioning;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import dev.tarn.upkeep.CleanUp;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What goes into the catalog comes back the same in another process's view, and refused changes leave nothing. */
@ParameterizedClass
@EnumSource(CatalogKind.class)
class CatalogTest {
    @Parameter
    CatalogKind kind;

    @TempDir
    Path data;

    private Catalog catalog;
    private Catalog other;

    @BeforeEach
    void open() {
        catalog = kind.open(data);
        other = kind.open(data);
    }

    @AfterEach
    void close() {
        catalog.close();
        other.close();
    }

    @Test
    void statementsThatComeTogetherShareATablesFirstLoad() {
        createTable(catalog, "wanted", 200);

        List<CompletableFuture<Table>> uses = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> table(other, "wanted"), job -> new Thread(job).start()))
                .limit(4)
                .toList();

        assertThat(uses)
                .allSatisfy(use -> assertThat(use.join()).isSameAs(uses.get(0).join()));
    }

    @Test
    void twoProcessesNeverGiveLoadsTheSameNumber() {
        Clock stopped = Clock.fixed(Instant.now(), ZoneOffset.UTC);
        try (LoadNumbers mine = new LoadNumbers(catalog.access().locks(), stopped);
                LoadNumbers theirs = new LoadNumbers(other.access().locks(), stopped)) {
            assertThat(List.of(mine.next(), theirs.next(), mine.next(), theirs.next()))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void pagesOfFilesHoldWholeFoldersAndTogetherEveryFile() {
        Table table = createTable(catalog, "paged", 3);
        for (int files : List.of(3, 1, 1, 1)) {
            load(catalog, table(catalog, "paged"), table.partitions().subList(0, files));
        }

        List<List<ListedFile>> pages = catalog.replicas().pagesOfFiles(table.id(), 2).stream()
                .map(Supplier::get)
                .toList();

        assertThat(pages).extracting(List::size).containsExactly(3, 2, 1);
        assertThat(Iterables.concat(pages))
                .containsExactlyElementsOf(catalog.replicas().files(table.id()));
    }

    @Test
    void aTableComesBackAsItWasDefined() {
        TableDefinition definition = richDefinition();
        List<PartitionDefinition> partitions = List.of(new PartitionDefinition(
                "Nördlich",
                new PartitionBounds.Listed(List.of(Arrays.asList("o'slo", null), List.of("", LocalDate.of(1, 1, 1)))),
                3,
                Map.of("replication_allocation", "tag.location.default: 1")));
        catalog.commit(change -> change.createTable(database(catalog), "../Örders `x`", definition, partitions));

        Table table = table(other, "../öRDERS `X`");
        assertThat(table.name()).isEqualTo("../Örders `x`");
        assertThat(table.definition()).isEqualTo(definition);
        assertThat(table.partitionDefinitions()).isEqualTo(partitions);
        assertThat(tree(data.resolve("warehouse/tables")))
                .hasSize(2)
                .allMatch(path -> path.matches("1(/replicas-.*)?"));
        try (Snapshot snapshot = other.snapshot()) {
            assertThat(snapshot.tablets(table)).extracting(Tablet::bucket).containsExactly(0, 1, 2);
            assertThat(snapshot.tablets(table))
                    .flatExtracting(Tablet::replicas)
                    .doesNotHaveDuplicates()
                    .hasSize(3);
        }
    }

    @Test
    void hivesTablesDescribeItAndADropEmptiesThem() {
        List<String> before = kind.rowCounts(data);
        catalog.commit(change -> change.createTable(database(catalog), "Orders", richDefinition(), partitions(2)));

        assertThat(kind.query(data, "SELECT `TBL_NAME` || ' ' || `TBL_TYPE` FROM `TBLS`"))
                .containsExactly("orders MANAGED_TABLE");
        assertThat(
                        kind.query(
                                data,
                                "SELECT `TYPE_NAME` FROM `TBLS` JOIN `SDS` USING (`SD_ID`) JOIN `COLUMNS_V2` USING (`CD_ID`) ORDER BY `INTEGER_IDX`"))
                .containsExactly("varchar(20)", "date", "string", "map<string,array<timestamp>>");
        assertThat(kind.query(data, "SELECT `BUCKET_COL_NAME` FROM `BUCKETING_COLS` ORDER BY `INTEGER_IDX`"))
                .containsExactly("day", "city");
        assertThat(kind.query(data, "SELECT `COLUMN_NAME` FROM `SORT_COLS` ORDER BY `INTEGER_IDX`"))
                .containsExactly("city", "day");

        catalog.commit(change -> change.drop(table(catalog, "orders")));
        new CleanUp(catalog).tidy();
        assertThat(kind.rowCounts(data)).isEqualTo(before);
    }

    @Test
    void viewsVariablesAndLakeCatalogsComeBack() {
        ViewDefinition view = new ViewDefinition(
                "SELECT 1 `AS` `A`",
                "Shop",
                "ANSI_QUOTES",
                List.of(new Column(0, "A", DataType.TINYINT, false)),
                "one");
        LakeCatalog lake = new LakeCatalog("Lake", Map.of("path", "/srv/lake"));
        createTable(catalog, "z", 0);
        catalog.commit(change -> {
            change.createView(database(catalog), "V", view);
            change.createDatabase("Shop", Map.of("a", "b"));
            change.createLakeCatalog(lake);
            change.setVariable("Time_Zone", "UTC");
            change.setVariable("gone", "1");
            change.setVariable("gone", null);
        });

        try (Snapshot snapshot = other.snapshot()) {
            assertThat(((View) database(snapshot).relation("v").orElseThrow()).definition())
                    .isEqualTo(view);
            assertThat(database(snapshot).entries())
                    .containsExactly(new Database.Entry("V", true, false), new Database.Entry("z", false, false));
            assertThat(snapshot.databases()).extracting(Database::name).containsExactly("default", "Shop");
            assertThat(snapshot.database("SHOP").orElseThrow().properties()).isEqualTo(Map.of("a", "b"));
            assertThat(snapshot.lakeCatalog("LAKE"))
                    .get()
                    .usingRecursiveComparison()
                    .ignoringFields("id")
                    .isEqualTo(lake);
            assertThat(snapshot.variables()).isEqualTo(Map.of("time_zone", "UTC"));
        }
    }

    @Test
    void aNameIsTakenInAnyCaseAndByEitherKind() {
        createTable(catalog, "t", 1);
        catalog.commit(change -> change.createLakeCatalog(new LakeCatalog("lake", Map.of())));

        assertThatThrownBy(() -> createTable(other, "T", 1)).hasMessageContaining("already exists");
        assertThatThrownBy(() -> other.commit(change -> change.createDatabase("LAKE", Map.of())))
                .hasMessageContaining("catalog exists");
        assertThatThrownBy(() -> other.commit(change -> change.createDatabase("Files", Map.of())))
                .hasMessageContaining("catalog exists");
        assertThatThrownBy(() -> other.commit(change -> change.createLakeCatalog(new LakeCatalog("Default", Map.of()))))
                .hasMessageContaining("database exists");
    }

    @Test
    void aRefusedCommitLeavesNoRowAndNoDirectory() {
        List<String> before = kind.rowCounts(data);
        Database database = database(catalog);
        PartitionDefinition twoCopies = new PartitionDefinition(
                "p", PartitionBounds.WHOLE_TABLE, 1, Map.of("replication_allocation", "tag.location.default: 2"));

        assertThatThrownBy(() -> catalog.commit(change -> {
                    change.createTable(database, "fine", DEFINITION, partitions(1));
                    change.createTable(database, "t", DEFINITION, List.of(twoCopies));
                }))
                .hasMessageContaining("Failed to find enough backend");
        assertThat(kind.rowCounts(data)).isEqualTo(before);
        assertThat(tree(data.resolve("warehouse/tables"))).isEmpty();
    }

    @Test
    void aRefusalByCommitItselfLeavesNoDirectoryEither() {
        // This reference is checked only at COMMIT, after the directory has been made.
        String dangle = "UPDATE `SDS` SET `SERDE_ID` = -1;";
        kind.query(
                data,
                kind == CatalogKind.SQLITE
                        ? "CREATE TRIGGER dangle AFTER INSERT ON TBLS BEGIN " + dangle + " END"
                        : "CREATE FUNCTION dangle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN " + dangle
                                + " RETURN NULL; END';"
                                + " CREATE TRIGGER dangle AFTER INSERT ON `TBLS` EXECUTE FUNCTION dangle()");

        assertThatThrownBy(() -> createTable(catalog, "t", 1)).hasMessageMatching("(?i).*foreign key.*");
        assertThat(database(catalog).entries()).isEmpty();
        assertThat(data.resolve("warehouse/tables")).isEmptyDirectory();
    }

    @Test
    void aTableAndItsFilesAppearTogether() {
        Database database = database(catalog);
        Table draft = catalog.draftTable(database, "t", DEFINITION, partitions(2));
        try (Staging staging = catalog.stage(draft)) {
            TableEdit files = write(staging, draft, draft.partitions());
            assertThat(database(other).entries()).isEmpty();
            catalog.commit(change -> {
                change.createTable(database, draft);
                change.edit(files);
            });
        }

        Table table = table(other, "t");
        assertThat(table.rows()).isEqualTo(6);
        assertThat(table.partitions()).extracting(Partition::visibleVersion).containsExactly(2L, 2L);
        assertThat(other.storage()
                        .readable(table.partitions().get(1).files().get(0).stored()))
                .hasContent("rows of p1");
    }

    @Test
    void aWriteIsRefusedOnlyIfItsOwnPlaceIsGone() {
        Table table = createTable(catalog, "t", 2);
        other.commit(change -> change.truncate(table, table.partitions().subList(0, 1)));

        assertThatThrownBy(() -> load(catalog, table, table.partitions()))
                .hasMessageContaining("p0 of default.t was dropped or truncated");
        assertThat(table(catalog, "t").rows()).isZero();
        load(catalog, table, table.partitions().subList(1, 2));
        assertThat(table(catalog, "t").rows()).isEqualTo(3);

        other.commit(change -> change.drop(table));
        createTable(other, "t", 2);
        assertThatThrownBy(() -> load(catalog, table, table.partitions()))
                .hasMessageContaining("default.t was dropped");
    }

    @Test
    void ddlFromAStaleTableIsCaughtButAWriteDoesNotMakeItStale() {
        Table table = createTable(catalog, "t", 1);
        load(other, table, table.partitions());
        other.commit(change -> change.addPartitions(table, List.of(partition(5))));

        assertThatThrownBy(() -> catalog.commit(change -> change.addPartitions(table, List.of(partition(5)))))
                .isInstanceOf(StaleSnapshotException.class);
    }

    @Test
    void tooManyTabletsAreRefusedAtOnce() {
        PartitionDefinition huge =
                new PartitionDefinition("p", PartitionBounds.WHOLE_TABLE, Integer.MAX_VALUE, Map.of());

        assertThatThrownBy(() -> catalog.draftTable(database(catalog), "t", DEFINITION, List.of(huge)))
                .hasMessageContaining("the limit is 2000000");
    }

    private static TableDefinition richDefinition() {
        DataType nested = DataType.map(DataType.STRING, DataType.array(DataType.datetime(3)));
        return new TableDefinition(
                List.of(
                        new Column(
                                4,
                                "City",
                                DataType.varchar(20),
                                false,
                                ColumnDefault.literal(""),
                                Aggregation.NONE,
                                "où"),
                        new Column(2, "Day", DataType.DATE, true),
                        new Column(9, "n", DataType.LARGEINT, true, ColumnDefault.literal("007"), Aggregation.SUM, ""),
                        new Column(1, "m", nested, true, null, Aggregation.REPLACE, "")),
                KeyModel.AGGREGATE,
                2,
                1,
                new Partitioning(Partitioning.Kind.LIST, List.of(4, 2)),
                new Distribution(List.of(2, 4), 7),
                List.of(new IndexDefinition(
                        "By_City", 4, IndexDefinition.Kind.NGRAM_BF, Map.of("gram_size", "3"), "why")),
                "all \"orders\"",
                Map.of("compression", "zstd"));
    }
}
