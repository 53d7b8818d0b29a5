package dev.tarn.formats;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Rows to write as files. Columns are given by their index, and partition columns stay in the files.
 *
 * @param bucketBy the columns whose hash spreads the rows over buckets
 */
public record Export(
        RowSource rows,
        FileFormat format,
        List<Integer> bucketBy,
        List<Integer> partitionBy,
        List<Integer> sortBy,
        Layout layout) {
    /** How many there are of {@link #bucketBy}. */
    public static final int BUCKETS = 64;

    static final String STATEMENT = "CTAS query";

    private static final long FEW_ROWS = 1_000_000;

    /**
     * @param ordered whether the files, in their order, must hold the rows in the query's
     * @param maxFileBytes where text and Parquet go on in a new file: text exactly, Parquet roughly
     * @param compression Parquet's codec, or {@code none}
     * @param nullText what stands for NULL in text; a value that equals it is quoted
     * @param typeRow whether a row with the columns' types follows the header of text
     */
    public record Layout(boolean ordered, long maxFileBytes, String compression, String nullText, boolean typeRow) {
        public static final long UNLIMITED = Long.MAX_VALUE;
    }

    /**
     * A file that was written.
     *
     * @param partition the bucket, if there are any, then the text of each partition column; or nothing without rows
     */
    public record File(Path path, List<Optional<String>> partition, long rows) {}

    public static void requireFewPartitions(long count) {
        PartitionNumbers.requireFew(count, STATEMENT);
    }

    /** Keeping the order makes the engine hold rows back, so it is given up where nobody asked for it and rows are many. */
    boolean keepsOrder() {
        return layout.ordered() || !sortBy.isEmpty() || rows.estimatedRows() < FEW_ROWS;
    }

    public boolean divided() {
        return !bucketBy.isEmpty() || !partitionBy.isEmpty();
    }
}
