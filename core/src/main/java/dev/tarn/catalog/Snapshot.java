package dev.tarn.catalog;

import dev.tarn.types.Names;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The catalog as of one version, for one statement. No process deletes its files until it is closed. What it reads on
 * demand is as of that version too; where DDL has made that impossible, it throws {@link StaleSnapshotException}.
 */
public final class Snapshot implements AutoCloseable {
    private final long version;
    private final Globals globals;
    private final RelationCache cache;
    private final Locks locks;
    private final Clock clock;
    private final Queue<Locks.Held> pins = new ConcurrentLinkedQueue<>();
    private Map<Long, Table> uncommitted = Map.of();

    Snapshot(long version, Globals globals, RelationCache cache, Locks locks, Clock clock) {
        this.version = version;
        this.globals = globals;
        this.cache = cache;
        this.locks = locks;
        this.clock = clock;
        pins.add(locks.pin(version));
    }

    public long version() {
        return version;
    }

    public Optional<Database> database(String name) {
        return Optional.ofNullable(globals.databases().get(Names.fold(name))).map(this::open);
    }

    /** In order of name. */
    public List<Database> databases() {
        return globals.databases().values().stream().map(this::open).toList();
    }

    /** This snapshot's state of a table that was read from another, under whatever name it has now. */
    public Optional<Table> find(Table table) {
        return named(table.database(), table.name(), table.id())
                .or(() -> cache.namesOf(table.id()).flatMap(names -> named(names.get(0), names.get(1), table.id())));
    }

    /**
     * One of this snapshot's tables with the rows that its partitions had at an older catalog version. Empty if those
     * are no longer kept; otherwise they stay until this snapshot is closed.
     */
    public Optional<Table> tableAt(Table table, long olderVersion) {
        pins.add(locks.pin(olderVersion));
        Optional<Table> committed = uncommitted.containsKey(table.id())
                ? database(table.database())
                        .flatMap(database -> cache.find(database, table.name()))
                        .filter(found -> found.id() == table.id())
                        .map(Table.class::cast)
                : Optional.of(table);
        return committed.flatMap(now -> cache.rewind(now, version, olderVersion, clock.instant()));
    }

    /** The states of one of this snapshot's tables that can still be read, oldest first. */
    public List<TableSnapshot> history(Table table) {
        return cache.history(table, version, clock.instant());
    }

    /** From now on, the tables with these ids are read as given. That is how a transaction sees its own writes. */
    public void showUncommitted(Map<Long, Table> tables) {
        uncommitted = Map.copyOf(tables);
    }

    public boolean showsUncommitted() {
        return !uncommitted.isEmpty();
    }

    /** Whether it has been asked for an older state of a table. */
    public boolean readsHistory() {
        return pins.size() > 1;
    }

    public Optional<LakeCatalog> lakeCatalog(String name) {
        return Optional.ofNullable(globals.lakeCatalogs().get(Names.fold(name)));
    }

    /** In order of name, without the built-in one. */
    public List<LakeCatalog> lakeCatalogs() {
        return List.copyOf(globals.lakeCatalogs().values());
    }

    /** The global variables that were set, by lower-case name. */
    public Map<String, String> variables() {
        return globals.variables();
    }

    public Accounts accounts() {
        return globals.accounts();
    }

    public List<Backend> backends() {
        return globals.backends().stream()
                .filter(backend -> !backend.isResource())
                .toList();
    }

    public List<Backend> resources() {
        return globals.backends().stream().filter(Backend::isResource).toList();
    }

    /** By partition, then bucket. They are read from the catalog at each call. */
    public List<Tablet> tablets(Table table) {
        return cache.tablets(table);
    }

    @Override
    public void close() {
        pins.forEach(Locks.Held::close);
    }

    private Optional<Table> named(String database, String name, long id) {
        return database(database).flatMap(found -> found.table(name)).filter(found -> found.id() == id);
    }

    private Database open(Globals.DatabaseRow row) {
        return new Database(row, cache, version, uncommitted);
    }
}
