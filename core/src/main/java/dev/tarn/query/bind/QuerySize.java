package dev.tarn.query.bind;

import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.util.IdentityHashMap;

/**
 * Bounds what one statement grows to as it is bound. A short text can double at every level: views that each read the
 * next twice, BETWEEN within BETWEEN, a struct of two structs.
 */
final class QuerySize {
    private static final int MOST_SELECTS = 5_000;
    private static final int MOST_COLUMNS = 10_000;
    private static final int MOST_TYPE_PARTS = 10_000;
    private static final int DEEPEST_TYPE = 64;

    private final IdentityHashMap<Scalar, Long> parts = new IdentityHashMap<>();
    private int selects;

    Bound select(Bound selected) {
        if (++selects > MOST_SELECTS) {
            throw exceeded(
                    "The query has more than " + MOST_SELECTS + " SELECTs, with its views expanded",
                    "Store a part of it in a table first, and give constant rows as VALUES.");
        }
        if (selected.attributes().size() > MOST_COLUMNS) {
            throw exceeded("A SELECT has more than " + MOST_COLUMNS + " columns", "Select fewer.");
        }
        return selected;
    }

    Scalar expression(Scalar value) {
        Plans.requireFewParts(partsOf(value));
        if (!(value instanceof Scalar.Reference) && partsOf(value.type(), 0) > MOST_TYPE_PARTS) {
            throw exceeded("The type of this value has more than " + MOST_TYPE_PARTS + " parts", "Use JSON.");
        }
        return value;
    }

    /** A part that stands in several places counts in each, and is visited once. */
    private long partsOf(Scalar value) {
        if (value.children().isEmpty()) {
            return 1;
        }
        Long known = parts.get(value);
        if (known == null) {
            known = 1 + value.children().stream().mapToLong(this::partsOf).sum();
            parts.put(value, known);
        }
        return known;
    }

    private static long partsOf(DataType type, int depth) {
        if (depth > DEEPEST_TYPE) {
            throw exceeded("The type of this value nests more than " + DEEPEST_TYPE + " levels deep", "Use JSON.");
        }
        long count = 0;
        for (Field child : type.children()) {
            count += count > MOST_TYPE_PARTS ? 0 : 1 + partsOf(child.type(), depth + 1);
        }
        return count;
    }

    private static TarnException exceeded(String reason, String fix) {
        return new TarnException(ErrorCode.LIMIT_EXCEEDED, reason, fix);
    }
}
