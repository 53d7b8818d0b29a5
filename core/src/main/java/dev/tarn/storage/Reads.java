package dev.tarn.storage;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Data files that are read together. Each is a copy that matched its checksum when it was handed out, and
 * {@link #findChanged} tells whether that still holds. Remote files stay in the cache until this is closed.
 */
public final class Reads implements AutoCloseable {
    private static final long PARALLEL_BYTES = 32L * 1024 * 1024;

    private static final String UNFETCHED = " cannot be fetched: ";

    private record Copy(StoredFile file, Site site, Path local, Checksums.Stamp stamp) {}

    private final Storage storage;
    private final Checksums checksums;
    private final Supplier<FileCache.Lease> leases;
    private final Map<String, Copy> handedOut = new ConcurrentHashMap<>();
    private FileCache.@Nullable Lease lease;

    Reads(Storage storage, Checksums checksums, Supplier<FileCache.Lease> leases) {
        this.storage = storage;
        this.checksums = checksums;
        this.leases = leases;
    }

    /** A local path with the file's bytes. It fails with DAMAGED if no copy is as it was written. */
    public Path path(StoredFile file) {
        return copy(file).local();
    }

    /** The same for many files, in their order, side by side when there is much to check or to fetch. */
    public List<Path> paths(List<StoredFile> files) {
        List<StoredFile> unread = files.stream()
                .filter(file ->
                        storage.lastRead(file).filter(site -> !site.isRemote()).isEmpty())
                .toList();
        if (unread.size() > 1 && storage.sites().stream().anyMatch(Site::isRemote)) {
            return Transfers.map(files, this::path);
        }
        long bytes = unread.stream().mapToLong(StoredFile::bytes).sum();
        return (bytes < PARALLEL_BYTES ? files.stream() : files.parallelStream())
                .map(this::path)
                .toList();
    }

    /**
     * A path that may not have held the right bytes ever since it was handed out. If there is one, whatever was computed
     * from it is void. New reads get another copy.
     */
    public Optional<Path> findChanged() {
        return handedOut.values().stream()
                .filter(copy -> !isIntact(copy))
                .map(Copy::local)
                .findAny();
    }

    /** Whether the catalog lists any of the files at another site than the one that it is read from. */
    public boolean haveOtherCopies() {
        return handedOut.values().stream()
                .anyMatch(copy -> storage.holders(copy.file()).stream()
                        .anyMatch(site -> site.id() != copy.site().id()));
    }

    @Override
    public synchronized void close() {
        if (lease != null) {
            lease.close();
        }
    }

    private boolean isIntact(Copy copy) {
        try {
            return checksums.check(copy.local(), copy.file()).hasContentOf(copy.stamp());
        } catch (IOException failed) {
            return false;
        }
    }

    /** It keeps to its first choice, so that no path that was handed out goes unwatched. */
    private Copy copy(StoredFile file) {
        Copy known = handedOut.get(file.path());
        if (known != null) {
            return known;
        }
        Map<Site, String> faults = new LinkedHashMap<>();
        Copy found = storage.lastRead(file)
                .filter(site -> !site.isSlowToFail())
                .or(storage::soleSite)
                .flatMap(site -> attempt(file, site, faults))
                .orElseGet(() -> search(file, faults));
        storage.noteRead(file, found.site());
        return Objects.requireNonNullElse(handedOut.putIfAbsent(file.path(), found), found);
    }

    /** The listed copies come first. A file that is not committed yet has none, and may be on any backend. */
    private Copy search(StoredFile file, Map<Site, String> faults) {
        List<Site> listed = storage.holders(file);
        Optional<Copy> found = Stream.concat(listed.stream(), storage.backendsByHealth())
                .distinct()
                .filter(site -> !faults.containsKey(site))
                .flatMap(site -> attempt(file, site, faults).stream())
                .findFirst();
        if (!listed.isEmpty()) {
            faults.keySet().retainAll(listed);
            faults.keySet().forEach(site -> storage.suspect(file, site));
        }
        return found.orElseThrow(() -> unreadable(faults.values(), !listed.isEmpty()));
    }

    private static TarnException unreadable(Collection<String> faults, boolean isListed) {
        String reason = "The data file " + String.join(", and its copy ", faults);
        if (faults.stream().anyMatch(fault -> fault.contains(UNFETCHED))) {
            return new TarnException(ErrorCode.STORAGE, reason, "Run the statement again when its server answers.");
        }
        String start = isListed
                ? "Bring back"
                : "If the connection to the catalog was lost meanwhile, start again. Otherwise bring back";
        return new TarnException(
                ErrorCode.DAMAGED,
                reason,
                start
                        + " a backend that holds it, restore it from a backup, or truncate its partition and load that again.");
    }

    private Optional<Copy> attempt(StoredFile file, Site site, Map<Site, String> faults) {
        try {
            Optional<Path> inPlace = site.store().localPath(file.path());
            return Optional.of(
                    inPlace.isPresent()
                            ? new Copy(file, site, inPlace.get(), checksums.check(inPlace.get(), file))
                            : cached(file, site));
        } catch (ClosedByInterruptException interrupted) {
            throw Disk.failure("read " + file.path(), interrupted);
        } catch (IOException failure) {
            faults.put(site, site.store().address(file.path()) + " " + Checksums.describe(failure));
        } catch (TarnException failure) {
            if (failure.code() == ErrorCode.CANCELLED || failure.code() == ErrorCode.TIMED_OUT) {
                throw failure;
            }
            faults.put(site, site.store().address(file.path()) + UNFETCHED + failure.reason());
        }
        return Optional.empty();
    }

    private Copy cached(StoredFile file, Site site) throws IOException {
        Path local = lease().fetchChecked(
                        file, copy -> site.store().get(file.path(), copy), copy -> checksums.check(copy, file));
        return new Copy(file, site, local, checksums.check(local, file));
    }

    private synchronized FileCache.Lease lease() {
        if (lease == null) {
            lease = leases.get();
        }
        return lease;
    }
}
