package dev.tarn.catalog;

import java.util.function.LongFunction;

/** Numbers that stand for work under way in some process. Each is free again once that work, or its process, has ended. */
public final class Claims {
    private final Locks locks;

    Claims(Locks locks) {
        this.locks = locks;
    }

    /** The work is given its number. */
    public <T> T during(LongFunction<T> work) {
        try (Locks.Held claim = locks.claimNew()) {
            return work.apply(claim.claimedId());
        }
    }

    public boolean hasEnded(long id) {
        try (Locks.Held probe = locks.tryClaim(id).orElse(null)) {
            return probe != null;
        }
    }
}
