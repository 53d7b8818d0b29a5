package dev.tarn.formats;

import dev.tarn.types.Field;
import java.util.List;
import java.util.Optional;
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

    /** How another engine gets at least the wanted rows. Empty if it cannot read them as Tarn does. */
    default Optional<SharedRows> share(Supplier<WantedRows> wanted) {
        return Optional.empty();
    }

    /** Whether these are rows that Tarn has at hand, as those of a system table. */
    default boolean isListed() {
        return false;
    }

    static TableSource listed(RowSource rows) {
        return new Whole(rows, Optional::empty, true);
    }

    static TableSource of(RowSource rows, Supplier<Optional<SharedRows>> shared) {
        return new Whole(rows, shared, false);
    }

    /** One that gives all its rows, whichever are wanted. */
    record Whole(RowSource rows, Supplier<Optional<SharedRows>> shared, boolean isListed) implements TableSource {
        @Override
        public List<Field> fields() {
            return rows.fields();
        }

        @Override
        public Read read(Supplier<WantedRows> wanted) {
            return new Read(rows, "");
        }

        @Override
        public Optional<SharedRows> share(Supplier<WantedRows> wanted) {
            return shared.get();
        }
    }
}
