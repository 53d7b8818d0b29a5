package dev.tarn.catalog;

import dev.tarn.storage.Site;
import dev.tarn.storage.StoredFile;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** What a check of the warehouse reads from the catalog. Each answer is of one state, and nothing is written. */
public final class Audit {
    private final Metastore metastore;
    private final Sites sites;
    private final Clock clock;

    /** @param table empty once it is dropped for good. One in the recycle bin has no database. */
    public record Inventory(Optional<Table> table, List<Needed> files) {}

    /**
     * A file that a statement can still ask for: of the table, of its past, or of a prepared load.
     *
     * @param holders the backends and resources that are listed as having it
     * @param wanted how many copies it should have
     */
    public record Needed(StoredFile file, Set<Long> holders, int wanted) {}

    Audit(Metastore metastore, Sites sites, Clock clock) {
        this.metastore = metastore;
        this.sites = sites;
        this.clock = clock;
    }

    /** Tells what is wrong with the catalog in itself, as far as it can be read. */
    public void findFaults(Consumer<String> sink) {
        metastore.read(metastore.dialect()::damage).forEach(sink);
        metastore.read(Invariant::broken).forEach(sink);
    }

    /** Backends and resources. */
    public List<Site> sites() {
        return metastore.read(sql -> {
            sites.refresh(sql);
            return sites.storage().sites();
        });
    }

    /** Whether the site must have its marker. A resource gets it with its first file, at the latest. */
    public boolean needsMarker(Site site) {
        return metastore.read(sql -> Copies.anyOn(sql, site.id())
                || sql.exists(
                        "SELECT 1 FROM `TARN_BACKENDS` WHERE `BACKEND_ID` = ? AND `RESOURCE_NAME` IS NULL", site.id()));
    }

    /** The files stay for as long as a snapshot that was taken before this call is open. */
    public Inventory inventory(long tableId) {
        return metastore.read(sql -> {
            sites.refresh(sql);
            Optional<Table> table = table(sql, tableId);
            return new Inventory(table, needed(sql, tableId, table));
        });
    }

    /** The write folders that clean-up knows of in a table's directory, and whether each has committed data files. */
    public Map<String, Boolean> folders(long tableId) {
        return metastore.read(sql -> {
            Map<String, Boolean> folders = new HashMap<>();
            sql.each(
                    "SELECT `FOLDER_ID`, `HAS_FILES` FROM `TARN_FOLDERS` WHERE `TBL_ID` = ?",
                    row -> folders.put(Layout.folder(tableId, row.getLong(1)), row.getBoolean(2)),
                    tableId);
            sql.each(
                    "SELECT `PATH` FROM `TARN_LEFTOVERS` WHERE `TBL_ID` = ?",
                    row -> folders.putIfAbsent(Layout.folderOf(row.getString(1)).orElse(row.getString(1)), false),
                    tableId);
            return folders;
        });
    }

    private static Optional<Table> table(Sql sql, long id) {
        long version = sql.number("SELECT `VERSION` FROM `TARN_WAREHOUSE`");
        Sql.Reader<Table> reader = row -> {
            PartitionLoader loader = new PartitionLoader(sql, id, 0, version);
            return new Table(
                    id,
                    row.getString(1),
                    row.getString(2),
                    row.getLong(3),
                    row.getInt(4),
                    Definitions.read(sql, id, row.getLong(5)),
                    loader.withFiles(loader.relist(List.of())));
        };
        return sql.find("""
                SELECT coalesce((SELECT `NAME` FROM `DBS` WHERE `DB_ID` = t.`DB_ID`), ''),
                    `TYPED_NAME`, `DEFINED_VERSION`, `SCHEMA_VERSION`, `SD_ID`
                FROM `TBLS` t JOIN `TARN_RELATIONS` USING (`TBL_ID`) JOIN `TARN_TABLES` USING (`TBL_ID`) WHERE `TBL_ID` = ?
                """, reader, id);
    }

    private List<Needed> needed(Sql sql, long tableId, Optional<Table> table) {
        Map<Long, Integer> replicas = new HashMap<>();
        table.ifPresent(found -> found.partitions()
                .forEach(partition -> replicas.put(
                        partition.id(), partition.definition().replicas().total())));
        Set<Long> resources =
                Set.copyOf(sql.numbers("SELECT `BACKEND_ID` FROM `TARN_BACKENDS` WHERE `RESOURCE_NAME` IS NOT NULL"));
        // Clean-up may be deleting a retired file whose time is up.
        Set<String> kept = Set.copyOf(sql.list(
                "SELECT `PATH` FROM `TARN_FILES` WHERE `TBL_ID` = ? AND `KEEP_UNTIL_MILLIS` > ? AND `PATH` IS NOT NULL",
                row -> row.getString(1),
                tableId,
                clock.millis()));
        List<Needed> needed = new ArrayList<>();
        for (ListedFile file : ListedFile.ofTable(sql, tableId)) {
            Set<Long> holders = file.copies().keySet();
            boolean replicated = file.live() && Collections.disjoint(holders, resources);
            if (file.live() || kept.contains(file.file().path())) {
                needed.add(new Needed(
                        file.file(), holders, replicated ? replicas.getOrDefault(file.partitionId(), 1) : 1));
            }
        }
        table.ifPresent(found -> new ParkedWrites(sql)
                .of(found).values().stream()
                        .flatMap(write -> write.files().stream())
                        .filter(file -> !file.isInline())
                        .forEach(file -> needed.add(new Needed(file.stored(), Set.of(), 1))));
        return needed;
    }
}
