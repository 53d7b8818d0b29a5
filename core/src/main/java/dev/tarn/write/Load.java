package dev.tarn.write;

import dev.tarn.catalog.Partition;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.RowSource;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one write.
 *
 * @param parts the same rows again, numbered and with their places. They are read only to find a rejected row, since
 *     numbering would keep a load to one thread. Without parts, a rejected row is named by its values.
 * @param partitions those that may take rows, which can be fewer than the table has
 */
public record Load(
        RowSource rows,
        Supplier<List<FileTable.Part>> parts,
        ColumnMapping columns,
        List<Partition> partitions,
        Fitting fitting,
        @Nullable Sieve sieve) {
    public Load {
        partitions = List.copyOf(partitions);
    }

    public Load(
            RowSource rows,
            Supplier<List<FileTable.Part>> parts,
            ColumnMapping columns,
            List<Partition> partitions,
            Fitting fitting) {
        this(rows, parts, columns, partitions, fitting, null);
    }

    /** The rows of a query, which have no places. */
    public Load(RowSource rows, ColumnMapping columns, List<Partition> partitions, Fitting fitting) {
        this(rows, List::of, columns, partitions, fitting);
    }
}
