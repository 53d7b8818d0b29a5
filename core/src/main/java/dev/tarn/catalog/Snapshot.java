package dev.tarn.catalog;

import dev.tarn.types.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The catalog as of one version, for one statement. No process deletes its files until it is closed. What it reads on
 * demand is as of that version too; where DDL has made that impossible, it throws {@link StaleSnapshotException}.
 */
public final class Snapshot implements AutoCloseable {
    private final long version;
    private final Globals globals;
    private final RelationCache cache;
    private final LockFile.Held pin;

    Snapshot(long version, Globals globals, RelationCache cache, LockFile.Held pin) {
        this.version = version;
        this.globals = globals;
        this.cache = cache;
        this.pin = pin;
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
        return globals.backends();
    }

    /** By partition, then bucket. They are read from the catalog at each call. */
    public List<Tablet> tablets(Table table) {
        return cache.tablets(table);
    }

    @Override
    public void close() {
        pin.close();
    }

    private Database open(Globals.DatabaseRow row) {
        return new Database(row, cache, version);
    }
}
