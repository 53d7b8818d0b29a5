package dev.tarn.schema;

import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;

/** How an AGGREGATE table merges a value column of rows with equal keys. Every other column has NONE. */
public enum Aggregation {
    NONE,
    SUM,
    MIN,
    MAX,
    REPLACE,
    REPLACE_IF_NOT_NULL,
    BITMAP_UNION,
    HLL_UNION,
    QUANTILE_UNION;

    boolean accepts(DataType type) {
        return switch (this) {
            case NONE, REPLACE, REPLACE_IF_NOT_NULL -> true;
            case SUM -> type.isNumeric();
            case MIN, MAX -> type.isNumeric() || type.isMoment() || type.isText();
            case BITMAP_UNION -> type.is(Kind.BITMAP);
            case HLL_UNION -> type.is(Kind.HLL);
            case QUANTILE_UNION -> type.is(Kind.QUANTILE_STATE);
        };
    }

    /** Whether the result depends on the order of the rows. */
    boolean replaces() {
        return this == REPLACE || this == REPLACE_IF_NOT_NULL;
    }
}
