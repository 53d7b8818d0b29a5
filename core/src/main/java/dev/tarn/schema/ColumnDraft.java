package dev.tarn.schema;

import dev.tarn.types.DataType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column as declared, before any rule has been checked. */
public record ColumnDraft(
        Word name,
        DataType type,
        Set<Flag> flags,
        Aggregation aggregation,
        @Nullable ColumnDefault defaultValue,
        @Nullable ColumnDefault onUpdate,
        String comment) {

    public enum Flag {
        KEY,
        NOT_NULL,
        DEFAULT_NULL,
        AUTO_INCREMENT
    }

    public ColumnDraft {
        flags = Set.copyOf(flags);
    }

    boolean has(Flag flag) {
        return flags.contains(flag);
    }
}
