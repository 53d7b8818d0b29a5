package dev.tarn.catalog;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A database as of one snapshot. Its tables and views are read when they are first asked for. */
public final class Database {
    public static final String DEFAULT = "default";

    /**
     * A line of the database's listing.
     *
     * @param isForeign whether it is of Hive's kind, which {@link Catalog#hive} describes
     */
    public record Entry(String name, boolean isView, boolean isForeign) {}

    private final Globals.DatabaseRow row;
    private final RelationCache cache;
    private final long version;
    private final Map<Long, Table> uncommitted;

    Database(Globals.DatabaseRow row, RelationCache cache, long version, Map<Long, Table> uncommitted) {
        this.uncommitted = uncommitted;
        this.row = row;
        this.cache = cache;
        this.version = version;
    }

    public long id() {
        return row.id();
    }

    public String name() {
        return row.name();
    }

    public Map<String, String> properties() {
        return row.properties();
    }

    public Optional<Relation> relation(String name) {
        return cache.find(this, name)
                .map(found -> Objects.<Relation>requireNonNullElse(uncommitted.get(found.id()), found));
    }

    /** Whether a table or view of Hive's kind has this name by now. It is not a {@link #relation}. */
    public boolean isForeign(String name) {
        return cache.isForeign(this, name);
    }

    public Optional<Table> table(String name) {
        return relation(name).filter(Table.class::isInstance).map(Table.class::cast);
    }

    /** The tables and views in order of name, without loading any. */
    public List<Entry> entries() {
        return cache.list(this);
    }

    long version() {
        return version;
    }
}
