package dev.tarn.catalog;

import com.google.common.base.Suppliers;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableDefinition;
import dev.tarn.storage.LocalStore;
import dev.tarn.storage.OwnFiles;
import dev.tarn.storage.Site;
import dev.tarn.storage.Storage;
import dev.tarn.storage.Store;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One warehouse's catalog, which other processes may have open too. It is safe for many threads. */
public final class Catalog implements AutoCloseable {
    private final DataDirectory directory;
    private final CatalogAccess access;
    private final Metastore metastore;
    private final Locks locks;
    private final Storage storage;
    private final Sites sites;
    private final Replicas replicas;
    private final Clock clock;
    private final Journal journal;
    private final @Nullable Sightings sightings;
    private final RelationCache cache;
    private final WriteQueues writes;
    private final RowNumbers rowNumbers;
    private final Labels labels;
    private final UpkeepLog upkeepLog;
    private final Supplier<Hive> hive;
    private final Supplier<FileFilters> fileFilters;
    private final ViewFiles viewFiles;
    private final Scratch scratch;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile State latest = new State(0, Globals.UNREAD);

    private record State(long version, Globals globals) {}

    private Catalog(DataDirectory directory, CatalogAccess access, Sites sites, Clock clock) {
        this.directory = directory;
        this.access = access;
        this.metastore = access.metastore();
        this.locks = access.locks();
        this.storage = sites.storage();
        this.sites = sites;
        this.replicas = new Replicas(metastore, sites, clock);
        this.clock = clock;
        this.journal = new Journal(metastore, sites, access.local());
        this.sightings = metastore.dialect().isRemote() ? Sightings.start(access, sites) : null;
        if (!metastore.dialect().isRemote()) {
            metastore.addWitness(journal);
        }
        this.cache = new RelationCache(metastore);
        this.writes = new WriteQueues(this, locks);
        this.rowNumbers = new RowNumbers(metastore);
        this.fileFilters = Suppliers.memoize(() -> new FileFilters(metastore));
        this.viewFiles = new ViewFiles(metastore, locks, clock);
        this.upkeepLog = new UpkeepLog(clock);
        this.labels = new Labels(metastore, locks, clock);
        this.hive = Suppliers.memoize(() -> new Hive(metastore, new Claims(locks), directory.root(), clock));
        this.scratch = new Scratch(access.local());
    }

    /** Opens the warehouse in this directory, and makes one if there is none. */
    public static Catalog open(Path dataDirectory) {
        return open(dataDirectory, Clock.systemUTC(), LocalStore::new);
    }

    /** The same, with a clock and with the store for a backend's directory. */
    public static Catalog open(Path dataDirectory, Clock clock, Function<Path, Store> stores) {
        return open(dataDirectory, null, clock, stores);
    }

    /** The same with the catalog at this URL, if there is one. */
    public static Catalog open(Path dataDirectory, @Nullable CatalogUrl url) {
        return open(dataDirectory, url, Clock.systemUTC(), LocalStore::new);
    }

    public static Catalog open(
            Path dataDirectory, @Nullable CatalogUrl url, Clock clock, Function<Path, Store> stores) {
        return open(dataDirectory, url, clock, stores, catalog -> {
            catalog.scratch.clearAbandoned();
            catalog.settleMove();
        });
    }

    /** Opens a warehouse that exists, and finishes nothing that a dead process began. */
    public static Catalog inspect(Path dataDirectory, @Nullable CatalogUrl url) {
        CatalogAccess.requireWarehouse(dataDirectory, url);
        return open(dataDirectory, url, Clock.systemUTC(), LocalStore::new, catalog -> {});
    }

    private static Catalog open(
            Path dataDirectory,
            @Nullable CatalogUrl url,
            Clock clock,
            Function<Path, Store> stores,
            Consumer<Catalog> first) {
        CatalogAccess access = CatalogAccess.open(DataDirectory.prepare(dataDirectory), url);
        try {
            DataDirectory home = access.home(own -> openStorage(own, access, clock, stores));
            Catalog catalog = new Catalog(home, access, openStorage(home, access, clock, stores), clock);
            first.accept(catalog);
            return catalog;
        } catch (RuntimeException failure) {
            access.close();
            throw failure;
        }
    }

