package dev.tarn.formats;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Rows to write as files. Columns are given by their index, and partition columns stay in the files. */
public record Export(RowSource rows, FileFormat format, List<Integer> partitionBy, List<Integer> sortBy) {
    /**
     * A file that was written.
     *
     * @param partition the text of each partition column, or nothing for the one file of an export without partitions
     */
    public record File(Path path, List<Optional<String>> partition, long rows) {}
}
