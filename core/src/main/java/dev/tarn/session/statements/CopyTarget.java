package dev.tarn.session.statements;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.Table;
import dev.tarn.write.Load;
import dev.tarn.write.StagedWrite;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the rows of a COPY INTO go. */
interface CopyTarget {
    /** The columns that the rows must fit. */
    Table table();

    /** The snapshot that an Iceberg table has before the statement. */
    default @Nullable Long baseSnapshot() {
        return null;
    }

    /** Commits the rows and the record of those that were rejected, and gives their number. */
    long append(Load load, Consumer<Change> record);

    /** A table of the warehouse, whose rows and record share one commit. */
    record Stored(Table table, StatementContext context) implements CopyTarget {
        @Override
        public long append(Load load, Consumer<Change> record) {
            try (StagedWrite write = context.writer().stage(table, load)) {
                write.commit(record);
                return write.rows();
            }
        }
    }
}
