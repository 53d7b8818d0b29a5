package dev.tarn.query.prune;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.FileFilters;
import dev.tarn.catalog.Partition;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.query.scan.FileReader;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.query.usage.ShortcutUse;
import dev.tarn.schema.BucketHash;
import dev.tarn.schema.Column;
import dev.tarn.schema.FileFilter;
import dev.tarn.schema.PartitionBounds;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses a scan's partitions, buckets and files. The query's own filter still runs on what is read. */
public final class Pruner {
    private static final int MOST_HASHED = 100_000;

    private final TableDefinition table;
    private final List<Column> columns;
    private final Region region;
    private final Optional<int[]> hashes;

    private final FileSieve sieve;
    private final ShortcutUse use;

    private Pruner(
            TableDefinition table,
            List<Column> columns,
            Region region,
            Function<Box, FilterProbes> probing,
            ShortcutUse use) {
        this.sieve = new FileSieve(table, region, probing, use);
        this.use = use;
        this.columns = columns;
        this.table = table;
        this.region = region;
        this.hashes = hashes(table.hashColumns(), region);
    }

    public static Selection select(
            Plan.Scan scan,
            List<Scalar> conditions,
            Constants constants,
            Supplier<FileFilters> stored,
            ShortcutUse use) {
        TableDefinition table = scan.table().definition();
        Map<Symbol, Column> columns = new HashMap<>();
        IntStream.range(0, scan.outputs().size())
                .forEach(i -> columns.put(scan.outputs().get(i), scan.columns().get(i)));
        List<FileFilter> filters = FileFilter.of(table);
        RegionFinder finder = new RegionFinder(columns, constants, filters);
        Region region = Region.allOf(conditions.stream()
                .map(condition -> finder.where(condition, true))
                .toList());
        return new Pruner(table, scan.columns(), region, box -> new FilterProbes(box, filters, stored), use)
                .select(scan.partitions());
    }

    /** The files that may hold a row with these values, by their bounds and buckets alone. */
    public static List<DataFile> filesWith(Plan.Scan scan, Map<Column, Object> values, Supplier<FileFilters> stored) {
        Map<Integer, RangeSet<Point>> points = new HashMap<>();
        values.forEach(
                (column, value) -> points.put(column.id(), ImmutableRangeSet.of(Range.singleton(new Point(value)))));
        Region region = new Region(List.of(new Box(points)));
        return new Pruner(
                        scan.table().definition(),
                        List.copyOf(values.keySet()),
                        region,
                        box -> new FilterProbes(box, List.of(), stored),
                        ShortcutUse.UNCOUNTED)
                .select(scan.partitions())
                .files();
    }

    private Selection select(List<Partition> candidates) {
        Range<Point> span = span();
        List<Partition> partitions = candidates.stream()
                .filter(partition -> mayTouch(span, partition.definition().bounds())
                        && region.any(box -> touches(box, partition.definition().bounds())))
                .toList();

        if (partitions.size() < candidates.size()) {
            use.note(Shortcut.PARTITION_PRUNING);
        }

        Map<Integer, BitSet> bucketsByCount = new HashMap<>();
        List<DataFile> files = new ArrayList<>();
        long tablets = 0;
        for (Partition partition : partitions) {
            BitSet buckets =
                    bucketsByCount.computeIfAbsent(partition.definition().buckets(), this::buckets);
            tablets += buckets.cardinality();
            files.addAll(select(partition, buckets));
        }
        return new Selection(partitions, tablets, files);
    }

    /**
     * A file whose values do not match may still replace, or add to, a row of another file that does. So values prune
     * only where the keys have left nothing to merge.
     */
    private List<DataFile> select(Partition partition, BitSet buckets) {
        List<DataFile> files = new ArrayList<>(partition.files());
        if (files.removeIf(file -> !file.statistics().hasRowsIn(buckets))) {
            use.note(Shortcut.BUCKET_PRUNING);
        }
        if (table.model().mergesOnRead()) {
            files.removeIf(file -> sieve.rulesOut(file, table.keyColumns()));
        }
        if (FileReader.unmergedPartitions(table, files).isEmpty()) {
            files.removeIf(file -> sieve.rulesOut(file, columns));
        }
        return files;
    }

    /** All wanted values of the first partition column. */
    private Range<Point> span() {
        List<Integer> ids = table.partitioning().columnIds();
        return ids.isEmpty()
                ? Range.all()
                : region.boxes().stream()
                        .map(box -> box.values(ids.get(0)))
                        .filter(values -> !values.isEmpty())
                        .map(RangeSet::span)
                        .reduce(Range::span)
                        .orElse(Range.all());
    }

    /** A quick test that most of a table's thousands of partitions fail. */
    private static boolean mayTouch(Range<Point> span, PartitionBounds bounds) {
        if (bounds instanceof PartitionBounds.Range range) {
            List<Object> lower = range.lower().values();
            List<Object> upper = range.upper().values();
            return mayTouch(span, lower.isEmpty() ? null : lower.get(0), upper.isEmpty() ? null : upper.get(0));
        }
        return true;
    }

    /** A null end is open. */
    private static boolean mayTouch(Range<Point> span, @Nullable Object least, @Nullable Object greatest) {
        return (least == null
                        || !span.hasUpperBound()
                        || Values.compare(least, span.upperEndpoint().value()) <= 0)
                && (greatest == null
                        || !span.hasLowerBound()
                        || Values.compare(greatest, span.lowerEndpoint().value()) >= 0);
    }

    private boolean touches(Box box, PartitionBounds bounds) {
        List<Integer> ids = table.partitioning().columnIds();
        // A rollup may lack the columns that the bounds speak of.
        if (ids.isEmpty()) {
            return true;
        }
        if (bounds instanceof PartitionBounds.Range range) {
            return box.touches(
                    ids,
                    new Box.Edge(range.lower().values(), !range.lower().thenMaximum()),
                    new Box.Edge(range.upper().values(), range.upper().thenMaximum()));
        }
        return !(bounds instanceof PartitionBounds.Listed listed)
                || listed.isDefault()
                || listed.tuples().stream().anyMatch(tuple -> box.contains(ids, tuple));
    }

    private BitSet buckets(int count) {
        BitSet buckets = new BitSet(count);
        hashes.ifPresentOrElse(
                all -> Arrays.stream(all).forEach(hash -> buckets.set(BucketHash.bucket(hash, count))),
                () -> buckets.set(0, count));
        return buckets;
    }

    /** The bucket hash of every wanted row, where the conditions list the values of all hash columns. */
    private static Optional<int[]> hashes(List<Column> columns, Region region) {
        IntStream.Builder all = IntStream.builder();
        for (Box box : region.boxes()) {
            int[] hashes = {BucketHash.EMPTY};
            for (Column column : columns) {
                List<Point> points = box.points(column.id()).orElse(null);
                if (points == null || (long) hashes.length * points.size() > MOST_HASHED) {
                    return Optional.empty();
                }
                hashes = Arrays.stream(hashes)
                        .flatMap(hash ->
                                points.stream().mapToInt(point -> BucketHash.add(hash, point.value(), column.type())))
                        .toArray();
            }
            Arrays.stream(hashes).forEach(all);
        }
        return columns.isEmpty() ? Optional.empty() : Optional.of(all.build().toArray());
    }
}
