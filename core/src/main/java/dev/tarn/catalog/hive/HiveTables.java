package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sequence;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveException.Kind;
import dev.tarn.catalog.hive.HiveStore.Work;
import dev.tarn.types.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Tables and views of Hive's kind. They share their names with Tarn's own, which only listings here show. */
public final class HiveTables {
    private final HiveStore store;
    private final TableRows rows;
    private final Recent<HiveName, HiveTable> recent;
    private final Recent<HiveName, Entry> recentOwn;

    /**
     * A line of a listing. Tarn's own tables appear as external ones, and its views not at all.
     *
     * @param foreign false for Tarn's own
     */
    public record Entry(
            HiveName name,
            String type,
            boolean foreign,
            @Nullable String comment,
            Owner owner,
            long createTime) {}

    /**
     * How to alter a table.
     *
     * @param cascade gives the new columns to the partitions too
     * @param measure counts the table's files again
     * @param expected parameters that must still have these values: compare-and-swap
     */
    public record Alter(boolean cascade, boolean measure, Map<String, String> expected) {
        public static final Alter PLAIN = new Alter(false, true, Map.of());

        public static Alter expecting(String key, String value) {
            return new Alter(false, false, Map.of(key, value));
        }
    }

    HiveTables(HiveStore store, TableRows rows) {
        this.store = store;
        this.rows = rows;
        this.recent = new Recent<>(store);
        this.recentOwn = new Recent<>(store);
    }

    /** Empty for Tarn's own too. */
    public Optional<HiveTable> find(HiveName name) {
        return recent.find(name, sql -> rows.find(sql, name).map(StoredTable::table));
    }

    public HiveTable get(HiveName name) {
        return find(name).orElseThrow(() -> HiveException.missing(name));
    }

    /** The listing's line for one of Tarn's own tables. */
    public Optional<Entry> own(HiveName name) {
        return recentOwn.find(name, sql -> TableListing.find(sql, name).filter(entry -> !entry.foreign()));
    }

    /** The id of a table that other engines may change, which Tarn's own are not. */
    public long idForChange(HiveName name) {
        return store.read(sql -> TableRows.requireForeign(sql, name).id());
    }

    /** In order of name; empty if the database is missing. */
    public List<Entry> list(DatabaseName database) {
        return list(database, "");
    }

    /** Those that meet a filter in Hive's language, such as {@code hive_filter_field_params__table_type = "ICEBERG"}. */
    public List<Entry> list(DatabaseName database, String filter) {
        return store.read(sql -> TableListing.read(sql, database, FilterParser.parse(filter)));
    }

    /** Gives it as stored, with its id, its location and its times. Its directory is made too. */
    public HiveTable create(HiveTable table) {
        HiveRules.check(table);
        HiveName name = table.name();
        return store.write(work -> {
            Sql sql = work.sql();
            long databaseId = DatabaseRows.id(sql, name.database())
                    .orElseThrow(() -> HiveException.missing(name.database()).as(Kind.INVALID_OBJECT));
            if (TableRows.header(sql, name).isPresent()) {
                throw HiveException.exists(ErrorCode.TABLE_EXISTS, "Table " + name);
            }
            String location = newLocation(sql, table);
            HiveTable stored = table.withStorage(table.storage().withLocation(location))
                    .withParameters(HiveRules.stamped(table.parameters(), work.seconds()))
                    .stored(Sequence.TABLE.next(sql), work.created(table.times().created()));
            if (!table.isView() && !work.directories().make(location)) {
                stored = measured(work, stored, Map.of());
            }
            TableRows.insert(work, databaseId, stored);
            return stored;
        });
    }

    /** Replaces the table, perhaps under another name. A managed one in its default location moves with the name. */
    public HiveTable alter(HiveName name, HiveTable table, Alter how) {
        return alter(name, old -> table, how);
    }

    /** The same for a change to whatever the table is by then. Other writers wait while the function runs. */
    public HiveTable alter(HiveName name, UnaryOperator<HiveTable> change, Alter how) {
        return store.alter(work -> {
            StoredTable old = rows.require(work.sql(), name);
            how.expected().forEach((key, value) -> {
                if (!value.equals(old.table().parameters().get(key))) {
                    throw HiveException.modified(key, old.table().parameters().get(key), value);
                }
            });
            return new TableAlteration(store, work, old).apply(change.apply(old.table()), how);
        });
    }

    /** With its partitions. Only a managed table's files are ever deleted. */
    public void drop(HiveName name, boolean deleteData) {
        store.update(work -> {
            HiveTable table = rows.require(work.sql(), name).table();
            if (deleteData && table.isManaged()) {
                work.directories().requireRemovable(table.storage().location());
            }
            TableRows.delete(work.sql(), table.id(), deleteData);
        });
        Removal.finish(store);
    }

    /** Deletes the files of a managed table, or of those of its partitions. */
    public void truncate(HiveName name, Selection partitions) {
        store.update(work -> {
            StoredTable stored = rows.require(work.sql(), name);
            HiveTable table = stored.table();
            if (!table.isManaged()) {
                throw HiveException.other(name + " is not a managed table, so Tarn does not delete its files", "");
            }
            if (stored.keys().isEmpty()) {
                HiveTable emptied = table.withParameters(FileCounts.emptied(table.parameters()));
                new TableAlteration(store, work, stored).apply(emptied, new Alter(false, false, Map.of()));
                new Removal(work).empty(table.storage().location(), table.id());
            } else {
                new PartitionWriter(work, stored).truncate(partitions);
            }
            work.sql().update("DELETE FROM `TAB_COL_STATS` WHERE `TBL_ID` = ?", table.id());
        });
    }

    /** Where a new external table would be. */
    public String defaultLocation(HiveName name) {
        return store.read(sql -> Location.ofTable(
                Objects.requireNonNull(
                        DatabaseRows.require(store, sql, name.database()).location()),
                name.name()));
    }

    static String defaultLocation(HiveStore store, Sql sql, HiveTable table) {
        HiveDatabase database = DatabaseRows.require(store, sql, table.name().database());
        String parent = table.isManaged() && database.managedLocation() != null
                ? database.managedLocation()
                : database.location();
        return Location.ofTable(Objects.requireNonNull(parent), table.name().name());
    }

    static HiveTable measured(Work work, HiveTable table, Map<String, String> old) {
        if (table.isView() || table.isIceberg() || !table.partitionKeys().isEmpty()) {
            return table;
        }
        return table.withParameters(FileCounts.measure(
                table.parameters(), old, work.directories().own(table.storage().location())));
    }

    private @Nullable String newLocation(Sql sql, HiveTable table) {
        String stated = Location.canonical(table.storage().location());
        if (stated != null && Location.isRoot(stated)) {
            throw HiveException.invalid(table.name().name() + " location must not be root path", "");
        }
        return stated != null || table.isView() ? stated : defaultLocation(store, sql, table);
    }
}
