package dev.tarn.session.statements;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.query.bind.Namespace;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.write.StagedWrite;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** How an INSERT commits: beside the rows that are there, or in place of those of some partitions. */
final class Overwrite {
    private Overwrite() {}

    /** @param readsTarget whether the new rows were computed from the table's own */
    static void commit(StagedWrite write, Statement.Insert insert, Table table, boolean readsTarget) {
        if (insert.mode() == Statement.Insert.Mode.APPEND) {
            write.commit();
            return;
        }
        Set<Long> filled = write.filledPartitions();
        Map<Long, Long> seen =
                table.partitions().stream().collect(Collectors.toMap(Partition::id, Partition::visibleVersion));
        write.commit(
                edit -> {
                    Table newest = edit.table();
                    List<Partition> emptied = Namespace.partitions(newest, insert.partitions()).stream()
                            .filter(partition ->
                                    insert.mode() == Statement.Insert.Mode.OVERWRITE || filled.contains(partition.id()))
                            .toList();
                    // Rows written since the query read the table would be lost, and deleted ones would be back.
                    if (readsTarget && emptied.stream().anyMatch(partition -> hasChanged(partition, seen))) {
                        throw new StaleSnapshotException(table.qualifiedName());
                    }
                    emptied.forEach(partition -> partition.allFiles().forEach(edit::retire));
                },
                change -> {});
    }

    private static boolean hasChanged(Partition partition, Map<Long, Long> seenVersions) {
        Long seen = seenVersions.get(partition.id());
        return seen == null ? !partition.files().isEmpty() : seen != partition.visibleVersion();
    }
}
