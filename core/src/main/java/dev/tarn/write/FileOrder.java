package dev.tarn.write;

import dev.tarn.catalog.Partition;
import dev.tarn.schema.Column;
import dev.tarn.schema.FileFilter;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.TableDefinition;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * All that another machine must know to write the files of one index. Only the JDK's collections are in it, since that
 * machine may have other versions of libraries.
 *
 * @param folders the path or URL of the write's folder on each backend that is up
 */
public record FileOrder(
        TableDefinition table, List<Target> partitions, Map<Long, String> folders, List<FileFilter> filters)
        implements Serializable {
    /** About where the engine begins another file. */
    public static final long MOST_FILE_ROWS = 2 * FileLayout.ROWS_PER_FILE;

    /**
     * A partition that may take rows.
     *
     * @param shares for each bucket, the first of those that one task should write together
     * @param groups for each bucket, the first of those that have the same backends, and so can share a file
     * @param backends by group
     */
    public record Target(
            long id,
            PartitionDefinition definition,
            List<Integer> shares,
            List<Integer> groups,
            Map<Integer, Set<Long>> backends)
            implements Serializable {}

    /** @param backends those of each bucket */
    static Target target(Partition partition, double expectedRows, List<Set<Long>> backends) {
        FileLayout layout = new FileLayout(List.of(partition), only -> expectedRows, only -> backends);
        List<Integer> shares = IntStream.range(0, backends.size())
                .mapToObj(bucket -> (int) layout.fileOf(0, bucket))
                .toList();
        List<Integer> groups =
                shares.stream().map(share -> (int) layout.groupOf(share)).toList();
        return new Target(
                partition.id(),
                partition.definition(),
                shares,
                groups,
                groups.stream()
                        .distinct()
                        .collect(Collectors.toMap(group -> group, group -> new HashSet<>(backends.get(group)))));
    }

    public List<Column> columns() {
        return table.model().storedColumns();
    }

    /** Whether rows with equal keys must become one. Those of a clustered table have, in an order of their own. */
    public boolean merges() {
        return table.model().merges() && !table.isClustered();
    }
}
