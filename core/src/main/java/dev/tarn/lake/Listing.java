package dev.tarn.lake;

import dev.tarn.formats.InputFile;
import dev.tarn.storage.ConfinedDirectory;
import dev.tarn.storage.Disk;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The files at or below a path of a catalog, without the hidden ones. No link may lead out of the catalog. */
final class Listing extends SimpleFileVisitor<Path> {
    private final ConfinedDirectory root;
    private final Path start;
    private final String name;
    private final List<InputFile> files = new ArrayList<>();

    private Listing(ConfinedDirectory root, Path start, String name) {
        this.root = root;
        this.start = start;
        this.name = name;
    }

    /** In order of name. */
    static List<InputFile> of(FileSystemCatalog catalog, List<String> path) {
        Path start = catalog.locate(path);
        String name = name(catalog, path);
        if (!Files.exists(start)) {
            throw missing(catalog, path, start);
        }
        Listing listing = new Listing(catalog.root(), start, name);
        try {
            Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, listing);
        } catch (IOException failure) {
            throw Disk.failure("list '" + name + "'", failure);
        }
        listing.files.sort(Comparator.comparing(InputFile::name));
        return listing.files;
    }

    static String name(FileSystemCatalog catalog, List<String> path) {
        return (catalog.name() + "/" + String.join("/", path)).replaceAll("/+$", "");
    }

    static TarnException missing(FileSystemCatalog catalog, List<String> path, Path located) {
        File folder = located.toFile().getParentFile();
        String[] neighbours = folder == null || located.equals(catalog.root().root()) ? null : folder.list();
        List<String> visible = neighbours == null
                ? List.of()
                : List.of(neighbours).stream()
                        .filter(other -> !hidden(other))
                        .sorted()
                        .toList();
        String advice = "Paths are case-sensitive, and a name with a dot needs quotes, as in " + catalog.name()
                + ".`sales.csv`.";
        return new TarnException(
                ErrorCode.UNKNOWN_TABLE,
                "The file or folder '" + name(catalog, path) + "' does not exist",
                Spelling.suggest(located.toFile().getName(), visible, advice));
    }

    /** Hadoop's rule, by which {@code _SUCCESS} is hidden, with Spark's exception for a folder such as {@code _id=1}. */
    private static boolean hidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }

    private boolean skipped(Path entry) {
        return !entry.equals(start) && hidden(String.valueOf(entry.getFileName()));
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        if (skipped(folder)) {
            return FileVisitResult.SKIP_SUBTREE;
        }
        root.confine(folder);
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        if (skipped(file)) {
            return FileVisitResult.CONTINUE;
        }
        Path relative = start.relativize(file);
        String shown = file.equals(start) ? name : name + "/" + relative;
        if (!attributes.isRegularFile()) {
            throw new TarnException(
                    ErrorCode.INVALID_FILE,
                    "'" + shown + "' is not an ordinary file",
                    "Remove it, or hide it with a leading dot.");
        }
        files.add(new InputFile(
                root.confine(file),
                shown,
                attributes.size(),
                attributes.lastModifiedTime(),
                PartitionFolders.columns(relative)));
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
        if (!skipped(file)) {
            throw failure;
        }
        return FileVisitResult.CONTINUE;
    }
}
