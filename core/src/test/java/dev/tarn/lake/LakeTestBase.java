package dev.tarn.lake;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

abstract class LakeTestBase {
    LakeFixture lake;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        lake = new LakeFixture(folder);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    void assertRefused(String sql, String... words) {
        assertThatThrownBy(() -> lake.rows(sql))
                .isInstanceOf(TarnException.class)
                .hasMessageContainingAll(words);
    }
}
