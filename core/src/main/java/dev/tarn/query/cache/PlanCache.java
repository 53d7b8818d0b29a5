package dev.tarn.query.cache;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tarn.catalog.Snapshot;
import dev.tarn.query.bind.Environment;
import dev.tarn.query.lookup.KeyLookup;
import dev.tarn.query.prune.PrunedQuery;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.query.usage.ShortcutUse;
import dev.tarn.syntax.tree.Query;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * The bound and pruned plans of recent queries. One serves the same user in the same surroundings, until the catalog
 * changes in any way, so its checks of privileges still hold.
 */
public final class PlanCache {
    private static final int MOST_PLANS = 500;

    private record Key(Query query, List<Object> surroundings) {}

    private record Entry(long version, PrunedQuery plan) {}

    // A plan holds its tables' lists of files, whose size has no bound.
    private final Cache<Key, Entry> plans = CacheBuilder.newBuilder()
            .maximumSize(MOST_PLANS)
            .expireAfterAccess(Duration.ofMinutes(10))
            .softValues()
            .build();

    public PrunedQuery get(Query query, Environment environment, Supplier<PrunedQuery> planner, ShortcutUse use) {
        Snapshot snapshot = environment.snapshot();
        if (snapshot.showsUncommitted()) {
            return planner.get();
        }
        Key key = new Key(query, environment.surroundings());
        Entry known = plans.getIfPresent(key);
        if (known != null && known.version() == snapshot.version()) {
            use.note(Shortcut.PLAN_CACHE);
            return known.plan();
        }
        PrunedQuery plan = planner.get();
        if (!environment.call().occasion().isUsed() && !snapshot.readsHistory() && !isOneOfMany(plan)) {
            plans.put(key, new Entry(snapshot.version(), plan));
        }
        return plan;
    }

    /** Look-ups of ever new keys would push all other plans out. */
    private static boolean isOneOfMany(PrunedQuery query) {
        return KeyLookup.of(query.plan()).isPresent();
    }
}
