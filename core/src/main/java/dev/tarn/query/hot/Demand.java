package dev.tarn.query.hot;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.query.scan.Address;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableProperty;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What queries have read of one index, and so what its copy should hold. */
final class Demand {
    /** A column is hot once read this often, and a partition once queries have read its rows this many times over. */
    static final int HOT_READS = 2;

    private final Multiset<Integer> columnReads = HashMultiset.create();
    private final Set<Column> addresses = new HashSet<>(Set.of(Address.POSITION));
    private final Map<Long, Long> rowsRead = new HashMap<>();

    synchronized void note(List<DataFile> files, List<Column> columns, int times) {
        for (Column column : columns) {
            if (Address.includes(column)) {
                addresses.add(column);
            } else if (columnReads.count(column.id()) < HOT_READS) {
                columnReads.add(column.id(), times);
            }
        }
        files.forEach(file -> rowsRead.merge(file.partitionId(), file.rows() * times, Long::sum));
    }

    /** Queries must earn a copy anew. */
    synchronized void forget() {
        columnReads.clear();
        rowsRead.clear();
    }

    synchronized List<Column> columns(Table index) {
        boolean pinned = isPinned(index);
        List<Column> wanted = new ArrayList<>(index.definition().model().storedColumns());
        wanted.removeIf(column -> !pinned && columnReads.count(column.id()) < HOT_READS);
        wanted.addAll(addresses);
        return wanted;
    }

    /** The hot and the pinned ones, and those that are held already. Ranges are in rising order. */
    synchronized List<Partition> partitions(Table index, Set<Long> held) {
        rowsRead.keySet()
                .retainAll(index.partitions().stream().map(Partition::id).collect(Collectors.toSet()));
        return index.partitions().stream()
                .filter(partition -> !partition.files().isEmpty())
                .filter(partition -> held.contains(partition.id())
                        || isPinned(index, partition)
                        || rowsRead.getOrDefault(partition.id(), 0L) >= HOT_READS * partition.rows())
                .sorted(Comparator.comparing(Partition::definition, PartitionDefinition.BY_BOUNDS))
                .toList();
    }

    static boolean isPinned(Table index) {
        return index.partitions().stream().anyMatch(partition -> isPinned(index, partition));
    }

    private static boolean isPinned(Table index, Partition partition) {
        Map<String, String> own = partition.definition().properties();
        return TableProperty.IN_MEMORY.valueIn(
                own.containsKey(TableProperty.IN_MEMORY.name())
                        ? own
                        : index.definition().properties());
    }
}
