package dev.tarn.lake;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.catalog.Reservation;
import dev.tarn.formats.Export;
import dev.tarn.formats.ExportCluster;
import dev.tarn.formats.ExportCluster.Delivered;
import dev.tarn.formats.FileWriters;
import dev.tarn.storage.Disk;
import dev.tarn.storage.LakeFiles;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.LocalPlace;
import dev.tarn.storage.S3Place;
import dev.tarn.storage.SharedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Has the files of a CTAS written under any names, and then gives them those under which they will be published. */
record NewFolderFiles(Reservation reservation, LakePlace target, LakeContext context) {
    private static final String UNNAMED = ".unnamed";

    /** A written file, and the way to give it its key in the target. */
    record File(List<Optional<String>> partition, long rows, long bytes, Naming naming) {}

    interface Naming {
        void name(String key) throws IOException;
    }

    List<File> writeHere(Export export) throws IOException {
        List<File> files = new ArrayList<>();
        for (Export.File file : FileWriters.write(context.engine(), export, createUnnamed(), target)) {
            files.add(new File(file.partition(), file.rows(), Files.size(file.path()), key -> move(file.path(), key)));
        }
        return files;
    }

    List<File> writeOn(ExportCluster cluster, Export export, boolean oneWriter) throws IOException {
        Path unnamed = createUnnamed();
        LakePlace place = target instanceof S3Place ? reservation.share() : new LocalPlace(unnamed);
        LakeFiles shared = place.open(context.lease());
        shared.write(SharedFolder.MARKER, Files.createFile(unnamed.resolve("empty")));
        List<Delivered> delivered = cluster.write(export, oneWriter, place.location(), () -> report(shared, place));
        shared.delete(List.of(SharedFolder.MARKER));
        Export.requireFewPartitions(
                delivered.stream().map(Delivered::partition).distinct().count());
        Map<String, Long> found =
                shared.list("").stream().collect(Collectors.toMap(LakeFiles.Entry::key, LakeFiles.Entry::bytes));
        List<File> files = new ArrayList<>();
        for (Delivered file : delivered) {
            if (found.getOrDefault(file.name(), -1L) != file.bytes()) {
                throw SharedFolder.unseen(file.name(), List.of(place.location()));
            }
            Naming naming = target instanceof S3Place
                    ? key -> reservation.take(file.name(), key)
                    : key -> move(unnamed.resolve(file.name()), key);
            files.add(new File(file.partition(), file.rows(), file.bytes(), naming));
        }
        return files;
    }

    /** Deletes whatever has got no name. */
    void finish() throws IOException {
        MoreFiles.deleteRecursively(reservation.path().resolve(UNNAMED), RecursiveDeleteOption.ALLOW_INSECURE);
    }

    private static byte[] report(LakeFiles shared, LakePlace place) {
        Path report = shared.read(shared.find(SharedFolder.REPORT)
                .orElseThrow(() -> SharedFolder.unseen(SharedFolder.REPORT, List.of(place.location()))));
        try {
            return Files.readAllBytes(report);
        } catch (IOException failure) {
            throw Disk.failure("read " + report, failure);
        }
    }

    private Path createUnnamed() throws IOException {
        return Files.createDirectory(reservation.path().resolve(UNNAMED));
    }

    private void move(Path file, String key) throws IOException {
        Path named = reservation.path().resolve(key);
        Files.createDirectories(Objects.requireNonNull(named.getParent()));
        Files.move(file, named);
    }
}
