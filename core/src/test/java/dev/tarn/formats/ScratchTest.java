package dev.tarn.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
    private Instant now = Instant.EPOCH;

    @Test
    void aCopyServesAgainUntilItHasBeenIdleForAnHour(@TempDir Path parent) throws IOException {
        Path folder = parent.resolve("scratch");
        try (Scratch scratch = new Scratch(folder, () -> now)) {
            Path used = scratch.copy("used", Path.class, Files::createFile);
            Path idle = scratch.copy("idle", Path.class, Files::createFile);
            for (int i = 0; i < 2; i++) {
                now = now.plus(Duration.ofMinutes(40));
                assertThat(scratch.copy("used", Path.class, Files::createFile)).isEqualTo(used);
            }
            assertThat(used).exists();
            assertThat(idle).doesNotExist();
        }
        assertThat(folder).doesNotExist();
    }
}
