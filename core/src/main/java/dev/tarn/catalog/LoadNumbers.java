package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Numbers loads without a write. A number is about the time in microseconds, so it is new after a restart and fits a JSON
 * number. Its last bits are a slot that this process holds, so two servers never give the same.
 */
final class LoadNumbers implements AutoCloseable {
    private static final int SLOTS = 256;
    private static final long FIRST_SLOT_CLAIM = 1 << 10;

    private final Locks locks;
    private final Clock clock;
    private Locks.@Nullable Held slot;
    private long lastTick;

    LoadNumbers(Locks locks, Clock clock) {
        this.locks = locks;
        this.clock = clock;
    }

    synchronized long next() {
        if (slot == null || locks.isClaimLost(slot.claimedId())) {
            close();
            slot = freeSlot();
        }
        long offset = slot.claimedId() - FIRST_SLOT_CLAIM;
        lastTick = Math.max(lastTick + 1, ChronoUnit.MICROS.between(Instant.EPOCH, clock.instant()) / SLOTS);
        return lastTick * SLOTS + offset;
    }

    @Override
    public synchronized void close() {
        if (slot != null) {
            slot.close();
            slot = null;
        }
    }

    private Locks.Held freeSlot() {
        for (int offset = 0; offset < SLOTS; offset++) {
            Optional<Locks.Held> held = locks.tryClaim(FIRST_SLOT_CLAIM + offset);
            if (held.isPresent()) {
                return held.get();
            }
        }
        throw new TarnException(
                ErrorCode.LIMIT_EXCEEDED,
                SLOTS + " other processes load into this warehouse with labels, which is the limit",
                "Load through one of those.");
    }
}
