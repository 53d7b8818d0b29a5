package dev.tarn.catalog;

import com.google.common.util.concurrent.Striped;
import dev.tarn.storage.StoredFile;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;

/**
 * The files that were written for the Iceberg views of tables: metadata, and copies of rows. Each is found again by a
 * digest of what it was made from. Nobody tells Tarn when an outside reader has finished, so a file stays for a set time
 * after it was last asked for, and until then no data file of its table's version is deleted either.
 */
public final class ViewFiles {
    public static final String RETENTION_VARIABLE = "iceberg_view_retention_seconds";
    public static final long DEFAULT_RETENTION_SECONDS = 3600;

    /** The condition that no view needs the retired data file {@code f}. */
    static final String UNPINNED = """
            NOT EXISTS (SELECT 1 FROM `TARN_VIEW_FILES` v WHERE v.`TBL_ID` = f.`TBL_ID` AND v.`VERSION` < f.`TO_VERSION`)
            """;

    /** A use is written down only once in this share of the retention, so that most requests write nothing. */
    private static final int RENEWALS_PER_RETENTION = 10;

    private static final int LOCK_STRIPES = 64;

    /** @param statistics of a copy's rows */
    public record Entry(String digest, Content.Stored content, FileStatistics statistics) {}

    private record Found(Entry entry, long usedMillis) {}

    private final Metastore metastore;
    private final Locks locks;
    private final Clock clock;
    private final Striped<Lock> makers = Striped.lock(LOCK_STRIPES);

    ViewFiles(Metastore metastore, Locks locks, Clock clock) {
        this.locks = locks;
        this.metastore = metastore;
        this.clock = clock;
    }

    /** Held while a view of the table is made, so that requests which come together make it once. */
    public Lock makerOf(Table table) {
        return makers.get(table.id());
    }

    /** The file with this digest. It and the copies that it names then stay for the whole retention. */
    public Optional<Entry> use(Table table, String digest, Collection<String> copies, Snapshot snapshot) {
        Optional<Found> found = metastore.read(sql -> find(sql, table, digest));
        if (found.isEmpty()
                || clock.millis() - found.get().usedMillis() < slack(snapshot).toMillis()) {
            return found.map(Found::entry);
        }
        return metastore.write((sql, version) -> {
            boolean whole = renew(sql, table, List.of(digest), snapshot) && renew(sql, table, copies, snapshot);
            return whole ? find(sql, table, digest).map(Found::entry) : Optional.empty();
        });
    }

    /** Those of these copies that exist, by digest. They do not stay unless {@link #add} names them. */
    public Map<String, Entry> existing(Table table, Collection<String> digests) {
        Map<String, Entry> entries = new HashMap<>();
        return metastore.read(sql -> {
            digests.forEach(digest -> find(sql, table, digest).ifPresent(found -> entries.put(digest, found.entry())));
            return entries;
        });
    }

    /** Lists the new files of a view, and renews the older ones that it names. The snapshot must still be open. */
    public void add(Table table, List<Entry> written, Collection<Entry> reused, Snapshot snapshot) {
        metastore.update(sql -> {
            for (Entry entry : reused) {
                if (!sql.exists(
                        "SELECT 1 FROM `TARN_VIEW_FILES` WHERE `TBL_ID` = ? AND `DIGEST` = ? AND `FOLDER_ID` = ?",
                        table.id(),
                        entry.digest(),
                        entry.content().folderId())) {
                    throw new StaleSnapshotException(table.qualifiedName());
                }
            }
            renew(sql, table, reused.stream().map(Entry::digest).toList(), snapshot);
            written.forEach(entry -> insert(sql, table, entry, snapshot));
        });
    }

    /**
     * Forgets the files whose time is up, and then hands their paths to the deleter: a request that comes between must
     * not find them. What a crash leaves behind goes with its folder.
     */
    public void expire(Snapshot snapshot, Consumer<List<String>> deleter) {
        long horizon =
                clock.millis() - retention(snapshot).plus(slack(snapshot)).toMillis();
        if (metastore.read(
                sql -> sql.exists("SELECT 1 FROM `TARN_VIEW_FILES` WHERE `USED_MILLIS` <= ? LIMIT 1", horizon))) {
            deleter.accept(metastore.write((sql, version) -> sql.list(
                    "DELETE FROM `TARN_VIEW_FILES` WHERE `USED_MILLIS` <= ? RETURNING `PATH`",
                    row -> row.getString(1),
                    horizon)));
        }
    }

    private static Duration retention(Snapshot snapshot) {
        String set = snapshot.variables().get(RETENTION_VARIABLE);
        return Duration.ofSeconds(set == null ? DEFAULT_RETENTION_SECONDS : Long.parseLong(set.strip()));
    }

    private static Duration slack(Snapshot snapshot) {
        return retention(snapshot).dividedBy(RENEWALS_PER_RETENTION);
    }

    /** False if one of them has expired. */
    private boolean renew(Sql sql, Table table, Collection<String> digests, Snapshot snapshot) {
        return digests.stream()
                .allMatch(digest -> sql.update(
                                "UPDATE `TARN_VIEW_FILES` SET `USED_MILLIS` = ?, `VERSION` = ? WHERE `TBL_ID` = ? AND `DIGEST` = ?",
                                clock.millis(),
                                snapshot.version(),
                                table.id(),
                                digest)
                        > 0);
    }

    private void insert(Sql sql, Table table, Entry entry, Snapshot snapshot) {
        locks.requireClaim(entry.content().folderId());
        // Any other is damaged, or was written by another process just now. It stays for its readers, but is not
        // renewed.
        sql.update(
                "UPDATE `TARN_VIEW_FILES` SET `DIGEST` = `PATH` WHERE `TBL_ID` = ? AND `DIGEST` = ?",
                table.id(),
                entry.digest());
        StoredFile file = entry.content().file();
        sql.insert(
                "TARN_VIEW_FILES",
                "TBL_ID, DIGEST, FOLDER_ID, PATH, BYTES, CRC32C, STATISTICS, VERSION, USED_MILLIS",
                table.id(),
                entry.digest(),
                entry.content().folderId(),
                file.path(),
                file.bytes(),
                file.checksum(),
                entry.statistics().packed(),
                snapshot.version(),
                clock.millis());
    }

    private static Optional<Found> find(Sql sql, Table table, String digest) {
        return sql.find(
                """
                SELECT `PATH`, `BYTES`, `CRC32C`, `FOLDER_ID`, `STATISTICS`, `USED_MILLIS` FROM `TARN_VIEW_FILES`
                WHERE `TBL_ID` = ? AND `DIGEST` = ?
                """,
                row -> {
                    StoredFile file = new StoredFile(row.getString(1), row.getLong(2), row.getLong(3));
                    Content.Stored content = new Content.Stored(file, row.getLong(4));
                    return new Found(new Entry(digest, content, new FileStatistics(row.getBytes(5))), row.getLong(6));
                },
                table.id(),
                digest);
    }
}
