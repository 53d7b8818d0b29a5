package dev.tarn.catalog;

import dev.tarn.storage.FileCache;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.S3Place;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * A statement's hold on a place in a lake. Write under {@link #path}, publish, then close this. Readers see the files of
 * before or of after one catalog transaction, never a mixture.
 */
public final class Reservation implements AutoCloseable {
    public enum Kind {
        /** Makes a folder that does not exist. */
        NEW,
        /** Replaces or drops a folder's files. */
        CHANGE,
        /** Adds files with names of its own, beside any other statement. */
        ADD
    }

    private final Pending pending;
    private final LakePlace target;
    private final Locks.Held claim;
    private final Metastore metastore;
    private final Locks locks;
    private final String recordedAs;
    private final Map<String, String> taken = new HashMap<>();
    private List<String> stored = List.of();
    private boolean mayHaveCommitted;
    private boolean committed;

    Reservation(
            Pending pending, LakePlace target, Locks.Held claim, Metastore metastore, Locks locks, String recordedAs) {
        this.recordedAs = recordedAs;
        this.pending = pending;
        this.target = target;
        this.claim = claim;
        this.metastore = metastore;
        this.locks = locks;
    }

    /** An empty hidden directory, on the target's disk if it has one. Files lie in it as they will in the target. */
    public Path path() {
        return pending.folder().workFolder();
    }

    /** For a target in S3: a hidden place in it, where other machines can write. It goes when this ends. */
    public LakePlace share() {
        unlist(List.of(pending.sharedKey()));
        return target.resolve(pending.sharedKey());
    }

    /** Has the server copy a file of the {@link #share shared} place to this key, in place of one below {@link #path}. */
    public void take(String name, String key) {
        taken.put(key, Keys.join(pending.sharedKey(), name));
    }

    /** Puts a folder's files in place, and commits their list instead of the retired ones, which must differ in name. */
    public void publish(WrittenFolder written, List<String> retired, FileCache.Lease lease) {
        if (pending.renames()) {
            pending.folder().publish();
            commit(sql -> {
                pending.keepFolder(sql);
                LakeFolders.record(sql, recordedAs, pending.id(), written);
            });
            return;
        }
        store(written.files().stream().map(WrittenFolder.Entry::path).toList(), lease);
        commit(retired, sql -> LakeFolders.record(sql, recordedAs, pending.id(), written));
    }

    /** The same for files that make no table. */
    public void publish(List<String> keys, List<String> retired, FileCache.Lease lease) {
        store(keys, lease);
        commit(retired, sql -> {});
    }

    /**
     * Shows what these reservations have stored, and retires these files of each, all at once.
     *
     * @param transaction runs the work that it is given in one that does more
     */
    public static void commitAll(Map<Reservation, List<String>> retired, Consumer<Consumer<Sql>> transaction) {
        transaction.accept(sql ->
                retired.forEach((one, keys) -> one.commitIn(sql, same -> one.pending.unlist(sql, keys))));
        retired.keySet().forEach(one -> one.committed = true);
    }

    /** Forgets the folder, and retires these files of it. */
    public void drop(List<String> retired) {
        commit(retired, sql -> LakeFolders.forget(sql, recordedAs));
    }

    /** Puts files in place, where they stay hidden until a commit. */
    public void store(List<String> keys, FileCache.Lease lease) {
        Map<String, Path> sources = new LinkedHashMap<>();
        for (String key : keys) {
            // A key that the target refuses must not be listed, or it could never be cleared.
            target.resolve(key);
            sources.put(key, path().resolve(key));
        }
        unlist(
                taken.isEmpty()
                        ? keys
                        : Stream.concat(keys.stream(), Stream.of(pending.sharedKey()))
                                .toList());
        stored = keys;
        if (taken.isEmpty()) {
            target.open(lease).write(sources);
        } else {
            ((S3Place) target).copy(taken, lease);
            ((S3Place) target).resolve(pending.sharedKey()).deleteAll();
        }
    }

    private void unlist(List<String> keys) {
        metastore.update(sql -> {
            locks.requireClaim(pending.id());
            pending.unlist(sql, keys);
        });
    }

    private void commit(List<String> retired, Consumer<Sql> change) {
        commit(change.andThen(sql -> pending.unlist(sql, retired)));
    }

    private void commit(Consumer<Sql> change) {
        metastore.update(sql -> commitIn(sql, change));
        committed = true;
    }

    private void commitIn(Sql sql, Consumer<Sql> change) {
        locks.requireClaim(pending.id());
        change.accept(sql);
        mayHaveCommitted = true;
    }

    /** Once the claim is lost, another process may end the reservation while this one is still adding files. */
    private void discardIfLost() {
        if (mayHaveCommitted || !locks.isClaimLost(pending.id())) {
            return;
        }
        if (pending.renames()) {
            pending.folder().discard();
        } else if (!stored.isEmpty()) {
            target.delete(stored);
        }
    }

    /** Deletes the retired files now, for a statement that must not go on unless they are gone. */
    public void deleteRetired() {
        pending.end(metastore, () -> target);
    }

    /** Deletes the new files unless they were committed, or may have been; else the retired ones. */
    @Override
    public void close() {
        if (metastore.settle()) {
            try (claim) {
                discardIfLost();
                pending.end(metastore, () -> target);
            } catch (TarnException failure) {
                if (!committed) {
                    throw failure;
                }
                LoggerFactory.getLogger(Reservation.class).warn("Clean-up will try again. {}", failure.getMessage());
            }
        } else {
            metastore.onceSettled(claim::close);
        }
    }
}
