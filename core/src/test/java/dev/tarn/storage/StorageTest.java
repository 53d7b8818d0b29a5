package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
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
        storage = new Storage("id", root.resolve("scratch"), LocalStore::new, path -> List.of(1L));
        storage.know(1, List.of(new Site.Spec(1, root.toString(), Map.of(), false)));
        storage.backends().get(0).mark();
        file = write("f", "123456789".getBytes(StandardCharsets.UTF_8));
    }

    private StoredFile write(String name, byte[] content) throws IOException {
        WorkFolder folder = storage.createFolder("t");
        Path local = Files.write(folder.path().resolve(name), content);
        return folder.seal(List.of(new WorkFolder.Written(local, Set.of(), 1)))
                .get(0)
                .file();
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
        assertThatThrownBy(() -> storage.readable(file)).hasMessageContaining("is missing");
        Files.writeString(local, "123456789");
        assertThat(storage.readable(file)).isEqualTo(local);
    }

    @Test
    void aFlippedBitAtTheEndOfALargeFileIsFound() throws IOException {
        byte[] bytes = new byte[1_000_001];
        StoredFile large = write("large", bytes);
        bytes[bytes.length - 1] = 1;
        Files.write(root.resolve("t/large"), bytes);

        assertThatThrownBy(() -> storage.readable(large)).hasMessageContaining("does not match its checksum");
    }

    @Test
    void aBackendThatHangsIsGivenUpAndItsLateManifestIsTakenBack() throws Exception {
        Semaphore stuck = new Semaphore(0);
        CountDownLatch undone = new CountDownLatch(1);
        Storage slow = new Storage(
                "id",
                root.resolve("scratch"),
                path -> Reflection.newProxy(Store.class, (proxy, method, arguments) -> {
                    if (method.getName().equals("write")) {
                        stuck.acquire();
                    }
                    Object result = method.invoke(new LocalStore(path), arguments);
                    if (method.getName().equals("delete")) {
                        undone.countDown();
                    }
                    return result;
                }),
                path -> List.of());
        Site site = slow.site(new Site.Spec(1, root.toString(), Map.of(), false));
        Manifests manifests = slow.writeManifests("new/manifest", Map.of(site, "text"));

        assertThat(manifests.await(Duration.ofMillis(1)).get(site)).hasMessageContaining("did not answer in time");
        assertThat(site.isAlive()).isFalse();
        manifests.undo();
        stuck.release();
        undone.await();

        assertThat(root.resolve("new")).doesNotExist();
    }

    @Test
    void deletingAFolderDoesNotFollowLinks(@TempDir Path elsewhere) throws IOException {
        Path precious = Files.writeString(elsewhere.resolve("precious"), "stays");
        Files.createSymbolicLink(root.resolve("t/link"), elsewhere);
        new LocalStore(root).deleteFolder("t");

        assertThat(root.resolve("t")).doesNotExist();
        assertThat(precious).exists();
    }
}
