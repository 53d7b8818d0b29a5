package dev.tarn.models;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random writes, overwrites, recoveries, schema changes, rollups, compactions and restarts on each table model agree with a plain model. -Dseed=N picks another run. */
class ModelTest {
    private static final long SEED = Long.getLong("seed", 1);

    @ParameterizedTest
    @EnumSource
    void aShortRunAgrees(Shape shape, @TempDir Path directory) {
        run(shape, directory, SEED, 30);
    }

    @Tag("full")
    @ParameterizedTest
    @EnumSource
    void aLongRunAgrees(Shape shape, @TempDir Path directory) {
        run(shape, directory, SEED + 1_000, 200);
    }

    private static void run(Shape shape, Path directory, long seed, int steps) {
        try (Trial trial = new Trial(directory, shape, seed + shape.name().hashCode())) {
            assertThatCode(() -> trial.run(steps))
                    .as("%s with -Dseed=%d", shape, SEED)
                    .doesNotThrowAnyException();
        }
    }
}
