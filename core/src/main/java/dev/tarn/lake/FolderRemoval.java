package dev.tarn.lake;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.catalog.LakeFolders;
import dev.tarn.catalog.Reservation;
import dev.tarn.catalog.WrittenFolder;
import dev.tarn.storage.Disk;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** DROP TABLE of a folder. It goes whole or not at all, and only if it holds nothing but what Tarn wrote. */
final class FolderRemoval {
    private FolderRemoval() {}

    static void drop(LakeFolders folders, FileSystemCatalog catalog, List<String> path, boolean ifExists) {
        catalog.requireWritable("drop");
        String name = Listing.name(catalog, path);
        Path folder = catalog.locate(path);
        if (!Files.exists(folder) || folders.reserved().contains(folder)) {
            if (ifExists) {
                return;
            }
            throw Listing.missing(catalog, path, folder);
        }
        WrittenFolder written =
                folders.written(folder).orElseThrow(() -> notOurs(name, "it is no table that Tarn wrote"));
        try {
            requireOnly(written, folder, name);
            Path hidden = Files.move(folder, folder.resolveSibling(FileSystemCatalog.WORK_PREFIX + UUID.randomUUID()));
            // Unless it is held, the name may have passed to a new table already.
            try (Reservation held = folders.reserve(folder).orElse(null)) {
                if (held != null) {
                    folders.forget(folder);
                }
            } finally {
                MoreFiles.deleteRecursively(hidden, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException failure) {
            throw Disk.failure("drop '" + name + "'", failure);
        }
    }

    private static void requireOnly(WrittenFolder written, Path folder, String name) throws IOException {
        Map<Path, Long> sizes = written.files().stream()
                .collect(Collectors.toMap(file -> folder.resolve(file.path()), WrittenFolder.Entry::bytes));
        try (Stream<Path> entries = Files.walk(folder)) {
            Optional<Path> foreign = entries.filter(entry -> !Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                    .filter(file -> !file.toFile().getName().startsWith(FileSystemCatalog.WORK_PREFIX))
                    .filter(file ->
                            sizes.getOrDefault(file, -1L) != file.toFile().length())
                    .findFirst();
            if (foreign.isPresent()) {
                throw notOurs(name, "Tarn did not write its file '" + folder.relativize(foreign.get()) + "'");
            }
        }
    }

    private static TarnException notOurs(String name, String why) {
        return new TarnException(
                ErrorCode.ACCESS_DENIED,
                "Cannot drop '" + name + "': " + why,
                "DROP TABLE deletes only Tarn's own files; move or delete the others yourself.");
    }
}
