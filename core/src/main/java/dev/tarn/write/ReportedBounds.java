package dev.tarn.write;

import com.google.common.primitives.Floats;
import dev.tarn.catalog.ColumnBounds;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what the engine reports of a column that it wrote. A bound that is too narrow loses rows, so doubt means none. */
final class ReportedBounds {
    private ReportedBounds() {}

    static Optional<ColumnBounds> read(Map<?, ?> reported, DataType type) {
        if (type.isNested() || !(reported.get("null_count") instanceof String nulls)) {
            return Optional.empty();
        }
        // NaN sorts above all numbers, and the engine's bounds leave it out.
        boolean mayHoldNan = type.isFloating() && !"false".equals(reported.get("has_nan"));
        return Optional.of(new ColumnBounds(
                bound(reported, "min", type), mayHoldNan ? null : bound(reported, "max", type), Long.parseLong(nulls)));
    }

    /** LARGEINT and a wide DECIMAL are stored as text, whose order is not the numbers'. */
    static boolean exist(DataType type) {
        return type.isText()
                || type.isMoment()
                || type.isIp()
                || type.is(Kind.BOOLEAN)
                || (type.isNumeric() && !type.is(Kind.LARGEINT) && !type.is(Kind.DECIMAL256));
    }

    private static @Nullable Object bound(Map<?, ?> reported, String side, DataType type) {
        if (!exist(type)
                || !(reported.get(side) instanceof String text)
                || !"true".equals(reported.get(side + "_is_exact"))) {
            return null;
        }
        return switch (type.kind()) {
            case CHAR, VARCHAR, STRING -> text;
            case FLOAT -> Floats.tryParse(text);
            case IPV4 -> Long.valueOf(text);
            case IPV6 -> new BigInteger(text, 16);
            default -> Conversions.cast(text, DataType.STRING, type, ZoneOffset.UTC);
        };
    }
}
