package dev.tarn.catalog.hive;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tarn.catalog.Sql;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The commit that Tarn gives its own INSERT into a table of files, which has none in Hive. */
public final class HiveInserts {
    /** Engines answer count(*) from these. */
    private static final Pattern STATISTICS =
            Pattern.compile("COLUMN_STATS_ACCURATE|numRows|rawDataSize|spark\\.sql\\.statistics\\..*");

    private final HiveStore store;
    private final TableRows rows;

    HiveInserts(HiveStore store, TableRows rows) {
        this.store = store;
        this.rows = rows;
    }

    /** It changes with each such commit to the table. */
    public long version(long tableId) {
        return store.read(sql -> sql.number(
                "SELECT coalesce(max(`DEFINED_VERSION`), 0) FROM `TARN_RELATIONS` WHERE `TBL_ID` = ?", tableId));
    }

    /**
     * Adds partitions, and counts the files of the table and the changed ones anew, all in one transaction.
     *
     * @param files what else that transaction does
     */
    public void commit(HiveName table, List<HivePartition> added, List<HivePartition> changed, Consumer<Sql> files) {
        store.update(work -> {
            StoredTable stored = rows.require(work.sql(), table);
            PartitionWriter partitions = new PartitionWriter(work, stored);
            if (!added.isEmpty()) {
                partitions.add(added, true);
            }
            if (!changed.isEmpty()) {
                partitions.alter(
                        Lists.transform(changed, one -> one.withParameters(withoutStatistics(one.parameters()))), true);
            }
            HiveTable old = stored.table();
            new TableAlteration(store, work, stored)
                    .apply(old.withParameters(withoutStatistics(old.parameters())), HiveTables.Alter.PLAIN);
            files.accept(work.sql());
        });
    }

    private static Map<String, String> withoutStatistics(Map<String, String> parameters) {
        return Maps.filterKeys(parameters, name -> !STATISTICS.matcher(name).matches());
    }
}
