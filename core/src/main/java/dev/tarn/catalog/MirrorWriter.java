package dev.tarn.catalog;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.tarn.storage.StorageFormat;
import dev.tarn.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes the catalog to one backend, on one thread at a time. Other processes do so too, without a word between them:
 * each file begins no later than where a whole one ends, and entries that come twice do no harm.
 */
final class MirrorWriter {
    private static final int ENTRIES_PER_FILE = 256;

    private final Store store;
    private final Metastore metastore;
    private final DataDirectory directory;
    private long held;
    private @Nullable MirrorFile newest;
    private volatile boolean ahead;

    private record State(long generation, long version) {
        static State read(Sql sql) {
            return sql.list(
                            "SELECT `GENERATION`, `VERSION` FROM `TARN_WAREHOUSE`",
                            row -> new State(row.getLong(1), row.getLong(2)))
                    .get(0);
        }
    }

    MirrorWriter(Store store, Metastore metastore, DataDirectory directory) {
        this.store = store;
        this.metastore = metastore;
        this.directory = directory;
    }

    /** The version that the backend could bring back. 0 if that is not known. */
    long held() {
        return held;
    }

    /** Whether the backend has seen more than the catalog, which is then an outdated one. */
    boolean isAhead() {
        return ahead;
    }

    /** @param oldestCopy if given, the backend's files are all checked, and a copy from before this is replaced */
    void catchUp(@Nullable Instant oldestCopy) throws IOException {
        long known = oldestCopy == null && hasNewest() ? held : 0;
        held = 0;
        State wanted = metastore.read(State::read);
        long reached = append(known, wanted);
        if (reached < wanted.version()) {
            reached = append(examine(oldestCopy), wanted);
        }
        held = reached < wanted.version() && !ahead ? copy() : reached;
    }

    /** If that file has gone, the folder was emptied, or has a new copy, which may be a recovered catalog's. */
    private boolean hasNewest() {
        return newest != null
                && store.localPath(newest.path()).map(Files::exists).orElse(true);
    }

    private long reach(MirrorFile file) {
        newest = file;
        return file.last();
    }

    /** Goes on from a version for as long as the catalog has the next entry, and gives the last. */
    private long append(long from, State wanted) throws IOException {
        long reached = from;
        while (reached > 0 && reached < wanted.version()) {
            List<List<?>> entries = entriesAfter(reached);
            if (entries.isEmpty()) {
                break;
            }
            MirrorFile file = MirrorFile.create(
                    wanted.generation(), reached + 1, reached + entries.size(), MirrorFile.Kind.JOURNAL);
            try (TemporaryFile content = TemporaryFile.in(directory)) {
                Files.write(content.path(), Records.encode(out -> entries.forEach(out::add)));
                store.put(Map.of(file.path(), content.path()));
            }
            reached = reach(file);
        }
        return reached;
    }

    /** Each is a version and its statements. */
    private List<List<?>> entriesAfter(long version) {
        List<List<?>> entries = metastore.read(sql -> sql.list(
                "SELECT `VERSION`, `STATEMENTS` FROM `TARN_JOURNAL` WHERE `VERSION` > ? ORDER BY 1 LIMIT ?",
                row -> List.of(row.getLong(1), row.getBytes(2)),
                version,
                ENTRIES_PER_FILE));
        int count = entries.size();
        return count > 0 && entries.get(count - 1).get(0).equals(version + count) ? entries : List.of();
    }

    /** How far the backend's files reach. A whole file vouches for those before it, unless all are to be checked. */
    private long examine(@Nullable Instant oldestCopy) throws IOException {
        List<MirrorFile> files = new ArrayList<>(MirrorFile.list(store));
        State now = metastore.read(State::read);
        files.removeIf(file -> file.generation() < now.generation() || file.kind() == MirrorFile.Kind.UNFINISHED);
        ahead = files.stream()
                .anyMatch(file -> file.generation() > now.generation()
                        || file.last() > now.version()
                        || file.format() > StorageFormat.CURRENT);
        Optional<MirrorFile> copy =
                Streams.findLast(files.stream().filter(file -> file.kind() == MirrorFile.Kind.COPY));
        if (ahead || copy.isEmpty()) {
            return 0;
        }
        if (oldestCopy != null && (!copy.get().written().isAfter(oldestCopy) || !isIntactOnDisk(copy.get()))) {
            return 0;
        }
        long reached = copy.get().last();
        List<MirrorFile> chain = new ArrayList<>();
        for (MirrorFile file : files) {
            if (file.follows(reached) && (oldestCopy == null || isIntactOnDisk(file))) {
                chain.add(file);
                reached = file.last();
            }
        }
        for (MirrorFile file : Lists.reverse(chain)) {
            if (file.entries(store).isPresent()) {
                // Its writer may not have synced its name yet.
                store.persist(List.of(file.path()));
                return reach(file);
            }
        }
        return reach(copy.get());
    }

    /** S3 keeps checksums of its own. */
    private boolean isIntactOnDisk(MirrorFile file) {
        return store.localPath(file.path()).map(Records::areIntact).orElse(true);
    }

    private long copy() throws IOException {
        try (TemporaryFile copy = TemporaryFile.in(directory)) {
            State state = metastore.read(sql -> {
                CatalogCopy.save(sql, copy.path());
                return State.read(sql);
            });
            MirrorFile file = MirrorFile.create(state.generation(), 1, state.version(), MirrorFile.Kind.COPY);
            store.put(Map.of(file.path(), copy.path()));
            List<String> replaced = new ArrayList<>();
            for (MirrorFile old : MirrorFile.list(store)) {
                // Another process may be at work on an unfinished one.
                boolean inUse = old.kind() == MirrorFile.Kind.UNFINISHED
                        && old.written().isAfter(file.written().minus(Duration.ofHours(1)));
                if (MirrorFile.BY_AGE.compare(old, file) < 0 && !inUse) {
                    replaced.add(old.path());
                }
            }
            store.delete(replaced);
            return reach(file);
        }
    }
}
