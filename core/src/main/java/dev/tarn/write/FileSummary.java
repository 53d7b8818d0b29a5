package dev.tarn.write;

import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.FileStatistics;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import dev.tarn.types.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gathers what the catalog keeps about a file from its rows, which come in their sorted order. */
public final class FileSummary {
    /** A bound or a short key with longer text is left out, to keep the catalog small. */
    private static final int LONGEST_TEXT = 256;

    private final List<Column> columns;
    private final List<Column> shortKey;
    private final List<Extremes> extremes;
    private final Map<Integer, Long> rowsByBucket = new HashMap<>();
    private List<@Nullable Object> first = List.of();
    private List<@Nullable Object> last = List.of();
    private long rows;

    private static final class Extremes {
        final boolean kept;

        @Nullable
        Object least;

        @Nullable
        Object greatest;

        long nulls;

        Extremes(boolean kept) {
            this.kept = kept;
        }

        void add(@Nullable Object value) {
            if (value == null) {
                nulls++;
            } else if (kept && least == null) {
                least = value;
                greatest = value;
            } else if (kept && Values.compare(value, greatest) > 0) {
                greatest = value;
            } else if (kept && Values.compare(value, least) < 0) {
                least = value;
            }
        }
    }

    FileSummary(TableDefinition table, List<Column> columns, Predicate<DataType> bounded) {
        this.columns = columns;
        this.shortKey = table.shortKeyColumns();
        this.extremes = columns.stream()
                .map(column -> new Extremes(bounded.test(column.type())))
                .toList();
    }

    /** For a Parquet file, which gets bounds for the same types as one that the engine writes. */
    public static FileSummary ofParquet(TableDefinition table) {
        return new FileSummary(table, table.model().storedColumns(), ReportedBounds::exist);
    }

    public void add(List<@Nullable Object> row, int bucket) {
        first = rows++ == 0 ? row : first;
        last = row;
        rowsByBucket.merge(bucket, 1L, Long::sum);
        for (int i = 0; i < extremes.size(); i++) {
            extremes.get(i).add(row.get(i));
        }
    }

    public long rows() {
        return rows;
    }

    /** For a file that has rows. */
    public FileStatistics statistics() {
        Map<Integer, ColumnBounds> bounds = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            Extremes found = extremes.get(i);
            bounds.put(columns.get(i).id(), new ColumnBounds(bound(found.least), bound(found.greatest), found.nulls));
        }
        return new FileStatistics(rowsByBucket, shortKeyOf(first), shortKeyOf(last), bounds);
    }

    /** A greatest value promises other engines that there is no NaN. */
    private static @Nullable Object bound(@Nullable Object value) {
        return isLong(value) || (value instanceof Number number && Double.isNaN(number.doubleValue())) ? null : value;
    }

    private List<@Nullable Object> shortKeyOf(List<@Nullable Object> row) {
        List<@Nullable Object> key = new ArrayList<>();
        shortKey.forEach(column -> key.add(row.get(columns.indexOf(column))));
        return key.stream().anyMatch(FileSummary::isLong) ? List.of() : key;
    }

    static boolean isLong(@Nullable Object value) {
        return value instanceof String text && text.length() > LONGEST_TEXT;
    }
}
