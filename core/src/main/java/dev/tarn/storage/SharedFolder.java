package dev.tarn.storage;

import com.google.common.collect.Maps;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The folder of a write on each of its backends, while other machines fill it. They write only where they find the
 * {@link #MARKER}, and take a file back if that has gone meanwhile. So no file lands on a disk that Tarn does not see,
 * and none after the write has ended.
 */
public final class SharedFolder {
    public static final String MARKER = "WRITING";
    /** Lists the files that count. Any other is what a failed attempt has left. */
    public static final String REPORT = "REPORT";

    private final WorkFolder work;
    private final String folder;
    private final List<Site> sites;
    private final Map<Site, TarnException> down;

    SharedFolder(Storage storage, WorkFolder work, String folder, List<Site> sites) {
        this.work = work;
        this.folder = folder;
        this.sites = sites;
        this.down = storage.start("create the folder " + folder, Maps.toMap(sites, site -> this::mark))
                .awaitEnough(reached -> !reached.isEmpty());
        if (!sites.isEmpty() && down.size() == sites.size()) {
            throw down.values().iterator().next();
        }
    }

    private void mark(Store store) throws IOException {
        store.createFolder(folder);
        store.write(pathOf(MARKER), new byte[0]);
    }

    /** The folder's path or URL on each backend that is up, by the backend's id. */
    public Map<Long, String> addresses() {
        return up().collect(Collectors.toMap(Site::id, site -> site.store().address(folder)));
    }

    /** A small file that the machines wrote to at least one backend. */
    public byte[] read(String name) {
        for (Site site : up().toList()) {
            try {
                Optional<byte[]> content = site.store().read(pathOf(name));
                if (content.isPresent()) {
                    return content.get();
                }
            } catch (IOException failure) {
                throw Disk.failure("read " + site.store().address(pathOf(name)), failure);
            }
        }
        throw unseen(name, addresses().values());
    }

    public static TarnException unseen(String name, Collection<String> folders) {
        return new TarnException(
                ErrorCode.STORAGE,
                "Spark has written " + name + " to " + String.join(" and ", folders)
                        + ", but Tarn does not see it there",
                "Nothing was written. That address must name the same storage for Tarn and for all of Spark's machines.");
    }

    /**
     * Ends the write: makes these files durable, and deletes all others.
     *
     * @param files as they would lie in the {@link WorkFolder}, each with its length and checksum under its name
     */
    public List<WorkFolder.Sealed> seal(Map<WorkFolder.Written, StoredFile> files) {
        Map<Site, Site.Operation> operations = new LinkedHashMap<>();
        for (Site site : sites) {
            Map<String, Long> own = Maps.filterKeys(files, file -> takes(site, file)).values().stream()
                    .collect(Collectors.toMap(file -> pathOf(file.path()), StoredFile::bytes));
            operations.put(site, store -> {
                if (down.containsKey(site)) {
                    throw down.get(site);
                }
                keepOnly(own, store);
            });
        }
        Set<Long> reached = work.reach(operations, files.keySet());
        List<WorkFolder.Sealed> sealed = new ArrayList<>();
        files.forEach((written, file) -> sealed.add(new WorkFolder.Sealed(
                new StoredFile(pathOf(file.path()), file.bytes(), file.checksum()),
                Set.copyOf(Sets.intersection(written.backends(), reached)))));
        return sealed;
    }

    private static boolean takes(Site site, WorkFolder.Written file) {
        return file.backends().contains(site.id());
    }

    private void keepOnly(Map<String, Long> lengths, Store store) throws IOException {
        store.delete(List.of(pathOf(MARKER)));
        Set<String> listed = Set.copyOf(store.list(folder));
        store.delete(Sets.difference(listed, lengths.keySet()));
        for (Map.Entry<String, Long> file : lengths.entrySet()) {
            Optional<Path> local = store.localPath(file.getKey());
            if (local.isPresent()
                    ? local.get().toFile().length() != file.getValue()
                    : !listed.contains(file.getKey())) {
                throw unseen(Keys.below(folder, file.getKey()), List.of(store.address(folder)));
            }
        }
        store.persist(List.copyOf(lengths.keySet()));
    }

    private Stream<Site> up() {
        return sites.stream().filter(site -> !down.containsKey(site));
    }

    private String pathOf(String name) {
        return folder + "/" + name;
    }
}
