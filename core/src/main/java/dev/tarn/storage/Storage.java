package dev.tarn.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The files of one warehouse, on all its backends and resources. A file has the same path on each that holds it. */
public final class Storage implements AutoCloseable {
    /** A listed copy that a read could not use. */
    public record Suspect(String path, long siteId) {}

    private final String warehouseId;
    private final Path scratch;
    private final Function<Path, Store> localStores;
    private final Function<String, List<Long>> listedCopies;
    private final FileCache cache;
    private final Checksums checksums = new Checksums();
    private final FileNotes<String, Site> lastRead = new FileNotes<>((path, site) ->
            site.store().localPath(path).filter(Files::notExists).isPresent());
    private final Set<Suspect> suspects = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool(Storage::daemon);
    private volatile List<Site> sites = List.of();
    private volatile LongSupplier cacheBytes = () -> Long.MAX_VALUE;
    private long sitesVersion = -1;

    /**
     * @param scratch a folder that no other process uses. It is made when needed, and deleted by {@link #close}.
     * @param listedCopies the sites that hold a path, by the catalog
     */
    public Storage(
            String warehouseId,
            Path scratch,
            Function<Path, Store> localStores,
            Function<String, List<Long>> listedCopies) {
        this.warehouseId = warehouseId;
        this.scratch = scratch;
        this.localStores = localStores;
        this.listedCopies = listedCopies;
        this.cache = new FileCache(scratch.resolve("cache"));
    }

    public String warehouseId() {
        return warehouseId;
    }

    /** Takes the catalog's list of sites, unless it knows a newer one. */
    public synchronized void know(long version, List<Site.Spec> specs) {
        if (version > sitesVersion) {
            sitesVersion = version;
            sites = specs.stream().map(this::site).toList();
            lastRead.retainOnly(sites);
        }
    }

    public synchronized boolean knows(long version) {
        return version <= sitesVersion;
    }

    /** Backends and resources, by id. */
    public List<Site> sites() {
        return sites;
    }

    /** By id. */
    public List<Site> backends() {
        return sites.stream().filter(site -> !site.spec().cold()).toList();
    }

    public Optional<Site> site(long id) {
        return sites.stream().filter(site -> site.id() == id).findAny();
    }

    /** The known site, or else a new one, which is not remembered. */
    public Site site(Site.Spec spec) {
        return site(spec.id()).filter(known -> known.spec().equals(spec)).orElseGet(() -> {
            Store store = S3Place.isUrl(spec.location())
                    ? Store.inS3(spec.location(), spec.connection())
                    : localStores.apply(Path.of(spec.location()));
            return new Site(spec, store, warehouseId, threads);
        });
    }

    /** The local copies of remote files, the lake's too. */
    public FileCache cache() {
        return cache;
    }

    public void limitCache(LongSupplier bytes) {
        cacheBytes = bytes;
    }

    /** @param checkNotCancelled throws once the reader should stop */
    public Reads reads(Runnable checkNotCancelled) {
        return new Reads(this, checksums, () -> cache.lease(cacheBytes.getAsLong(), checkNotCancelled));
    }

    public Reads reads() {
        return reads(() -> {});
    }

    /** A checked local copy, for a moment's use. Whoever reads remote files, or for long, needs {@link #reads}. */
    public Path readable(StoredFile file) {
        try (Reads reads = reads()) {
            return reads.path(file);
        }
    }

    /** The path or URL of a good copy, for other programs. A remote one is not fetched to check it. */
    public String address(StoredFile file) {
        for (Site site : soleSite().map(List::of).orElseGet(() -> holders(file))) {
            if (site.isRemote() || inspect(site, file, false).isEmpty()) {
                return site.store().address(file.path());
            }
        }
        readable(file);
        return lastRead(file).orElseThrow().store().address(file.path());
    }

    /**
     * What is wrong with a copy, if anything. It fails if a remote site does not answer.
     *
     * @param afresh whether to read a local file even if it has passed before, and has not been written since
     */
    public Optional<String> inspect(Site site, StoredFile file, boolean afresh) {
        Optional<Path> inPlace = site.store().localPath(file.path());
        Path local = inPlace.orElseGet(() -> scratch.resolve("inspected-" + UUID.randomUUID()));
        try {
            if (inPlace.isEmpty()) {
                Files.createDirectories(scratch);
                site.store().get(file.path(), local);
            }
            if (afresh) {
                checksums.forget(local);
            }
            checksums.check(local, file);
            return Optional.empty();
        } catch (IOException failure) {
            return Optional.of(site.store().address(file.path()) + " " + Checksums.describe(failure));
        } finally {
            if (inPlace.isEmpty()) {
                checksums.forget(local);
                local.toFile().delete();
            }
        }
    }

