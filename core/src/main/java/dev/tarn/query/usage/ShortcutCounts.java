package dev.tarn.query.usage;

import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLongArray;

/** How many of a process's statements have taken each shortcut. */
public final class ShortcutCounts {
    private final AtomicLongArray counts = new AtomicLongArray(Shortcut.values().length);

    @SuppressWarnings("EnumOrdinal")
    public long of(Shortcut shortcut) {
        return counts.get(shortcut.ordinal());
    }

    /** It counts once for a shortcut, however often it takes it. */
    @SuppressWarnings("EnumOrdinal")
    public ShortcutUse forStatement(boolean forced) {
        Set<Shortcut> taken = EnumSet.noneOf(Shortcut.class);
        return new ShortcutUse(forced, shortcut -> {
            if (taken.add(shortcut)) {
                counts.incrementAndGet(shortcut.ordinal());
            }
        });
    }
}
