package dev.tarn.storage;

import com.google.common.collect.Sets;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where the engine writes the files of one write, and the way from there to their replicas. With one disk that is the
 * files' final place. With several it is a scratch folder, so that no backend's failure can break the engine's work.
 */
public final class WorkFolder implements AutoCloseable {
    /** A finished file below {@link #path}, and the backends that should have it, of which so many must. */
    public record Written(Path local, Set<Long> backends, int required) {}

    /** A durable file, and the backends that have it. */
    public record Sealed(StoredFile file, Set<Long> backends) {}

    private final Storage storage;
    private final String folder;
    private final Path path;
    private final @Nullable Site inPlace;

    WorkFolder(Storage storage, String folder, Path path, @Nullable Site inPlace) {
        this.storage = storage;
        this.folder = folder;
        this.path = path;
        this.inPlace = inPlace;
    }

    /** An empty local directory. Files may go into folders below it. */
    public Path path() {
        return path;
    }

    /** Whether the files stay where they are written, whichever backends are wanted. */
    public boolean isInPlace() {
        return inPlace != null;
    }

    /** The backend on which the files stay, if they do. */
    public Optional<Long> home() {
        return Optional.ofNullable(inPlace).map(Site::id);
    }

    /** Opens the same folder on these backends, or with none on all, to other machines that write in the engine's stead. */
    public SharedFolder share(Set<Long> backends) {
        return new SharedFolder(
                storage,
                this,
                folder,
                storage.backends().stream()
                        .filter(site -> backends.isEmpty() || backends.contains(site.id()))
                        .toList());
    }

    /** Takes the files' checksums and makes them durable on their backends. The results are in the same order. */
    public List<Sealed> seal(List<Written> files) {
        Set<Long> reached = inPlace == null ? replicate(files) : persist(files, inPlace);
        List<Sealed> sealed = new ArrayList<>();
        for (Written file : files) {
            try {
                sealed.add(new Sealed(
                        Checksums.measure(file.local(), storedPath(file)),
                        inPlace == null ? Set.copyOf(Sets.intersection(file.backends(), reached)) : reached));
            } catch (IOException failure) {
                throw Disk.failure("finish writing the data files", failure);
            }
        }
        return sealed;
    }

    @Override
    public void close() {
        try {
            if (inPlace == null) {
                Disk.deleteTree(path);
            }
        } catch (IOException stays) {
            // It goes with the rest of the process's scratch files.
        }
    }

    private Set<Long> persist(List<Written> files, Site site) {
        List<String> paths = files.stream().map(this::storedPath).toList();
        site.change("finish writing the data files", store -> store.persist(paths));
        return Set.of(site.id());
    }

    private Set<Long> replicate(List<Written> files) {
        Map<Site, Site.Operation> copies = new LinkedHashMap<>();
        for (Site site : storage.backends()) {
            Map<String, Path> own = files.stream()
                    .filter(file -> file.backends().contains(site.id()))
                    .collect(Collectors.toMap(this::storedPath, Written::local));
            if (!own.isEmpty()) {
                copies.put(site, store -> {
                    store.put(own);
                    // A disk that was wiped meanwhile has not kept them.
                    site.requireMarker();
                });
            }
        }
        return reach(copies, files);
    }

    /** Runs the operations side by side, and gives the backends that succeeded. They must be enough for each file. */
    Set<Long> reach(Map<Site, Site.Operation> copies, Collection<Written> files) {
        Predicate<Set<Long>> enough = reached -> files.stream()
                .allMatch(file -> Sets.intersection(file.backends(), reached).size() >= file.required());
        Map<Site, TarnException> failures =
                storage.start("take the data files", copies).awaitEnough(enough);
        Set<Long> reached = Sets.difference(copies.keySet(), failures.keySet()).stream()
                .map(Site::id)
                .collect(Collectors.toSet());
        if (!enough.test(reached)) {
            throw new TarnException(
                    ErrorCode.STORAGE,
                    "The write did not reach enough replicas"
                            + failures.values().stream()
                                    .map(failure -> ". " + failure.reason())
                                    .collect(Collectors.joining()),
                    "No row was written. Bring the backends back, or add others and run ADMIN REPAIR TABLE.");
        }
        return reached;
    }

    private String storedPath(Written file) {
        Path local = file.local().normalize();
        if (!local.startsWith(path)) {
            throw new IllegalArgumentException(local + " is not in " + path);
        }
        StringBuilder stored = new StringBuilder(folder);
        path.relativize(local).forEach(name -> stored.append('/').append(name));
        return stored.toString();
    }
}
