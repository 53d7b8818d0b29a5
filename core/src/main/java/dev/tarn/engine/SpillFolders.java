package dev.tarn.engine;

import com.google.common.primitives.Longs;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Names for temporary files and folders, which say whose they are. Each has one user, which removes it unless killed. */
public final class SpillFolders {
    /** Stands for this process. Its id would not do: in a container, every server has the same one. */
    public static final long OWNER = ThreadLocalRandom.current().nextLong(1L << 32, 1L << 54);

    private SpillFolders() {}

    public static Path nameIn(Path root) {
        return root.resolve(OWNER + "-" + System.nanoTime());
    }

    /** Empty for a name that Tarn did not give. */
    public static Optional<Long> ownerOf(String name) {
        int end = name.indexOf('-');
        return Optional.ofNullable(end < 0 ? null : Longs.tryParse(name.substring(0, end)))
                .filter(owner -> owner > 0 && owner < 1L << 54);
    }
}
