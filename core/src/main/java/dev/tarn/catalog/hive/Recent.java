package dev.tarn.catalog.hive;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tarn.catalog.Sql;
import java.util.Optional;
import java.util.function.Function;

/** Answers that hold until any process next writes to the catalog. Engines ask for one object many times a statement. */
final class Recent<K, V> {
    private static final int MOST_KEPT = 2_000;

    private final HiveStore store;
    private final Cache<K, Answer<V>> answers =
            CacheBuilder.newBuilder().maximumSize(MOST_KEPT).build();

    private record Answer<V>(long version, Optional<V> value) {}

    Recent(HiveStore store) {
        this.store = store;
    }

    Optional<V> find(K key, Function<Sql, Optional<V>> reader) {
        // The version comes first, so an answer is never older than the one it is kept under.
        long version = store.version();
        Answer<V> answer = answers.getIfPresent(key);
        if (answer == null || answer.version() != version) {
            answer = new Answer<>(version, store.read(reader));
            answers.put(key, answer);
        }
        return answer.value();
    }
}