    /** Frees what this process remembers of a file's copies, which the next read then checks again. */
    public void forget(StoredFile file) {
        lastRead.remove(file.path());
        sites.forEach(site -> site.store().localPath(file.path()).ifPresent(checksums::forget));
    }

    /** When the file system says that a copy on a disk was last changed. Empty if it is not there. */
    public Optional<Instant> lastChange(Site disk, StoredFile file) {
        try {
            return Optional.of(
                    Checksums.Stamp.of(disk.store().localPath(file.path()).orElseThrow())
                            .changed());
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    /** The copies that reads have had to pass over since the last call. */
    public Set<Suspect> takeSuspects() {
        Set<Suspect> taken = Set.copyOf(suspects);
        suspects.removeAll(taken);
        return taken;
    }

    public boolean hasSuspects() {
        return !suspects.isEmpty();
    }

    /** For each backend. One in S3 counts as a disk of this size. */
    public List<Long> freeBytes() {
        return backends().stream()
                .map(site -> site.store().space().map(Store.Space::free).orElse(1L << 40))
                .toList();
    }

    /** Makes the place in which the engine writes the files of this folder. */
    public WorkFolder createFolder(String folder) {
        List<Site> backends = backends();
        return backends.size() == 1 ? createFolder(folder, backends.get(0)) : createScratchFolder(folder);
    }

    /** The same for files that go to this backend alone. */
    public WorkFolder createFolder(String folder, Site home) {
        if (home.isRemote()) {
            return createScratchFolder(folder);
        }
        home.change("create the folder " + folder, store -> store.createFolder(folder));
        return new WorkFolder(this, folder, home.store().localPath(folder).orElseThrow(), home);
    }

    /** Has each backend write its text to this path. A warehouse on one disk spends no thread on that. */
    public Manifests writeManifests(String path, Map<Site, String> texts) {
        boolean alone = soleSite().filter(site -> !site.isRemote()).isPresent();
        return new Manifests(path, texts, alone ? Runnable::run : threads);
    }

    /** Deletes files, and folders that are empty. */
    public void delete(Site site, Collection<String> paths) {
        site.change("delete files", store -> {
            store.delete(paths);
            for (String path : paths) {
                store.localPath(path).ifPresent(checksums::forget);
                lastRead.remove(path, site);
            }
        });
    }

    @Override
    public void close() {
        threads.shutdown();
        try {
            Disk.deleteTree(scratch);
        } catch (IOException stays) {
            // The next process deletes the scratch files of those that have ended.
        }
    }

    SiteTasks start(String action, Map<Site, Site.Operation> operations) {
        return new SiteTasks(action, operations, threads);
    }

    Optional<Site> soleSite() {
        List<Site> all = sites;
        return all.size() == 1 ? Optional.of(all.get(0)) : Optional.empty();
    }

    /** The best to read from first. Equal disks take turns by path, so that a scan uses them all. */
    List<Site> holders(StoredFile file) {
        List<Site> holders = new ArrayList<>();
        listedCopies.apply(file.path()).forEach(id -> site(id).ifPresent(holders::add));
        Collections.rotate(holders, file.path().hashCode());
        return byHealth(holders);
    }

    Stream<Site> backendsByHealth() {
        return byHealth(backends()).stream();
    }

    Optional<Site> lastRead(StoredFile file) {
        return Optional.ofNullable(lastRead.get(file.path()));
    }

    void noteRead(StoredFile file, Site site) {
        lastRead.put(file.path(), site);
    }

    void suspect(StoredFile file, Site site) {
        suspects.add(new Suspect(file.path(), site.id()));
    }

    private static List<Site> byHealth(List<Site> sites) {
        return sites.stream()
                .sorted(Comparator.comparing(Site::isSlowToFail)
                        .thenComparing(Site::isRemote)
                        .thenComparing(site -> site.fault().isPresent()))
                .toList();
    }

    private WorkFolder createScratchFolder(String folder) {
        Path path = scratch.resolve(folder.replace('/', '-'));
        try {
            return new WorkFolder(this, folder, Files.createDirectories(path), null);
        } catch (IOException failure) {
            throw Disk.failure("create the folder " + path, failure);
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "tarn-backend");
        thread.setDaemon(true);
        return thread;
    }
}
