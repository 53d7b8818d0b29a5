package dev.tarn.write;

import dev.tarn.engine.Callbacks;
import dev.tarn.engine.InputVector;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.OutputVector;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.schema.BucketHash;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionRouter;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each row of one write its file, and counts the rows of each tablet as they pass. */
final class TabletRouter implements Placing {
    private final List<Column> partitionColumns;
    private final List<Column> hashColumns;
    private final FileLayout layout;
    private final ToIntFunction<List<?>> routing;
    private final AtomicInteger chunks = new AtomicInteger();
    private long[] @Nullable [] tabletRows;

    /** For rows that know their partition. */
    TabletRouter(TableDefinition table, FileLayout layout) {
        this(table, layout, tuple -> PartitionRouter.NO_PARTITION);
    }

    TabletRouter(TableDefinition table, FileLayout layout, ToIntFunction<List<?>> routing) {
        this.routing = routing;
        this.partitionColumns = table.partitionColumns();
        this.hashColumns = table.hashColumns();
        this.layout = layout;
        this.tabletRows = new long[layout.partitions().size()][];
    }

    @Override
    public String fileSql(String wanted, Callbacks callbacks) {
        List<DataType> parameters = new ArrayList<>(List.of(DataType.BOOLEAN));
        List<String> arguments = new ArrayList<>(List.of(wanted));
        for (List<Column> columns : List.of(partitionColumns, hashColumns)) {
            columns.forEach(column -> parameters.add(column.type()));
            columns.forEach(column -> arguments.add(column.physicalName()));
        }
        return callbacks.call(this::route, parameters, arguments, DataType.BIGINT);
    }

    /** The same for rows that know their {@link Address#PARTITION}. */
    String placedFileSql(Callbacks callbacks) {
        Map<Long, Integer> positions = new ConcurrentHashMap<>();
        layout.partitions().forEach(partition -> positions.put(partition.id(), positions.size()));
        JavaFunction.Body place = (arguments, rows, files) -> {
            int[] partitions = new int[rows];
            Arrays.setAll(
                    partitions,
                    row -> positions.computeIfAbsent(arguments.get(0).getLong(row), this::positionOf));
            route(partitions, arguments.subList(1, arguments.size()), files);
        };
        List<Column> columns = ColumnSql.with(List.of(Address.PARTITION), hashColumns);
        return callbacks.call(
                place,
                columns.stream().map(Column::type).toList(),
                columns.stream().map(Column::physicalName).toList(),
                DataType.BIGINT);
    }

    private int positionOf(long partitionId) {
        return IntStream.range(0, layout.partitions().size())
                .filter(i -> layout.partitions().get(i).id() == partitionId)
                .findFirst()
                .orElseThrow();
    }

    FileLayout layout() {
        return layout;
    }

    /** For each file that has rows, its rows by bucket. */
    synchronized Map<Long, Map<Integer, Long>> rowsByFile() {
        Map<Long, Map<Integer, Long>> files = new HashMap<>();
        for (int partition = 0; partition < tabletRows.length; partition++) {
            long[] rows = tabletRows[partition];
            for (int bucket = 0; rows != null && bucket < rows.length; bucket++) {
                if (rows[bucket] > 0) {
                    files.computeIfAbsent(layout.fileOf(partition, bucket), file -> new HashMap<>())
                            .put(bucket, rows[bucket]);
                }
            }
        }
        return files;
    }

    synchronized long rows() {
        return IntStream.range(0, tabletRows.length).mapToLong(this::rowsOf).sum();
    }

    synchronized long rowsOf(int partition) {
        long[] rows = partition < tabletRows.length ? tabletRows[partition] : null;
        return rows == null ? 0 : Arrays.stream(rows).sum();
    }

    private void route(List<InputVector> arguments, int rows, OutputVector files) {
        int firstHashed = 1 + partitionColumns.size();
        int[] partitions = partitions(arguments.get(0), arguments.subList(1, firstHashed), rows);
        route(partitions, arguments.subList(firstHashed, arguments.size()), files);
    }

    private void route(int[] partitions, List<InputVector> hashed, OutputVector files) {
        int rows = partitions.length;
        int[] buckets = hashColumns.isEmpty() ? turns(partitions) : hashes(hashed, rows);
        for (int row = 0; row < rows; row++) {
            if (partitions[row] == PartitionRouter.NO_PARTITION) {
                files.set(row, null);
            } else {
                buckets[row] = BucketHash.bucket(buckets[row], layout.buckets(partitions[row]));
                files.setLong(row, layout.fileOf(partitions[row], buckets[row]));
            }
        }
        count(partitions, buckets);
    }

    private int[] partitions(InputVector wanted, List<InputVector> columns, int rows) {
        int[] partitions = new int[rows];
        @Nullable Object[] values = new Object[columns.size()];
        List<@Nullable Object> tuple = Arrays.asList(values);
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < values.length; i++) {
                values[i] = columns.get(i).get(row);
            }
            partitions[row] =
                    Boolean.TRUE.equals(wanted.get(row)) ? routing.applyAsInt(tuple) : PartitionRouter.NO_PARTITION;
        }
        return partitions;
    }

    private static int[] hashes(List<InputVector> columns, int rows) {
        int[] hashes = new int[rows];
        Arrays.fill(hashes, BucketHash.EMPTY);
        for (InputVector column : columns) {
            DataType type = column.type();
            int width = type.isInteger() && type.bits() <= Long.SIZE ? BucketHash.width(type) : 0;
            for (int row = 0; row < rows; row++) {
                hashes[row] = width > 0 && !column.isNull(row)
                        ? BucketHash.addNumber(hashes[row], column.getLong(row), width)
                        : BucketHash.add(hashes[row], column.get(row), type);
            }
        }
        return hashes;
    }

    /** RANDOM buckets take turns, a chunk of rows each. Each write begins one bucket further on. */
    private int[] turns(int[] partitions) {
        int chunk = chunks.getAndIncrement();
        return Arrays.stream(partitions)
                .map(partition -> partition == PartitionRouter.NO_PARTITION
                        ? 0
                        : chunk + (int) layout.partitions().get(partition).visibleVersion())
                .toArray();
    }

    private synchronized void count(int[] partitions, int[] buckets) {
        if (tabletRows.length < layout.partitions().size()) {
            tabletRows = Arrays.copyOf(tabletRows, layout.partitions().size());
        }
        for (int row = 0; row < partitions.length; row++) {
            if (partitions[row] == PartitionRouter.NO_PARTITION) {
                continue;
            }
            long[] rows = tabletRows[partitions[row]];
            if (rows == null) {
                rows = new long[layout.buckets(partitions[row])];
                tabletRows[partitions[row]] = rows;
            }
            rows[buckets[row]]++;
        }
    }
}
