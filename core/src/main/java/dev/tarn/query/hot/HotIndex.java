package dev.tarn.query.hot;

import dev.tarn.catalog.Table;
import dev.tarn.schema.Column;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A table or rollup that queries read, with its copy if it has one. */
final class HotIndex {
    record Key(long tableId, long indexId) {
        static Key of(Table index) {
            return new Key(index.id(), index.indexId());
        }
    }

    private final Demand demand = new Demand();
    private volatile Table lastSeen;
    private volatile @Nullable HotCopy copy;
    private volatile long lastReadNanos = System.nanoTime();
    private volatile long restsUntilNanos = System.nanoTime();
    private final AtomicLong timesBehind = new AtomicLong();
    private volatile long timesCaughtUp;
    private volatile long underestimate;
    private volatile OptionalLong failedNanos = OptionalLong.empty();

    HotIndex(Table index) {
        this.lastSeen = index;
    }

    Demand demand() {
        return demand;
    }

    Table lastSeen() {
        return lastSeen;
    }

    Optional<HotCopy> copy() {
        return Optional.ofNullable(copy).filter(held -> !held.isRetired());
    }

    /** Retires the copy before. */
    void replaceCopy(@Nullable HotCopy next) {
        HotCopy before = copy;
        copy = next;
        if (before != null) {
            before.retire();
        }
    }

    /** How many bytes larger than foreseen its last copy came out. */
    long underestimate() {
        return underestimate;
    }

    void underestimatedBy(long bytes) {
        underestimate = Math.max(0, bytes);
    }

    void noteRead() {
        lastReadNanos = System.nanoTime();
    }

    Duration idleTime() {
        return Duration.ofNanos(System.nanoTime() - lastReadNanos);
    }

    void see(Table index) {
        lastSeen = index;
    }

    void fallBehind() {
        timesBehind.incrementAndGet();
    }

    long timesBehind() {
        return timesBehind.get();
    }

    /** With all that was asked for when {@link #timesBehind} was this. */
    void caughtUp(long times) {
        timesCaughtUp = times;
    }

    boolean isBehind() {
        return timesCaughtUp < timesBehind.get();
    }

    boolean isDue() {
        return isBehind() && System.nanoTime() - restsUntilNanos >= 0;
    }

    CopySummary summary() {
        Optional<HotCopy> held = copy();
        List<String> columns = lastSeen.definition().columns().stream()
                .filter(column -> held.filter(found -> found.has(lastSeen, List.of(column)))
                        .isPresent())
                .map(Column::name)
                .toList();
        return new CopySummary(
                lastSeen,
                "columns",
                columns,
                held.map(found -> found.holdings().rows()).orElse(0L),
                held.map(HotCopy::bytes).orElse(0L),
                Demand.isPinned(lastSeen),
                isBehind());
    }

    void noteFailure() {
        failedNanos = OptionalLong.of(System.nanoTime());
    }

    boolean hasFailedWithin(Duration time) {
        return failedNanos.stream().anyMatch(failed -> System.nanoTime() - failed < time.toNanos());
    }

    void rest(Duration time) {
        restsUntilNanos = System.nanoTime() + time.toNanos();
    }
}
