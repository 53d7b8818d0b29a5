package dev.tarn.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The backups of one warehouse, in a directory or under an S3 prefix. They share its data files, which keep their paths.
 * Each has a copy of the catalog, and a manifest that lists that and its files. The manifest is written last.
 */
public final class BackupFolder {
    static final String MARKER = "TARN_BACKUP";
    private static final String BACKUPS = "backups";
    private static final String MANIFEST = ".manifest";
    private static final String FORMAT = "format ";
    private static final String CATALOG = ".catalog";
    private static final Pattern OWN = Pattern.compile(".*\\.(parquet|catalog|manifest)(\\.part)?");
    private static final int BATCH = 64;
    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Store store;

    public record Manifest(String name, StoredFile catalog, List<StoredFile> files) {}

    public BackupFolder(Store store) {
        this.store = store;
    }

    /** Makes an empty place this warehouse's, and refuses any other that is not. */
    public void claim(String warehouseId) throws IOException {
        Optional<Path> root = store.localPath(MARKER).map(Disk::parent);
        // A claim that was cut short leaves an empty marker.
        if (owner().orElse("").isEmpty() && Set.of(MARKER).containsAll(store.list(""))) {
            if (root.isPresent()) {
                Disk.createDirectories(root.get());
                Disk.makePrivate(root.get());
            }
            store.write(MARKER, (warehouseId + "\n").getBytes(UTF_8));
        }
        if (!owner().equals(Optional.of(warehouseId))) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    this + " holds other things than this warehouse's backups",
                    "Give an empty directory or prefix.");
        }
        store.persist(List.of(MARKER));
    }

    public String warehouseId() throws IOException {
        return owner().orElseThrow(this::noBackup);
    }

    /** Of the finished backups, the oldest first. */
    public List<String> names() throws IOException {
        return store.list(BACKUPS).stream()
                .filter(path -> path.endsWith(MANIFEST))
                .map(path -> path.substring(BACKUPS.length() + 1, path.length() - MANIFEST.length()))
                .toList();
    }

    /** The newest, unless one is named. */
    public Manifest manifest(@Nullable String wanted) throws IOException {
        List<String> names = names();
        if (names.isEmpty()) {
            throw noBackup();
        }
        String name = wanted == null ? names.get(names.size() - 1) : wanted;
        if (!names.contains(name)) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_FILE,
                    this + " has no backup '" + name + "'",
                    "It has " + String.join(", ", names) + ".");
        }
        String text = new String(store.read(path(name, MANIFEST)).orElse(new byte[0]), UTF_8);
        String lines = text.substring(text.indexOf('\n') + 1);
        if (!text.equals(withChecksum(lines))) {
            throw damaged(path(name, MANIFEST), "does not match its checksum");
        }
        // Whatever later formats change, they keep the checksum and this line.
        long format = Long.parseLong(lines.substring(FORMAT.length(), lines.indexOf('\n')));
        StorageFormat.requireKnown(format, () -> "The backup " + store.address(path(name, MANIFEST)));
        List<StoredFile> files = lines.lines()
                .skip(1)
                .map(line -> Splitter.on(' ').limit(3).splitToList(line))
                .map(parts -> new StoredFile(parts.get(2), Long.parseLong(parts.get(1)), Long.parseLong(parts.get(0))))
                .toList();
        return new Manifest(name, files.get(0), files.subList(1, files.size()));
    }

    /**
     * Copies the files that are not here yet, and gives those.
     *
     * @param trial if given, each file that is here is fetched to this path, and copied again unless it is right
     */
    public List<StoredFile> add(List<StoredFile> files, Storage storage, @Nullable Path trial) throws IOException {
        Set<String> present = Set.copyOf(store.list(OwnFiles.DATA));
        List<StoredFile> missing = files.stream()
                .filter(file -> !present.contains(file.path())
                        || (trial != null && fetch(file, trial).isPresent()))
                .toList();
        for (List<StoredFile> batch : Lists.partition(missing, BATCH)) {
            copy(batch, storage);
        }
        // A backup that was cut short may not have synced the names of its files.
        Set<String> safe = inNewest();
        store.persist(files.stream()
                .map(StoredFile::path)
                .filter(path -> present.contains(path) && !safe.contains(path))
                .toList());
        return missing;
    }

    /** Makes a backup of files that have been added, and names it by the time. */
    public String finish(Path catalog, List<StoredFile> files, Instant time) throws IOException {
        String name = NAME.format(time);
        StringBuilder lines = new StringBuilder(FORMAT + StorageFormat.CURRENT + "\n");
        for (StoredFile file : Iterables.concat(List.of(Checksums.measure(catalog, path(name, CATALOG))), files)) {
            lines.append(file.checksum() + " " + file.bytes() + " " + file.path() + "\n");
        }
        store.put(Map.of(path(name, CATALOG), catalog));
        Path manifest = catalog.resolveSibling(catalog.getFileName() + MANIFEST);
        try {
            store.put(Map.of(path(name, MANIFEST), Files.writeString(manifest, withChecksum(lines.toString()))));
        } finally {
            Files.deleteIfExists(manifest);
        }
        return name;
    }

    /** Deletes all but the newest backups, and whatever those do not list. It spares the one named in any case. */
    public void keepOnly(int count, String spared) throws IOException {
        List<String> others = new ArrayList<>(names());
        others.remove(spared);
        List<String> old = others.subList(0, Math.max(0, others.size() - (count - 1)));
        boolean damaged = false;
        for (String name : others) {
            damaged |= isDamaged(name);
        }
        if (old.isEmpty() && damaged) {
            // What that backup needs is unknown, and no other is due to go.
            return;
        }
        Set<String> unneeded = new TreeSet<>(store.list(OwnFiles.DATA));
        unneeded.addAll(store.list(BACKUPS));
        for (String name : Iterables.concat(others.subList(old.size(), others.size()), List.of(spared))) {
            manifest(name).files().forEach(file -> unneeded.remove(file.path()));
            unneeded.removeAll(Set.of(path(name, MANIFEST), path(name, CATALOG)));
        }
        // A manifest must not outlive its files.
        store.delete(Lists.transform(old, name -> path(name, MANIFEST)));
        store.delete(Sets.filter(unneeded, OWN.asMatchPredicate()::test));
        store.deleteEmptyFolders(OwnFiles.DATA);
    }

    /** Copies a file out. It fails unless the copy matches its checksum. */
    public void get(StoredFile file, Path target) {
        fetch(file, target).ifPresent(fault -> {
            throw damaged(file.path(), fault);
        });
    }

    /** The same for many files, durably, to a store on a disk. Those that are right there already stay. */
    public void get(List<StoredFile> files, Store disk) throws IOException {
        for (List<StoredFile> batch : Lists.partition(files, BATCH)) {
            for (StoredFile file : batch) {
                disk.createFolder(Keys.parent(file.path()));
            }
            Transfers.map(batch, file -> {
                Path target = disk.localPath(file.path()).orElseThrow();
                if (fault(file, target).isPresent()) {
                    get(file, target);
                }
                return file;
            });
            disk.persist(Lists.transform(batch, StoredFile::path));
        }
    }

    @Override
    public String toString() {
        return store.address("");
    }

    /** It fails for a backup of a newer format, which is not this release's to delete. */
    private boolean isDamaged(String name) {
        try {
            manifest(name);
            return false;
        } catch (IOException unreadable) {
            return true;
        } catch (TarnException failure) {
            if (failure.code() == ErrorCode.UNSUPPORTED) {
                throw failure;
            }
            return true;
        }
    }

    private Set<String> inNewest() throws IOException {
        try {
            return manifest(null).files().stream().map(StoredFile::path).collect(Collectors.toSet());
        } catch (TarnException noneOrDamaged) {
            return Set.of();
        }
    }

    private void copy(List<StoredFile> files, Storage storage) throws IOException {
        try (Reads reads = storage.reads()) {
            List<Path> paths = reads.paths(files);
            Map<String, Path> sources = new LinkedHashMap<>();
            files.forEach(file -> sources.put(file.path(), paths.get(sources.size())));
            try {
                store.put(sources);
            } finally {
                if (reads.findChanged().isPresent()) {
                    discard(files);
                }
            }
        }
    }

    /** Whatever stays here is taken for right by later backups. */
    private void discard(List<StoredFile> files) throws IOException {
        store.delete(Lists.transform(files, StoredFile::path));
        throw new TarnException(
                ErrorCode.DAMAGED, "A data file changed or went while it was being copied", "Run the backup again.");
    }

    /** What is wrong with the file, if anything. */
    private Optional<String> fetch(StoredFile file, Path target) {
        try {
            store.get(file.path(), target);
        } catch (NoSuchFileException missing) {
            return Optional.of(Checksums.describe(missing));
        } catch (IOException failure) {
            throw Disk.failure("copy " + store.address(file.path()) + " to " + target, failure);
        }
        return fault(file, target);
    }

    private static Optional<String> fault(StoredFile file, Path local) {
        try {
            Checksums.verify(local, file);
            return Optional.empty();
        } catch (IOException failure) {
            return Optional.of(Checksums.describe(failure));
        }
    }

    private Optional<String> owner() throws IOException {
        return store.read(MARKER).map(bytes -> new String(bytes, UTF_8).strip());
    }

    private static String withChecksum(String lines) {
        return Hashing.crc32c().hashString(lines, UTF_8).padToLong() + "\n" + lines;
    }

    private static String path(String name, String ending) {
        return BACKUPS + "/" + name + ending;
    }

    private TarnException noBackup() {
        return new TarnException(
                ErrorCode.UNKNOWN_FILE,
                this + " holds no finished backup",
                "Give the place that tarn backup wrote to.");
    }

    private TarnException damaged(String path, String fault) {
        return new TarnException(
                ErrorCode.DAMAGED,
                "The backup's file " + store.address(path) + " " + fault,
                "Choose another backup, or mend this one with tarn backup --verify while the warehouse still has the file.");
    }
}
