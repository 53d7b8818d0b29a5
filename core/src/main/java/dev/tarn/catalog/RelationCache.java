package dev.tarn.catalog;

import dev.tarn.schema.TableDefinition;
import dev.tarn.types.Names;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The tables and views that this process used lately, each as of some version, and the way to any other version. */
final class RelationCache {
    private static final int MOST_KEPT = 2_000;

    private final Metastore metastore;
    private final Map<String, Kept> kept = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Object> firstLoads = new ConcurrentHashMap<>();

    private record Kept(Relation relation, long version) {}

    private record Header(
            long id, String name, boolean isView, long descriptor, long definedVersion, int schemaVersion) {}

    RelationCache(Metastore metastore) {
        this.metastore = metastore;
    }

    Optional<Relation> find(Database database, String name) {
        String key = database.id() + "." + Names.fold(name);
        Kept known = recall(key);
        if (known != null) {
            return find(database, name, key, known);
        }
        // Statements that come together, as after a restart, would each read all the table's files into the heap.
        Object turn = firstLoads.computeIfAbsent(key, same -> new Object());
        synchronized (turn) {
            try {
                return find(database, name, key, recall(key));
            } finally {
                firstLoads.remove(key, turn);
            }
        }
    }

    private Optional<Relation> find(Database database, String name, String key, @Nullable Kept known) {
        if (known != null && known.version() == database.version()) {
            return Optional.of(known.relation());
        }
        Optional<Relation> found =
                metastore.read(sql -> header(sql, database, name).map(header -> load(sql, database, header, known)));
        remember(key, found, database.version());
        return found;
    }

    List<Database.Entry> list(Database database) {
        return metastore.read(sql -> {
            requireNoDropSince(sql, database);
            Sql.Reader<Database.Entry> entry = row -> new Database.Entry(
                    row.getString(1), row.getString(2).equals(TableChanges.VIEW_TYPE), row.getBoolean(3));
            return sql.list("""
                    SELECT `TYPED_NAME`, `TBL_TYPE`, `IS_FOREIGN` FROM `TBLS` JOIN `TARN_RELATIONS` USING (`TBL_ID`)
                    WHERE `DB_ID` = ? AND `CREATED_VERSION` <= ? ORDER BY `TBL_NAME`
                    """, entry, database.id(), database.version());
        });
    }

    boolean isForeign(Database database, String name) {
        return metastore.read(sql -> sql.exists("""
                SELECT 1 FROM `TBLS` JOIN `TARN_RELATIONS` USING (`TBL_ID`) WHERE `DB_ID` = ? AND `TBL_NAME` = ? AND `IS_FOREIGN`
                """, database.id(), Names.fold(name)));
    }

    /** The names of a table's database and of the table, as they are now. */
    Optional<List<String>> namesOf(long tableId) {
        return Optional.of(metastore.read(sql -> Replicas.names(sql, tableId))).filter(names -> !names.isEmpty());
    }

    /** The table, which is as of {@code known}, with the rows of an older version that the caller has pinned. */
    Optional<Table> rewind(Table table, long known, long wanted, Instant now) {
        return metastore.read(sql -> History.isKept(sql, table.id(), wanted, now)
                ? Optional.of(table.withPartitions(
                        new PartitionLoader(sql, table.id(), known, wanted).withFiles(table.partitions())))
                : Optional.empty());
    }

    List<TableSnapshot> history(Table table, long version, Instant now) {
        return metastore.read(sql -> {
            requireUnchanged(sql, table);
            return TableSnapshot.readAll(sql, table, version, now);
        });
    }

    List<Tablet> tablets(Table table) {
        return metastore.read(sql -> {
            requireUnchanged(sql, table);
            return Tablets.read(sql, table.id());
        });
    }

    private static void requireUnchanged(Sql sql, Table table) {
        String unchanged = "SELECT 1 FROM `TARN_RELATIONS` WHERE `TBL_ID` = ? AND `DEFINED_VERSION` = ?";
        if (!sql.exists(unchanged, table.id(), table.definedVersion())) {
            throw new StaleSnapshotException(table.qualifiedName());
        }
    }

    private static Optional<Header> header(Sql sql, Database database, String name) {
        Sql.Reader<Header> reader = row -> new Header(
                row.getLong(1),
                row.getString(2),
                row.getString(3).equals(TableChanges.VIEW_TYPE),
                row.getLong(4),
                row.getLong(5),
                row.getInt(6));
        Optional<Header> header = sql.find("""
                SELECT `TBL_ID`, `TYPED_NAME`, `TBL_TYPE`, `SD_ID`, `DEFINED_VERSION`, `SCHEMA_VERSION`
                FROM `TBLS` JOIN `TARN_RELATIONS` USING (`TBL_ID`) LEFT JOIN `TARN_TABLES` USING (`TBL_ID`)
                WHERE `DB_ID` = ? AND `TBL_NAME` = ? AND `CREATED_VERSION` <= ? AND NOT `IS_FOREIGN`
                """, reader, database.id(), Names.fold(name), database.version());
        if (header.isEmpty()) {
            requireNoDropSince(sql, database);
        } else if (header.get().definedVersion() > database.version()) {
            throw new StaleSnapshotException(database.name() + "." + name);
        }
        return header;
    }

    private static void requireNoDropSince(Sql sql, Database database) {
        String intact = "SELECT 1 FROM `TARN_DATABASES` WHERE `DB_ID` = ? AND `LAST_DROP_VERSION` <= ?";
        if (!sql.exists(intact, database.id(), database.version())) {
            throw new StaleSnapshotException(database.name());
        }
    }

    private static Relation load(Sql sql, Database database, Header header, @Nullable Kept known) {
        long id = header.id();
        if (header.isView()) {
            ViewDefinition view = Definitions.readView(sql, id, header.descriptor());
            return new View(id, database.name(), header.name(), header.definedVersion(), view);
        }
        // Clean-up may have removed the record of what changed since an old state, or even of a snapshot's own if
        // its pin was lost with a connection.
        long oldest = History.oldestVersion(sql, id);
        if (database.version() < oldest) {
            throw new StaleSnapshotException(database.name() + "." + header.name());
        }
        Table old = known != null
                        && known.relation() instanceof Table table
                        && table.id() == id
                        && known.version() >= oldest
                ? table
                : null;
        boolean redefined = old == null || old.definedVersion() != header.definedVersion();
        TableDefinition definition =
                old == null || redefined ? Definitions.read(sql, id, header.descriptor()) : old.definition();
        PartitionLoader loader =
                new PartitionLoader(sql, id, old == null || known == null ? 0 : known.version(), database.version());
        List<Partition> partitions = old == null ? List.of() : old.partitions();
        partitions = loader.withFiles(redefined ? loader.relist(partitions) : partitions);
        return new Table(
                id,
                database.name(),
                header.name(),
                header.definedVersion(),
                header.schemaVersion(),
                definition,
                partitions);
    }

    private synchronized @Nullable Kept recall(String key) {
        return kept.get(key);
    }

    private synchronized void remember(String key, Optional<Relation> found, long version) {
        Kept other = kept.get(key);
        if (other != null && other.version() > version) {
            return;
        }
        found.ifPresentOrElse(relation -> kept.put(key, new Kept(relation, version)), () -> kept.remove(key));
        if (kept.size() > MOST_KEPT) {
            kept.remove(kept.keySet().iterator().next());
        }
    }
}
