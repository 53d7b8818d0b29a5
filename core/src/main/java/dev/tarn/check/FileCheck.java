package dev.tarn.check;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.DeletedRows;
import dev.tarn.catalog.FileFilters;
import dev.tarn.catalog.FileStatistics;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.BucketHash;
import dev.tarn.schema.Column;
import dev.tarn.schema.FileFilter;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.PartitionRouter;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import dev.tarn.types.Values;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Compares one file's rows, the deleted ones too, with all that the catalog says of them. */
final class FileCheck {
    private static final int LONGEST_SHOWN = 80;

    private final TableDefinition table;
    private final PartitionDefinition partition;
    private final DataFile file;
    private final FileStatistics stated;
    private final FileReader reader;
    private final EngineConnection engine;
    private final FileFilters filters;
    private final Map<Problem, String> found = new EnumMap<>(Problem.class);

    FileCheck(
            Table index,
            Partition partition,
            DataFile file,
            FileReader reader,
            EngineConnection engine,
            FileFilters filters) {
        this.table = index.definition();
        this.partition = partition.definition();
        this.file = file;
        this.stated = file.statistics();
        this.reader = reader;
        this.engine = engine;
        this.filters = filters;
    }

    /** The first case of each problem. */
    Map<Problem, String> run() {
        long rows = checkColumns();
        if (rows != stated.rows()) {
            found.put(Problem.ROW_COUNT, "it has " + rows + " rows instead of " + stated.rows());
        } else if (file.deleted().complement(rows).count()
                != rows - file.deleted().count()) {
            found.put(Problem.ROW_COUNT, "rows beyond its last are marked as deleted");
        }
        checkPlaces();
        if (!file.isInline()) {
            FileFilter.of(table).forEach(this::checkFilter);
        }
        return found;
    }

    static List<@Nullable Object> values(Rows row) {
        @Nullable Object[] values = new Object[row.fields().size()];
        Arrays.setAll(values, row::get);
        return Arrays.asList(values);
    }

    /** The row's first values, for a message. */
    static String shown(Rows row, int count) {
        String text = IntStream.range(0, count)
                .mapToObj(i -> Objects.requireNonNullElse(row.text(i), "NULL"))
                .collect(Collectors.joining(", "));
        return "(" + Ascii.truncate(text, LONGEST_SHOWN, "...") + ")";
    }

    /** Gives the number of rows. */
    private long checkColumns() {
        List<Column> columns = table.model().storedColumns().stream()
                .filter(column -> file.bounds(column).isPresent())
                .toList();
        FileExtremes actual = FileExtremes.of(file, columns, reader, engine);
        actual.columns().forEach((column, held) -> {
            ColumnBounds bounds = file.bounds(column).orElseThrow();
            // Queries take the least and greatest of such a column from its bounds.
            boolean exact = !column.type().isText() && !column.type().isFloating();
            if (held.nulls() != bounds.nulls()) {
                note(Problem.BOUNDS, column.name() + " has " + held.nulls() + " NULLs instead of " + bounds.nulls());
            } else if (breaks(bounds.least(), held.least(), -1, exact)
                    || breaks(bounds.greatest(), held.greatest(), 1, exact)) {
                note(Problem.BOUNDS, column.name() + " runs " + range(held) + " instead of " + range(bounds));
            }
        });
        return actual.rows();
    }

    private static boolean breaks(@Nullable Object bound, @Nullable Object extreme, int side, boolean exact) {
        if (bound == null || extreme == null) {
            return bound != null && exact;
        }
        int order = Integer.signum(Values.compare(extreme, bound));
        return exact ? order != 0 : order == side;
    }

    private static String range(ColumnBounds bounds) {
        return Ascii.truncate("from " + bounds.least() + " to " + bounds.greatest(), LONGEST_SHOWN, "...");
    }

