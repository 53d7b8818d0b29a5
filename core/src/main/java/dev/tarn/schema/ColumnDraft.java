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
        String comment,
        @Nullable Long firstNumber) {
    /** A column without AUTO_INCREMENT. */
    public ColumnDraft(
            Word name,
            DataType type,
            Set<Flag> flags,
            Aggregation aggregation,
            @Nullable ColumnDefault defaultValue,
            @Nullable ColumnDefault onUpdate,
            String comment) {
        this(name, type, flags, aggregation, defaultValue, onUpdate, comment, null);
    }

    public enum Flag {
        KEY,
        NOT_NULL,
        DEFAULT_NULL
    }

    public ColumnDraft {
        flags = Set.copyOf(flags);
    }

    boolean has(Flag flag) {
        return flags.contains(flag);
    }

    boolean isGenerated() {
        return defaultValue != null && defaultValue.kind() == ColumnDefault.Kind.GENERATED;
    }

    boolean isAutoIncrement() {
        return firstNumber != null;
    }

    /** The default with AUTO_INCREMENT or ON UPDATE folded into it. */
    @Nullable
    ColumnDefault storedDefault() {
        if (firstNumber != null) {
            return new ColumnDefault(ColumnDefault.Kind.AUTO_INCREMENT, firstNumber.toString());
        }
        return onUpdate == null
                ? defaultValue
                : new ColumnDefault(ColumnDefault.Kind.UPDATE_TIMESTAMP, onUpdate.text());
    }
}