    /** The real path of the data directory that holds the warehouse's files, which all its processes share. */
    public Path directory() {
        return directory.root();
    }

    /** This process's own data directory, for what no other needs. With SQLite it is {@link #directory}. */
    public Path localDirectory() {
        return access.local().root();
    }

    /** The global variables as the last snapshot had them. It never waits or fails. */
    public Map<String, String> knownVariables() {
        return latest.globals().variables();
    }

    public Scratch scratch() {
        return scratch;
    }

    public Storage storage() {
        return storage;
    }

    /** The newest state. Close it once the statement has read its last row: until then it holds back clean-up. */
    public Snapshot snapshot() {
        State known = latest;
        // An older pin covers the time between reading the version and pinning it.
        Locks.Held older = locks.pin(known.version());
        try (older) {
            State state = refresh(known);
            if (state.globals().version() != known.globals().version()) {
                sites.know(state.globals().version(), state.globals().backends());
            }
            latest = state;
            return new Snapshot(state.version(), state.globals(), cache, locks, clock);
        }
    }

    /**
     * Makes all the changes or none, and has three outcomes. It returns: they are durable. It fails with
     * COMMIT_UNKNOWN: they may have been made. It fails otherwise: they were refused. Other writers wait meanwhile.
     */
    public void commit(Consumer<Change> changes) {
        ReplicaCreation creation = new ReplicaCreation(sites);
        try {
            metastore.write((sql, version) -> {
                Transaction transaction = new Transaction(sql, version, clock.instant());
                changes.accept(new Change(transaction, locks, journal));
                creation.finish(transaction);
                return version;
            });
        } catch (RuntimeException failure) {
            if (!(failure instanceof TarnException known && known.code() == ErrorCode.COMMIT_UNKNOWN)) {
                creation.undo();
            }
            throw failure;
        }
    }

    /** A table that has its ids but does not exist yet, so that files can be written for it and committed with it. */
    public Table draftTable(
            Database database, String name, TableDefinition definition, List<PartitionDefinition> partitions) {
        return metastore.write((sql, version) -> new TableChanges(new Transaction(sql, version, clock.instant()))
                .draft(database, name, definition, partitions));
    }

    /** One more partition for a table from {@link #draftTable}. */
    public Partition draftPartition(PartitionDefinition definition) {
        return metastore.write((sql, version) -> new PartitionChanges(new Transaction(sql, version, clock.instant()))
                .draft(List.of(definition))
                .get(0));
    }

    /** What RECOVER can bring back, the newest first. */
    public List<Recycled> recycled() {
        return metastore.read(sql -> Recycled.readAll(sql, clock.instant()));
    }

    /** A dropped partition's definition under this name. It fails if the table can no longer take its files. */
    public PartitionDefinition recoverable(Recycled partition, Table table, String name) {
        return metastore.read(sql -> DroppedPartition.read(sql, partition, table, name));
    }

    /** Until it is done, a Hive table whose process died while renaming it seems empty. */
    public void settleMove() {
        if (Files.exists(directory().resolve(OwnFiles.MOVE_NOTE))) {
            hive().settleMove();
        }
    }

    /** Gives up what was dropped more than a day ago. */
    public void purgeExpired() {
        for (Recycled item : metastore.read(sql -> Recycled.readExpired(sql, clock.instant()))) {
            try {
                commit(change -> change.recycleBin().purge(item));
                if (item.kind() == Recycled.Kind.DATABASE) {
                    hive().deleteDropped();
                }
            } catch (StaleSnapshotException alreadyGone) {
                // It went with what held it, or another process was first.
            }
        }
    }

    /** The database's and the table's name for each table that has this property, with such a value. */
    public List<List<String>> tablesWithProperty(String name, Predicate<String> wanted) {
        return metastore
                .read(sql -> sql.list("""
                SELECT `NAME`, `TBL_NAME`, `PARAM_VALUE` FROM `TABLE_PARAMS` JOIN `TARN_TABLES` USING (`TBL_ID`)
                JOIN `TBLS` USING (`TBL_ID`) JOIN `DBS` USING (`DB_ID`)
                WHERE `PARAM_KEY` = ? AND `NAME` IS NOT NULL
                """, row -> List.of(row.getString(1), row.getString(2), row.getString(3)), name))
                .stream()
                .filter(found -> wanted.test(found.get(2)))
                .map(found -> found.subList(0, 2))
                .toList();
    }