    /** One pass in the file's order, for what follows from a row's key. */
    private void checkPlaces() {
        List<Column> sorted = table.sortColumns();
        List<Column> columns = ColumnSql.with(ColumnSql.with(sorted, table.partitionColumns()), table.hashColumns());
        int[] routed =
                table.partitionColumns().stream().mapToInt(columns::indexOf).toArray();
        int[] hashed = table.hashColumns().stream().mapToInt(columns::indexOf).toArray();
        PartitionRouter router = new PartitionRouter(List.of(partition));
        long[] buckets = new long[partition.buckets()];
        List<?> previous = List.of();
        try (Rows rows = columns.isEmpty() ? Rows.of(List.of(), List.of()) : read(columns)) {
            while (rows.next()) {
                List<@Nullable Object> row = values(rows);
                List<?> key = row.subList(0, sorted.size());
                checkKey(previous, key, rows);
                previous = key;
                if (routed.length > 0 && router.route(pick(row, routed)) == PartitionRouter.NO_PARTITION) {
                    note(Problem.ROUTING, "the row " + shown(rows, row.size()) + " is outside its partition");
                }
                buckets[bucket(row, hashed, columns)]++;
            }
        }
        checkBuckets(buckets, hashed.length > 0);
    }

    private void checkKey(List<?> previous, List<?> key, Rows row) {
        if (Values.compareTuples(previous, key) > 0 && !found.containsKey(Problem.ORDER)) {
            note(Problem.ORDER, "the key " + shown(row, key.size()) + " follows a greater one");
        }
        if ((compareStart(key, stated.leastKey()) < 0 || compareStart(key, stated.greatestKey()) > 0)
                && !found.containsKey(Problem.BOUNDS)) {
            note(Problem.BOUNDS, "the key " + shown(row, key.size()) + " is outside its range of keys");
        }
    }

    private static int compareStart(List<?> key, List<?> shortKey) {
        int length = Math.min(key.size(), shortKey.size());
        return Values.compareTuples(key.subList(0, length), shortKey.subList(0, length));
    }

    private int bucket(List<@Nullable Object> row, int[] hashed, List<Column> columns) {
        int hash = BucketHash.EMPTY;
        for (int place : hashed) {
            hash = BucketHash.add(hash, row.get(place), columns.get(place).type());
        }
        return BucketHash.bucket(hash, partition.buckets());
    }

    private void checkBuckets(long[] counted, boolean byHash) {
        stated.rowsByBucket().keySet().stream()
                .filter(bucket -> bucket < 0 || bucket >= counted.length)
                .forEach(bucket -> note(Problem.ROUTING, "its partition has no bucket " + bucket));
        for (int bucket = 0; byHash && !found.containsKey(Problem.ROW_COUNT) && bucket < counted.length; bucket++) {
            long listed = stated.rowsByBucket().getOrDefault(bucket, 0L);
            if (counted[bucket] != listed) {
                note(Problem.ROUTING, "bucket " + bucket + " has " + counted[bucket] + " rows instead of " + listed);
            }
        }
    }

    /** A file without the filter is merely read. */
    private void checkFilter(FileFilter filter) {
        FileFilters.Key key = FileFilters.Key.of(file, filter.name());
        if (!filters.has(key)) {
            return;
        }
        Predicate<long[]> holds = filters.find(key);
        List<Column> column = List.of(filter.column());
        try (Rows rows = engine.query(
                "SELECT DISTINCT * FROM (" + allRows(column) + ")",
                List.of(filter.column().field()))) {
            while (rows.next()) {
                LongStream.Builder hashes = LongStream.builder();
                filter.hashes(rows.get(0), hashes);
                if (!holds.test(hashes.build().toArray())) {
                    note(Problem.FILTER, "the filter of " + filter.column().name() + " lacks " + shown(rows, 1));
                    return;
                }
            }
        }
    }

    private Rows read(List<Column> columns) {
        List<Field> fields = Lists.transform(columns, Column::field);
        return file.isInline()
                ? Rows.of(fields, FileReader.inlineRows(file.withDeleted(DeletedRows.NONE), columns))
                : engine.query(allRows(columns), fields);
    }

    private String allRows(List<Column> columns) {
        return reader.stored(List.of(file.withDeleted(DeletedRows.NONE)), columns);
    }

    private static List<@Nullable Object> pick(List<@Nullable Object> row, int[] places) {
        @Nullable Object[] picked = new Object[places.length];
        Arrays.setAll(picked, i -> row.get(places[i]));
        return Arrays.asList(picked);
    }

    private void note(Problem problem, String detail) {
        found.putIfAbsent(problem, detail);
    }
}
