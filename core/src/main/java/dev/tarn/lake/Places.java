package dev.tarn.lake;

import dev.tarn.catalog.LakeFolders;
import dev.tarn.catalog.Reservation;
import dev.tarn.storage.Disk;
import dev.tarn.storage.LakePlace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The catalog's record of the lakes, and this process's folder for what is on its way to a remote one. */
record Places(LakeFolders folders, Path scratch) {
    Optional<Reservation> reserve(LakePlace target, Reservation.Kind kind) {
        return folders.reserve(target, kind, this::scratchFolder);
    }

    Path scratchFolder() {
        try {
            return Files.createDirectories(scratch);
        } catch (IOException failure) {
            throw Disk.failure("create " + scratch, failure);
        }
    }
}
