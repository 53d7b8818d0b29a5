package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTest {
    @TempDir
    Path root;

    private Storage storage;
    private StoredFile file;

    @BeforeEach
    void writeAFile() throws IOException {
        storage = new Storage(new LocalStore(root), "id");
        Files.writeString(storage.createFolder("t").resolve("f"), "123456789");
        file = storage.seal(List.of("t/f")).get(0);
    }

    @Test
    void theChecksumIsCrc32c() {
        assertThat(file).isEqualTo(new StoredFile("t/f", 9, 0xE3069283L));
    }

    @Test
    void damageIsNamedEachTimeUntilItIsMended() throws IOException {
        Path local = root.resolve("t/f");
        Files.writeString(local, "123456788");
        assertThatThrownBy(() -> storage.readable(file)).hasMessageContaining(local + " does not match its checksum");
        Files.writeString(local, "1234");
        assertThatThrownBy(() -> storage.readable(file)).hasMessageContaining("has 4 bytes instead of 9");
        Files.delete(local);
        assertThatThrownBy(() -> storage.readable(List.of(file))).hasMessageContaining("is missing");
        Files.writeString(local, "123456789");
        assertThat(storage.readable(file)).isEqualTo(local);
    }

    @Test
    void aFlippedBitAtTheEndOfALargeFileIsFound() throws IOException {
        byte[] bytes = new byte[1_000_001];
        Files.write(root.resolve("t/large"), bytes);
        List<StoredFile> large = storage.seal(List.of("t/large"));
        bytes[bytes.length - 1] = 1;
        Files.write(root.resolve("t/large"), bytes);

        assertThatThrownBy(() -> storage.readable(large)).hasMessageContaining("does not match its checksum");
    }

    @Test
    void deletingAFolderDoesNotFollowLinks(@TempDir Path elsewhere) throws IOException {
        Path precious = Files.writeString(elsewhere.resolve("precious"), "stays");
        Files.createSymbolicLink(root.resolve("t/link"), elsewhere);
        storage.mark();
        storage.deleteFolder("t");

        assertThat(root.resolve("t")).doesNotExist();
        assertThat(precious).exists();
    }
}
