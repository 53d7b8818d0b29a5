package dev.tarn.storage;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** A directory that paths from SQL cannot leave, by ".." or by a link. */
public final class ConfinedDirectory {
    private final Path root;

    /** The directory need not exist yet. */
    public ConfinedDirectory(Path directory) {
        this.root = withoutLinks(directory.toAbsolutePath());
    }

    public Path root() {
        return root;
    }

    /** The real path for these names, each of which may hold slashes. It need not exist yet. */
    public Path resolve(List<String> names) {
        String typed = String.join("/", names);
        Path path = root;
        for (String name : typed.split("/", -1)) {
            if (name.equals("..")) {
                throw traversal(typed);
            }
            try {
                path = path.resolve(name);
            } catch (InvalidPathException invalid) {
                throw new TarnException(
                                ErrorCode.INVALID_ARGUMENT,
                                "'" + typed.replace("\0", "\\0") + "' is not a valid path: " + invalid.getReason(),
                                "Choose another name.")
                        .because(invalid);
            }
        }
        return confine(path);
    }

    /** The real path of something at or below the root, such as an entry of a listed folder. */
    public Path confine(Path path) {
        Path real = withoutLinks(path);
        if (!real.startsWith(root)) {
            throw traversal(root.relativize(path).toString());
        }
        OwnFiles.requireOutside(real);
        return real;
    }

    private static Path withoutLinks(Path path) {
        Path existing = Disk.nearestExisting(path);
        try {
            Path real = existing.toRealPath();
            for (int i = existing.getNameCount(); i < path.getNameCount(); i++) {
                real = real.resolve(path.getName(i));
            }
            return real.normalize();
        } catch (IOException failure) {
            throw Disk.failure("follow the link " + existing, failure);
        }
    }

    static TarnException traversal(String path) {
        return new TarnException(
                ErrorCode.ACCESS_DENIED,
                "Not allowed to perform directory traversal: '" + path + "' may lead out of the catalog's directory",
                "Use a path without '..' or links to other places, or create a catalog for that place.");
    }
}
