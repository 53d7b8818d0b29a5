package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileCacheTest {
    private static final LakeFiles.Entry TEN_BYTES = new LakeFiles.Entry("", "", 10, Instant.EPOCH, "etag");

    @TempDir
    Path folder;

    @Test
    void dropsTheLeastRecentlyUsedButNothingThatIsHeld() {
        FileCache cache = new FileCache(folder);
        FileCache.Lease running = cache.lease(20, () -> {});
        Path held = fetch(running, "held");
        Path older;
        Path newer;
        try (FileCache.Lease lease = cache.lease(20, () -> {})) {
            older = fetch(lease, "older");
            newer = fetch(lease, "newer");
            assertThat(older).exists();
        }
        assertThat(older).doesNotExist();
        assertThat(newer).exists();
        assertThat(held).hasContent("held");
    }

    @Test
    void aFailedDownloadIsNotServedAndNoNameLeavesTheFolder() {
        FileCache.Lease lease = new FileCache(folder).lease(20, () -> {});
        String name = "bucket/../../x.a/../..";
        assertThatThrownBy(() -> lease.fetch(name, TEN_BYTES, copy -> {
                    throw new IllegalStateException("broken");
                }))
                .hasMessage("broken");
        assertThat(fetch(lease, name)).hasContent(name).hasParentRaw(folder);
    }

    private static Path fetch(FileCache.Lease lease, String name) {
        return lease.fetch(name, TEN_BYTES, copy -> {
            try {
                Files.writeString(copy, name);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    @Test
    void aCopyThatSomeoneDeletedIsFetchedAgain(@TempDir Path spill) throws IOException {
        Path remote = Files.writeString(spill.resolve("remote"), "a");
        LakeFiles.Entry file = new LakeFiles.Entry("f", "s3://bucket/f", 1, Instant.EPOCH, "1");
        Consumer<Path> download =
                copy -> assertThatCode(() -> Files.copy(remote, copy)).doesNotThrowAnyException();
        try (FileCache.Lease held = new FileCache(spill.resolve("cache")).lease(10, () -> {})) {
            Files.delete(held.fetch("f", file, download));
            assertThat(held.fetch("f", file, download)).hasContent("a");
        }
    }
}
