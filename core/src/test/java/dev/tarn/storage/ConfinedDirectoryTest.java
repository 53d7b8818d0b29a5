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

class ConfinedDirectoryTest {
    private static final String TRAVERSAL = "Not allowed to perform directory traversal";

    private Path outside;
    private Path root;
    private ConfinedDirectory lake;

    @BeforeEach
    void makeALake(@TempDir Path folder) throws IOException {
        outside = Files.createDirectory(folder.toRealPath().resolve("lake-outside"));
        root = Files.createDirectory(outside.resolveSibling("lake"));
        lake = new ConfinedDirectory(Files.createSymbolicLink(folder.resolve("alias"), root));
    }

    @Test
    void namesResolveBelowTheRootWhetherOrNotTheyExist() {
        assertThat(lake.resolve(List.of("a/b", "..c", "*.csv"))).isEqualTo(root.resolve("a/b/..c/*.csv"));
        assertThat(lake.resolve(List.of("/srv//./x/"))).isEqualTo(root.resolve("srv/x"));
        assertThat(lake.resolve(List.of())).isEqualTo(root);
    }

    @Test
    void dotDotIsRefusedEvenWhereItStaysInside() {
        assertThatThrownBy(() -> lake.resolve(List.of("..", "lake-outside"))).hasMessageContaining(TRAVERSAL);
        assertThatThrownBy(() -> lake.resolve(List.of("a/../b"))).hasMessageContaining(TRAVERSAL);
    }

    @Test
    void aLinkIsFollowedOnlyWithinTheRoot() throws IOException {
        Files.createSymbolicLink(root.resolve("in"), Files.createDirectory(root.resolve("real")));
        Path out = Files.createSymbolicLink(root.resolve("out"), outside);
        Files.createSymbolicLink(root.resolve("broken"), outside.resolve("missing"));

        assertThat(lake.resolve(List.of("in", "new"))).isEqualTo(root.resolve("real/new"));
        assertThatThrownBy(() -> lake.resolve(List.of("out", "new"))).hasMessageContaining(TRAVERSAL);
        assertThatThrownBy(() -> lake.confine(out)).hasMessageContaining(TRAVERSAL);
        assertThatThrownBy(() -> lake.resolve(List.of("broken"))).hasMessageContaining("Cannot follow the link");
    }

    @Test
    void aNulIsNamed() {
        assertThatThrownBy(() -> lake.resolve(List.of("a\0b"))).hasMessageContaining("'a\\0b' is not a valid path");
    }
}
