package dev.tarn.formats;

import dev.tarn.types.Field;
import java.util.List;
import java.util.function.Supplier;

/** A table outside the warehouse, which may leave files out once it knows what a query wants. */
public interface TableSource {
    /** @param detail what was chosen, for EXPLAIN, or empty */
    record Read(RowSource rows, String detail) {}

    List<Field> fields();

    /** How many of the last fields {@code *} leaves out. */
    default int hiddenFields() {
        return 0;
    }

    /** At least the wanted rows. A source that cannot choose need not ask which they are. */
    Read read(Supplier<WantedRows> wanted);

    static TableSource of(RowSource rows) {
        return new TableSource() {
            @Override
            public List<Field> fields() {
                return rows.fields();
            }

            @Override
            public Read read(Supplier<WantedRows> wanted) {
                return new Read(rows, "");
            }
        };
    }
}
