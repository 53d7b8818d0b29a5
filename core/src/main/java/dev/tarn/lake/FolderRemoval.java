package dev.tarn.lake;

import dev.tarn.catalog.Reservation;
import dev.tarn.catalog.WrittenFolder;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.PendingFolder;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes a folder's files away: all or none, and only if it holds nothing but what Tarn wrote. */
final class FolderRemoval {
    private FolderRemoval() {}

    static void drop(Places places, FileCatalog catalog, List<String> path, boolean ifExists, LakeContext context) {
        catalog.requireWritable("drop");
        String name = catalog.show(Keys.of(path));
        LakePlace folder = catalog.locate(path);
        LakeFiles files = folder.open(context.lease());
        Optional<WrittenFolder> written = places.folders().written(folder.identity());
        boolean unfinished = written.isEmpty() && places.folders().isReserved(folder);
        if (unfinished || !files.exists("")) {
            if (ifExists) {
                return;
            }
            throw Listing.missing(catalog, path);
        }
        if (written.isEmpty()) {
            throw notOurs("drop", name, "it is no table that Tarn wrote");
        }
        try (Reservation held = places.reserve(folder, Reservation.Kind.CHANGE)
                .orElseThrow(() -> new TarnException(
                        ErrorCode.CONFLICT, "Another statement is changing '" + name + "'", "Try again."))) {
            held.drop(ownFiles(places.folders().written(folder.identity()), files, "drop", name));
            held.deleteRetired();
        }
    }

    /** The keys of all the files in a reserved folder. It fails if Tarn did not write one of them. */
    static List<String> ownFiles(Optional<WrittenFolder> written, LakeFiles files, String verb, String name) {
        Map<String, Long> sizes = new HashMap<>();
        written.ifPresent(folder -> folder.files().forEach(file -> sizes.put(file.path(), file.bytes())));
        List<String> keys = new ArrayList<>();
        for (LakeFiles.Entry file : files.list("", entry -> entry.startsWith(PendingFolder.PREFIX))) {
            if (sizes.getOrDefault(file.key(), -1L) != file.bytes()) {
                throw notOurs(verb, name, "Tarn did not write its file '" + file.key() + "'");
            }
            keys.add(file.key());
        }
        return keys;
    }

    private static TarnException notOurs(String verb, String name, String why) {
        return new TarnException(
                ErrorCode.ACCESS_DENIED,
                "Cannot " + verb + " '" + name + "': " + why,
                "Tarn deletes only its own files; move or delete the others yourself.");
    }
}
