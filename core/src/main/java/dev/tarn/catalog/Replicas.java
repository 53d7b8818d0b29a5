package dev.tarn.catalog;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tarn.schema.Placer;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** The tablets, replicas and files of all tables, as they are now, for whoever writes, shows or moves them. */
public final class Replicas {
    /** No table has this id, so its lease is free for the moving of files. */
    static final long LEASE = 0;

    private final Metastore metastore;
    private final Sites sites;
    private final Clock clock;
    private final AtomicBoolean requested = new AtomicBoolean();

    /**
     * A table, which may be in the recycle bin.
     *
     * @param names its database's and its own; empty in the recycle bin
     */
    public record PlacedTable(
            long id, List<String> names, Optional<ColocationGroup> group, List<PlacedPartition> partitions) {
        /** Empty unless the snapshot has it under these names. */
        public Optional<Table> in(Snapshot snapshot) {
            return names.stream()
                    .findFirst()
                    .flatMap(snapshot::database)
                    .flatMap(database -> database.table(names.get(1)))
                    .filter(table -> table.id() == id);
        }
    }

    /** What one backend or resource holds. */
    public record Usage(long tablets, long bytes, long retiredBytes) {
        public static final Usage NONE = new Usage(0, 0, 0);

        Usage plus(Usage other) {
            return new Usage(tablets + other.tablets, bytes + other.bytes, retiredBytes + other.retiredBytes);
        }
    }

    Replicas(Metastore metastore, Sites sites, Clock clock) {
        this.metastore = metastore;
        this.sites = sites;
        this.clock = clock;
    }

    /** Asks this process's upkeep to look at placement soon. */
    public void request() {
        requested.set(true);
    }

    public boolean takeRequest() {
        return requested.getAndSet(false);
    }

    /** @param patience how long a backend may be down and keep its replicas */
    public Placer placer(Snapshot snapshot, Duration patience) {
        return sites.placer(snapshot.backends(), patience);
    }

    /** The ids of the tables that have partitions or files, oldest first. Some may have been dropped. */
    public List<Long> tables() {
        return metastore.read(sql ->
                sql.numbers("SELECT `TBL_ID` FROM `TARN_TABLES` UNION SELECT `TBL_ID` FROM `TARN_FILES` ORDER BY 1"));
    }

    public List<Long> members(ColocationGroup group) {
        return metastore.read(group::members);
    }

    public PlacedTable table(long id) {
        return metastore.read(sql -> new PlacedTable(
                id,
                names(sql, id),
                ColocationGroup.of(
                        sql, id, Parameters.TABLE.readWhere(sql, "= ?", id).of(id)),
                PlacedPartition.read(sql, id, Tablets.read(sql, id))));
    }

    /** Those of all indexes, and the retired ones too. */
    public List<ListedFile> files(long tableId) {
        return metastore.read(sql -> {
            sites.refresh(sql);
            return ListedFile.ofTable(sql, tableId);
        });
    }

    /**
     * The same a page at a time, the oldest first, so that a table of any size takes little memory. Each call of a page
     * reads it anew. A page has whole folders, since all the entries for one path share their folder.
     */
    public List<Supplier<List<ListedFile>>> pagesOfFiles(long tableId, int filesEach) {
        record Folder(long id, long files) {}
        List<Folder> folders = metastore.read(sql -> sql.list(
                "SELECT `FOLDER_ID`, count(`PATH`) FROM `TARN_FILES` WHERE `TBL_ID` = ? GROUP BY 1 ORDER BY min(`FILE_ID`)",
                row -> new Folder(row.getLong(1), row.getLong(2)),
                tableId));
        List<Supplier<List<ListedFile>>> pages = new ArrayList<>();
        for (int next = 0; next < folders.size(); ) {
            List<Long> ids = new ArrayList<>();
            for (long files = 0; files < filesEach && next < folders.size(); next++) {
                ids.add(folders.get(next).id());
                files += folders.get(next).files();
            }
            pages.add(() -> metastore.read(sql -> {
                sites.refresh(sql);
                return ListedFile.inFolders(sql, ids);
            }));
        }
        return pages;
    }

