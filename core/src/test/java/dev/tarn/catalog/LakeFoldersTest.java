package dev.tarn.catalog;

import static dev.tarn.catalog.Fixtures.put;
import static dev.tarn.catalog.Fixtures.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.scenario.CatalogKind;
import dev.tarn.storage.FileCache;
import dev.tarn.storage.LocalPlace;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(CatalogKind.class)
class LakeFoldersTest {
    @Parameter
    CatalogKind kind;

    private static final WrittenFolder WRITTEN = new WrittenFolder(
            List.of(new WrittenFolder.Entry("0.csv", 1, 1)),
            Map.of("type", "text", "header", true, "partitionBy", List.of("k")),
            List.of(new Field("A", DataType.decimal(9, 2), false)));

    @TempDir
    Path data;

    @TempDir
    Path lake;

    private Catalog catalog;
    private LakeFolders folders;
    private Path target;

    @BeforeEach
    void open() {
        catalog = kind.open(data);
        folders = catalog.lakeFolders();
        target = lake.resolve("sales/q1");
    }

    @AfterEach
    void close() {
        catalog.close();
    }

    @Test
    void oneWriterWinsAndItsFolderAppearsWhole() {
        try (Reservation reservation = reserve(target).orElseThrow()) {
            put(reservation.path().resolve("0.csv"), "1");
            folders.clearAbandoned();
            assertThat(reserve(target)).isEmpty();
            assertThat(reserve(target.resolve("below"))).isEmpty();
            assertThat(hidden()).containsExactly(target.toString());
            assertThat(target).doesNotExist();
            publish(reservation);
        }

        assertThat(tree(lake)).containsExactly("sales", "sales/q1", "sales/q1/0.csv");
        assertThat(folders.written(target.toString())).contains(WRITTEN);
        assertThat(hidden()).isEmpty();
        assertThat(reserve(target)).isEmpty();
    }

    @Test
    void aFailedWriteLeavesNothing() {
        try (Reservation reservation = reserve(target).orElseThrow()) {
            put(reservation.path().resolve("k=1/0.csv"), "1");
        }

        assertThat(tree(lake)).isEmpty();
        assertThat(hidden()).isEmpty();
    }

    @Test
    void aFolderThatWasMovedIntoPlaceButNotCommittedIsTakenBack() {
        refuseNewFiles();
        try (Reservation reservation = reserve(target).orElseThrow()) {
            put(reservation.path().resolve("0.csv"), "1");
            assertThatThrownBy(() -> publish(reservation)).hasMessageContaining("refused");
            assertThat(target).exists();
            assertThat(hidden()).containsExactly(target.toString());
        }

        assertThat(tree(lake)).containsExactly("sales");
    }

    @Test
    void aFolderThatSomeoneElseMadeMeanwhileStays() {
        try (Reservation reservation = reserve(target).orElseThrow()) {
            put(reservation.path().resolve("0.csv"), "ours");
            put(target.resolve("0.csv"), "theirs");
            assertThatThrownBy(() -> publish(reservation)).hasMessageContaining("is in the way");
        }

        assertThat(tree(lake)).containsExactly("sales", "sales/q1", "sales/q1/0.csv");
        assertThat(target.resolve("0.csv")).hasContent("theirs");
    }

    @Test
    void aReplacementThatIsNotCommittedLeavesTheOldFiles() {
        try (Reservation reservation = reserve(target).orElseThrow()) {
            put(reservation.path().resolve("0.csv"), "1");
            publish(reservation);
        }
        refuseNewFiles();
        WrittenFolder next =
                new WrittenFolder(List.of(new WrittenFolder.Entry("k=1/1.csv", 1, 1)), Map.of(), WRITTEN.columns());
        LakeFolders.State during;
        try (Reservation reservation = folders.reserve(new LocalPlace(target), Reservation.Kind.CHANGE, () -> data)
                .orElseThrow()) {
            put(reservation.path().resolve("k=1/1.csv"), "2");
            assertThatThrownBy(() -> reservation.publish(next, List.of("0.csv"), lease()))
                    .hasMessageContaining("refused");
            during = folders.state(new LocalPlace(target));
            assertThat(during.hidden()).containsExactly(target + "/k=1/1.csv");
        }
        assertThat(folders.state(new LocalPlace(target)).continues(during)).isFalse();
        assertThat(tree(lake)).containsExactly("sales", "sales/q1", "sales/q1/0.csv");
        assertThat(folders.written(target.toString())).contains(WRITTEN);
    }

    private Optional<Reservation> reserve(Path folder) {
        return folders.reserve(new LocalPlace(folder), Reservation.Kind.NEW, () -> data);
    }

    private void publish(Reservation reservation) {
        reservation.publish(WRITTEN, List.of(), lease());
    }

    private FileCache.Lease lease() {
        return new FileCache(data).lease(0, () -> {});
    }

    private Set<String> hidden() {
        return folders.state(new LocalPlace(lake)).hidden();
    }

    private void refuseNewFiles() {
        kind.query(
                data,
                kind == CatalogKind.SQLITE
                        ? "CREATE TRIGGER refuse BEFORE INSERT ON TARN_LAKE_FILES BEGIN SELECT raise(ABORT, 'refused'); END"
                        : "ALTER TABLE `TARN_LAKE_FILES` ADD CONSTRAINT refused CHECK (false) NOT VALID");
    }
}
