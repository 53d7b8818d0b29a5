package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tarn's side of a folder that other machines fill. The test writes in their stead. */
class SharedFolderTest {
    @TempDir
    Path directory;

    private Catalog catalog;
    private WorkFolder work;
    private SharedFolder shared;

    @BeforeEach
    void open() {
        catalog = Catalog.open(directory);
        catalog.snapshot().close();
        work = catalog.storage().createFolder("tables/1/write");
        shared = work.share(Set.of());
    }

    @AfterEach
    void close() {
        catalog.close();
    }

    @Test
    void keepsOnlyTheReportedFiles() throws IOException {
        Files.writeString(work.path().resolve("reported"), "rows");
        Files.writeString(work.path().resolve("abandoned"), "rows");

        List<WorkFolder.Sealed> sealed = seal("reported", 4);

        assertThat(sealed.get(0).file()).isEqualTo(new StoredFile("tables/1/write/reported", 4, 7));
        assertThat(work.path().toFile().list()).containsExactly("reported");
    }

    @Test
    void namesTheFolderInWhichItFindsNoReport() {
        assertThatThrownBy(() -> shared.read(SharedFolder.REPORT))
                .hasMessageContaining("to " + work.path() + ", but Tarn does not see it there");
    }

    @Test
    void refusesAFileOfWhichItSeesOnlyAPart() throws IOException {
        Files.writeString(work.path().resolve("reported"), "ro");

        assertThatThrownBy(() -> seal("reported", 4))
                .hasMessageContaining("reported to " + work.path() + ", but Tarn does not see it there");
    }

    private List<WorkFolder.Sealed> seal(String name, long bytes) {
        WorkFolder.Written file = new WorkFolder.Written(
                work.path().resolve(name), shared.addresses().keySet(), 1);
        return shared.seal(Map.of(file, new StoredFile(name, bytes, 7)));
    }
}