    /** Those with live rows that the catalog itself holds. */
    public List<Long> partitionsWithInlineRows(long tableId) {
        return metastore.read(sql -> sql.numbers(
                "SELECT DISTINCT `PART_ID` FROM `TARN_FILES` WHERE `TBL_ID` = ? AND `TO_VERSION` IS NULL AND `PATH` IS NULL",
                tableId));
    }

    /** A backend's id for each replica on it. */
    public Multiset<Long> load() {
        Multiset<Long> load = HashMultiset.create();
        return metastore.read(sql -> {
            sql.each(
                    "SELECT `BACKEND_ID`, count(*) FROM `TARN_REPLICAS` GROUP BY 1",
                    row -> load.add(row.getLong(1), row.getInt(2)));
            return load;
        });
    }

    /** By backend or resource. Tablets count once for each index. */
    public Map<Long, Usage> usage() {
        Map<Long, Usage> usage = new HashMap<>();
        Sql.Visitor add = row ->
                usage.merge(row.getLong(1), new Usage(row.getLong(2), row.getLong(3), row.getLong(4)), Usage::plus);
        return metastore.read(sql -> {
            sql.each("""
                    SELECT `BACKEND_ID`, count(*) * (1 + (SELECT count(*) FROM `TARN_ROLLUPS` WHERE `TBL_ID` = p.`TBL_ID`)), 0, 0
                    FROM `TARN_REPLICAS` JOIN `TARN_TABLETS` USING (`TABLET_ID`) JOIN `PARTITIONS` p USING (`PART_ID`)
                    GROUP BY `BACKEND_ID`, p.`TBL_ID`
                    """, add);
            sql.each("""
                    SELECT `BACKEND_ID`, 0, sum(`BYTES` * `LIVE`), sum(`BYTES` * (1 - `LIVE`)) FROM `TARN_COPIES` JOIN (
                        SELECT `PATH`, `BYTES`, max(CASE WHEN `TO_VERSION` IS NULL THEN 1 ELSE 0 END) AS `LIVE`
                        FROM `TARN_FILES` WHERE `PATH` IS NOT NULL GROUP BY 1, 2) files USING (`PATH`)
                    GROUP BY 1
                    """, add);
            return usage;
        });
    }

    /** Gives the tablets these backends, unless the backends are no longer as the snapshot has them. */
    public void move(Map<Tablet, Set<Long>> moves, Snapshot seen) {
        if (!moves.isEmpty()) {
            metastore.update(sql -> {
                if (!Backend.readAll(sql).containsAll(seen.backends())) {
                    throw new StaleSnapshotException("the backends");
                }
                moves.forEach((tablet, backends) -> Tablets.move(sql, tablet, backends));
            });
        }
    }

    /** Where a write puts the files of each bucket. */
    List<Set<Long>> layout(Table table, Partition partition) {
        return metastore.read(sql -> {
            sites.refresh(sql);
            List<Set<Long>> listed = Tablets.layout(sql, partition.id());
            if (!listed.isEmpty() && listed.stream().noneMatch(Set::isEmpty)) {
                return listed;
            }
            return new FirstLayouts(sql, table, sites.placer(Backend.readAll(sql), Duration.ZERO), clock.instant())
                    .of(partition, false);
        });
    }

    static List<String> names(Sql sql, long tableId) {
        return sql.find(
                        "SELECT `NAME`, `TBL_NAME` FROM `TBLS` JOIN `DBS` USING (`DB_ID`) WHERE `TBL_ID` = ? AND `NAME` IS NOT NULL",
                        row -> List.of(row.getString(1), row.getString(2)),
                        tableId)
                .orElse(List.of());
    }
}