    /** Registers and creates a folder for one write to a table or a draft. */
    public Staging stage(Table table) {
        return Staging.register(table, metastore, locks, replicas, storage::createFolder);
    }

    /** The same for files that go to this backend alone. */
    public Staging stage(Table table, Site home) {
        return Staging.register(table, metastore, locks, replicas, folder -> storage.createFolder(folder, home));
    }

    public Audit audit() {
        return new Audit(metastore, sites, clock);
    }

    public Backends backends() {
        return new Backends(metastore, sites, clock);
    }

    public Resources resources() {
        return new Resources(metastore, sites);
    }

    public Replicas replicas() {
        return replicas;
    }

    public Copies copies() {
        return new Copies(metastore, clock);
    }

    public Leftovers leftovers() {
        return new Leftovers(
                metastore, sites, version -> locks.isPinnedBelow(version) || metastore.mayReturnBelow(version));
    }

    /** The time by which this catalog stamps its commits. */
    public Instant now() {
        return clock.instant();
    }

    public WriteQueues writes() {
        return writes;
    }

    public Optional<ParkedWrites.Parked> parkedWrite(long ticket) {
        return metastore.read(sql -> new ParkedWrites(sql).find(ticket));
    }

    /** Of the database's tables, oldest first. */
    public List<AlterJob.Listed> alterJobs(Database database, AlterJob.Kind kind) {
        return metastore.read(sql -> AlterJobs.read(sql, database.id(), kind));
    }

    /** What other engines keep here. */
    public Hive hive() {
        return hive.get();
    }

    public UpkeepLog upkeepLog() {
        return upkeepLog;
    }

    public Labels labels() {
        return labels;
    }

    public FileFilters fileFilters() {
        return fileFilters.get();
    }

    public HiveSchema hiveSchema() {
        return new HiveSchema(metastore);
    }

    public CopyErrors copyErrors() {
        return new CopyErrors(metastore, clock);
    }

    public RowNumbers rowNumbers() {
        return rowNumbers;
    }

    public LakeFolders lakeFolders() {
        return new LakeFolders(metastore, locks, directory());
    }

    public ExportJobs exportJobs() {
        return new ExportJobs(metastore, locks);
    }

    public ViewFiles viewFiles() {
        return viewFiles;
    }

    public Journal journal() {
        return journal;
    }

    CatalogAccess access() {
        return access;
    }

    public Strays strays() {
        return new Strays(metastore, sites);
    }

    public Garbage garbage() {
        return new Garbage(metastore, locks, sites, clock);
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            if (sightings != null) {
                sightings.close();
            }
            labels.close();
            journal.close();
            storage.close();
            scratch.close();
            access.close();
        }
    }

    private static Sites openStorage(
            DataDirectory home, CatalogAccess access, Clock clock, Function<Path, Store> stores) {
        return home.open(access.metastore(), access.locks(), () -> Sites.open(access, home.root(), stores), clock);
    }

    /** One query, unless databases, accounts or the like have changed. */
    private State refresh(State known) {
        Versions now = metastore.readOnce(Versions::read);
        metastore.requireKnown(now.format());
        if (now.catalog() < known.version()) {
            throw new TarnException(
                    ErrorCode.DAMAGED,
                    "The catalog " + metastore.dialect() + " went back from version " + known.version() + " to "
                            + now.catalog(),
                    "If it was restored or failed over on purpose, start Tarn again.");
        }
        if (now.globals() == known.globals().version()) {
            return new State(now.catalog(), known.globals());
        }
        return metastore.read(sql -> {
            Versions newest = Versions.read(sql);
            return new State(newest.catalog(), Globals.read(sql, newest.globals()));
        });
    }

    private record Versions(long catalog, long globals, long format) {
        static Versions read(Sql sql) {
            return sql.list(
                            "SELECT `VERSION`, `GLOBALS_VERSION`, `FORMAT` FROM `TARN_WAREHOUSE`",
                            row -> new Versions(row.getLong(1), row.getLong(2), row.getLong(3)))
                    .get(0);
        }
    }
}
