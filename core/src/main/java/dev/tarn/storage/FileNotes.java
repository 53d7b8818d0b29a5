package dev.tarn.storage;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What this process has learnt of each file. Other processes delete files without a word, so whenever the notes have
 * doubled, those of files that are gone are dropped.
 */
final class FileNotes<K, V> {
    private static final int LEAST_SWEPT = 1_000;

    private final Map<K, V> notes = new ConcurrentHashMap<>();
    private final BiPredicate<K, V> isGone;
    private volatile long sweepAt = LEAST_SWEPT;

    FileNotes(BiPredicate<K, V> isGone) {
        this.isGone = isGone;
    }

    @Nullable
    V get(K file) {
        return notes.get(file);
    }

    void put(K file, V note) {
        if (notes.put(file, note) == null && notes.size() >= sweepAt) {
            sweepAt = Long.MAX_VALUE;
            notes.entrySet().removeIf(entry -> isGone.test(entry.getKey(), entry.getValue()));
            sweepAt = Math.max(LEAST_SWEPT, 2L * notes.size());
        }
    }

    void remove(K file) {
        notes.remove(file);
    }

    void remove(K file, V note) {
        notes.remove(file, note);
    }

    void retainOnly(Collection<V> kept) {
        notes.values().retainAll(kept);
    }
}
