package dev.tarn.catalog;

import static dev.tarn.catalog.Fixtures.put;
import static dev.tarn.catalog.Fixtures.sqlite;
import static dev.tarn.catalog.Fixtures.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LakeFoldersTest {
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
        catalog = Catalog.open(data);
        folders = catalog.lakeFolders();
        target = lake.resolve("sales/q1");
    }

    @AfterEach
    void close() {
        catalog.close();
    }

    @Test
    void oneWriterWinsAndItsFolderAppearsWhole() {
        try (Reservation reservation = folders.reserve(target).orElseThrow()) {
            put(reservation.path().resolve("0.csv"), "1");
            folders.clearAbandoned();
            assertThat(folders.reserve(target)).isEmpty();
            assertThat(folders.reserve(target.resolve("below"))).isEmpty();
            assertThat(folders.reserved()).containsExactly(target);
            assertThat(target).doesNotExist();
            reservation.publish(WRITTEN);
        }

        assertThat(tree(lake)).containsExactly("sales", "sales/q1", "sales/q1/0.csv");
        assertThat(folders.written(target)).contains(WRITTEN);
        assertThat(folders.reserved()).isEmpty();
        assertThat(folders.reserve(target)).isEmpty();
        folders.forget(target);
        assertThat(folders.written(target)).isEmpty();
    }

    @Test
    void aFailedWriteLeavesNothing() {
        try (Reservation reservation = folders.reserve(target).orElseThrow()) {
            put(reservation.path().resolve("k=1/0.csv"), "1");
        }

        assertThat(tree(lake)).isEmpty();
        assertThat(folders.reserved()).isEmpty();
    }

    @Test
    void aFolderThatWasMovedIntoPlaceButNotCommittedIsTakenBack() {
        sqlite(
                data,
                "CREATE TRIGGER refuse BEFORE INSERT ON TARN_LAKE_FILES BEGIN SELECT raise(ABORT, 'refused'); END");
        try (Reservation reservation = folders.reserve(target).orElseThrow()) {
            put(reservation.path().resolve("0.csv"), "1");
            assertThatThrownBy(() -> reservation.publish(WRITTEN)).hasMessageContaining("refused");
            assertThat(target).exists();
            assertThat(folders.reserved()).containsExactly(target);
        }

        assertThat(tree(lake)).containsExactly("sales");
    }

    @Test
    void aFolderThatSomeoneElseMadeMeanwhileStays() {
        try (Reservation reservation = folders.reserve(target).orElseThrow()) {
            put(reservation.path().resolve("0.csv"), "ours");
            put(target.resolve("0.csv"), "theirs");
            assertThatThrownBy(() -> reservation.publish(WRITTEN)).hasMessageContaining("is in the way");
        }

        assertThat(tree(lake)).containsExactly("sales", "sales/q1", "sales/q1/0.csv");
        assertThat(target.resolve("0.csv")).hasContent("theirs");
    }
}
