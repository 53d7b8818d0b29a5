package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveStore.Work;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One change to a table, with what it means for its directory, its partitions and its statistics. */
final class TableAlteration {
    private final HiveStore store;
    private final Work work;
    private final Sql sql;
    private final StoredTable stored;
    private final HiveTable old;

    TableAlteration(HiveStore store, Work work, StoredTable stored) {
        this.store = store;
        this.work = work;
        this.sql = work.sql();
        this.stored = stored;
        this.old = stored.table();
    }

    HiveTable apply(HiveTable wanted, HiveTables.Alter how) {
        HiveRules.check(wanted);
        HiveRules.checkChange(old, wanted);
        long databaseId = destination(wanted.name());
        HiveTable table = wanted.withStorage(wanted.storage().withLocation(relocate(wanted)))
                .withParameters(HiveRules.stamped(wanted.parameters(), work.seconds()))
                .stored(old.id(), old.times().created());
        if (how.measure() && table.name().equals(old.name())) {
            table = HiveTables.measured(work, table, old.parameters());
        }
        TableRows.update(work, databaseId, stored, table);
        if (!table.partitionKeys().equals(old.partitionKeys())) {
            PartitionRows.retype(sql, old, table.partitionKeys());
        }
        List<HiveColumn> columns = table.storage().columns();
        if (!columns.equals(old.storage().columns())) {
            forgetStatistics(columns);
            if (how.cascade()) {
                DescriptorWriter.cascade(sql, old.id());
            }
        }
        return table;
    }

    private long destination(HiveName name) {
        if (!name.database().catalog().equals(old.name().database().catalog())) {
            throw HiveException.refused("A table cannot move to another catalog", "");
        }
        if (!name.equals(old.name()) && TableRows.header(sql, name).isPresent()) {
            throw HiveException.refused("The new table " + name + " already exists", "Choose another name.");
        }
        return DatabaseRows.requireId(sql, name.database());
    }

    /** Gives the new location, and moves the directory there if it follows the name. */
    private @Nullable String relocate(HiveTable wanted) {
        String from = old.storage().location();
        String stated = Location.canonical(wanted.storage().location());
        if (from == null || (stated != null && !stated.equals(from))) {
            return stated;
        }
        boolean follows = !wanted.name().equals(old.name())
                && old.isManaged()
                && !old.isIceberg()
                && from.equals(HiveTables.defaultLocation(store, sql, old));
        String to = follows ? HiveTables.defaultLocation(store, sql, wanted) : from;
        if (to.equals(from)) {
            return from;
        }
        // Engines count on the move, so a rename without it would hide the rows.
        if (!Removal.usersOf(sql, from, old.id()).isEmpty()) {
            throw HiveException.refused(
                    "Another table has files in " + from + ", which a rename would move",
                    "Drop or move that table first.");
        }
        work.move(from, to);
        sql.update(
                "UPDATE `SDS` SET `LOCATION` = ? || substr(`LOCATION`, ?) WHERE `LOCATION` = ? OR (`LOCATION` > ? AND `LOCATION` < ?)",
                to,
                from.codePointCount(0, from.length()) + 1,
                from,
                from + "/",
                from + "0");
        return to;
    }

    /** Those of the columns that are gone or have another type. */
    private void forgetStatistics(List<HiveColumn> columns) {
        Map<String, String> types = columns.stream().collect(Collectors.toMap(HiveColumn::name, HiveColumn::type));
        for (HiveColumn column : old.storage().columns()) {
            if (!column.type().equals(types.get(column.name()))) {
                HiveStatistics.forget(sql, old.id(), column.name());
            }
        }
    }
}
