package dev.tarn.write;

import dev.tarn.catalog.Content;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.schema.BucketHash;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionRouter;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes files that the catalog holds, out of rows that are at hand. It needs no engine. */
final class InlineFiles {
    static final int MOST_ROWS = 100;
    private static final int MOST_CHARACTERS = 32 * 1024;

    private final Table index;
    private final TableDefinition table;
    private final List<Column> columns;

    /** The columns start with the keys. */
    InlineFiles(Table index, List<Column> columns) {
        this.index = index;
        this.table = index.definition();
        this.columns = columns;
    }

    /** The catalog is one copy, so it takes no rows that should have several. */
    static boolean suit(long rows, List<Partition> partitions) {
        return rows <= MOST_ROWS
                && partitions.stream()
                        .allMatch(partition -> partition.definition().replicas().total() == 1);
    }

    static boolean areSmall(List<List<@Nullable Object>> rows) {
        return rows.stream()
                        .flatMap(List::stream)
                        .mapToLong(InlineFiles::characters)
                        .sum()
                <= MOST_CHARACTERS;
    }

    private static long characters(@Nullable Object value) {
        if (value instanceof List<?> parts) {
            return parts.stream()
                    .mapToLong(part -> Long.BYTES + characters(part))
                    .sum();
        }
        return value instanceof String text ? text.length() : 0;
    }

    /** Empty if a row has no partition, or if rows would have to be merged. The engine deals with both. */
    Optional<NewRun> route(List<List<@Nullable Object>> rows, List<Partition> partitions) {
        if (table.model().merges() && rows.stream().map(this::key).distinct().count() < rows.size()) {
            return Optional.empty();
        }
        PartitionRouter router = new PartitionRouter(
                partitions.stream().map(Partition::definition).toList());
        Map<Integer, List<List<@Nullable Object>>> routed = rows.stream()
                .collect(Collectors.groupingBy(row -> router.route(valuesOf(table.partitionColumns(), row))));
        if (routed.containsKey(PartitionRouter.NO_PARTITION)) {
            return Optional.empty();
        }
        return Optional.of(new NewRun(
                routed.keySet().stream().map(partitions::get).toList(),
                routed.entrySet().stream()
                        .map(entry -> file(partitions.get(entry.getKey()), entry.getValue()))
                        .toList()));
    }

    DataFile file(Partition partition, List<List<@Nullable Object>> unsorted) {
        List<List<@Nullable Object>> rows = new ArrayList<>(unsorted);
        List<Column> order = table.sortColumns();
        rows.sort(Comparator.comparing(row -> valuesOf(order, row), Values::compareTuples));
        FileSummary summary =
                new FileSummary(table, columns, type -> type.isNumeric() || type.isMoment() || type.isText());
        rows.forEach(row -> summary.add(row, bucket(row, partition)));
        return DataFile.unlisted(index, partition.id(), Content.Inline.of(rows), columns, summary.statistics());
    }

    private int bucket(List<@Nullable Object> row, Partition partition) {
        int hash = table.distribution().isRandom() ? (int) partition.visibleVersion() : BucketHash.EMPTY;
        for (Column column : table.hashColumns()) {
            hash = BucketHash.add(hash, row.get(columns.indexOf(column)), column.type());
        }
        return BucketHash.bucket(hash, partition.definition().buckets());
    }

    private List<@Nullable Object> key(List<@Nullable Object> row) {
        return row.subList(0, table.keyCount());
    }

    private List<@Nullable Object> valuesOf(List<Column> wanted, List<@Nullable Object> row) {
        List<@Nullable Object> values = new ArrayList<>();
        wanted.forEach(column -> values.add(row.get(columns.indexOf(column))));
        return values;
    }
}
