package dev.tarn.query.hot;

import com.google.common.collect.TreeMultiset;
import dev.tarn.catalog.Table;
import dev.tarn.schema.Column;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Some columns of some files of one index, in a database file of the engine's. Readers never wait for it. Each goes by
 * the {@link Holdings} that it was given, and rows are removed only once every reader has been warned of it.
 */
final class HotCopy {
    /** A statement's hold on the copy. */
    record Lease(HotCopy copy, Holdings holdings, long edition) {}

    private final String database;
    private final Path file;
    private final int schemaVersion;
    private final List<Column> columns;
    private final TreeMultiset<Long> readEditions = TreeMultiset.create();
    private Holdings holdings = Holdings.NONE;
    private long edition;
    private long lastWarning;
    private boolean retired;

    HotCopy(Path folder, long number, Table index, List<Column> columns) {
        this.database = "tarn_hot_" + number;
        this.file = folder.resolve(database + ".duckdb");
        this.schemaVersion = index.schemaVersion();
        this.columns = columns;
    }

    /** Its name in the engine. */
    String database() {
        return database;
    }

    String table() {
        return database + ".copied";
    }

    Path file() {
        return file;
    }

    List<Column> columns() {
        return columns;
    }

    long bytes() {
        return file.toFile().length();
    }

    boolean has(Table index, Collection<Column> wanted) {
        return index.schemaVersion() == schemaVersion && wanted.stream().allMatch(this::has);
    }

    private boolean has(Column wanted) {
        return columns.stream()
                .anyMatch(held -> held.id() == wanted.id() && held.type().equals(wanted.type()));
    }

    synchronized Holdings holdings() {
        return holdings;
    }

    /** For a change that older readers need not know of. */
    synchronized void publish(Holdings changed) {
        holdings = changed;
        edition++;
    }

    /** Announces rows that are to be removed. */
    synchronized void warn(Holdings changed) {
        publish(changed);
        lastWarning = edition;
    }

    /** Whether every reader knows of the last warning, after waiting this long at most. */
    synchronized boolean awaitWarnedReaders(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!readEditions.isEmpty() && readEditions.elementSet().first() < lastWarning) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException stop) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
        return true;
    }

    synchronized Optional<Lease> lease() {
        if (retired) {
            return Optional.empty();
        }
        readEditions.add(edition);
        return Optional.of(new Lease(this, holdings, edition));
    }

    synchronized void release(Lease lease) {
        readEditions.remove(lease.edition());
        notifyAll();
    }

    /** It takes no new readers. */
    synchronized void retire() {
        retired = true;
    }

    synchronized boolean isRetired() {
        return retired;
    }

    synchronized boolean canBeDeleted() {
        return retired && readEditions.isEmpty();
    }
}
