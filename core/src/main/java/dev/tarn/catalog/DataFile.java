package dev.tarn.catalog;

import dev.tarn.schema.Column;
import dev.tarn.schema.TableModel;
import dev.tarn.storage.StoredFile;
import dev.tarn.types.DataType;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Sorted rows of one partition of one index, as of one catalog version.
 *
 * @param run orders the files of a partition by age. Those of one write share it, and in a table that merges rows, no
 *     key occurs twice in a run.
 * @param fromVersion the catalog version that published it
 * @param columns the ids and types of the columns that it holds, which the table may have changed since
 * @param statistics of all its rows, the deleted ones too
 */
public record DataFile(
        long id,
        long partitionId,
        long indexId,
        long run,
        long fromVersion,
        Content content,
        Map<Integer, DataType> columns,
        FileStatistics statistics,
        DeletedRows deleted) {
    static final Comparator<DataFile> OLDEST_FIRST =
            Comparator.comparingLong(DataFile::run).thenComparingLong(DataFile::id);

    /** A file that has no id yet. {@link TableEdit#add} gives it one. */
    public static DataFile unlisted(
            Table index, long partitionId, Content content, List<Column> columns, FileStatistics statistics) {
        Map<Integer, DataType> types = new LinkedHashMap<>();
        columns.forEach(column -> types.put(column.id(), column.type()));
        return new DataFile(0, partitionId, index.indexId(), 0, 0, content, types, statistics, DeletedRows.NONE);
    }

    /** Without the deleted ones. */
    public long rows() {
        return statistics.rows() - deleted.count();
    }

    public long bytes() {
        return content.bytes();
    }

    public boolean isInline() {
        return content instanceof Content.Inline;
    }

    /** For a file that is not inline. */
    public StoredFile stored() {
        return ((Content.Stored) content).file();
    }

    /** Whether the file has this column with its present type. */
    public boolean holds(Column column) {
        return column.type().equals(columns.get(column.id()));
    }

    /** What is known of the values that a scan gives for this column. */
    public Optional<ColumnBounds> bounds(Column column) {
        return holds(column) ? statistics.bounds(column.id()) : Optional.empty();
    }

    public boolean mayHoldTombstones() {
        return holds(TableModel.DELETE_SIGN)
                && !bounds(TableModel.DELETE_SIGN).equals(Optional.of(new ColumnBounds(0L, 0L, 0)));
    }

    public DataFile withDeleted(DeletedRows rows) {
        return new DataFile(id, partitionId, indexId, run, fromVersion, content, columns, statistics, rows);
    }

    DataFile listedAs(long newId, long newRun) {
        return new DataFile(newId, partitionId, indexId, newRun, 0, content, columns, statistics, deleted);
    }
}
