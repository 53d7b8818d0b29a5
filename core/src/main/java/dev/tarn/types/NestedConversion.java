package dev.tarn.types;

import dev.tarn.types.DataType.Kind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Casts from and to JSON, ARRAY, MAP and STRUCT.
 *
 * @param strict whether a part that does not fit makes the whole NULL, rather than only itself
 */
record NestedConversion(ZoneId zone, boolean strict) {
    interface Part {
        @Nullable
        Object convert(Object part, DataType from, DataType to);
    }

    static boolean applies(DataType from, DataType to) {
        return from.is(Kind.JSON) || to.is(Kind.JSON) || to.isNested();
    }

    @Nullable
    Object convert(Object value, DataType from, DataType to) {
        if (!applies(from, to)) {
            return strict ? Conversions.fit(value, from, to, zone) : Conversions.cast(value, from, to, zone);
        }
        if (from.is(Kind.JSON)) {
            return to.is(Kind.JSON) ? value : JsonValues.convert(JsonText.read((String) value), to, this);
        }
        if (to.is(Kind.JSON)) {
            Json document = from.isText() ? JsonText.parse((String) value) : JsonValues.of(value, from);
            return document == null ? null : JsonText.print(document);
        }
        if (!from.isText()) {
            return from.is(to.kind()) ? assemble((List<?>) value, from, to, this::convert) : null;
        }
        List<?> parts = NestedText.split((String) value, to);
        return parts == null ? null : assemble(parts, to, to, (part, unused, type) -> read((String) part, type));
    }

    /** Converts each element, key, value or member. */
    @Nullable
    List<?> assemble(List<?> parts, DataType from, DataType to, Part rule) {
        List<@Nullable Object> converted = new ArrayList<>(parts.size());
        for (Object part : parts) {
            Object result = null;
            if (part != null) {
                int child = to.is(Kind.STRUCT) ? converted.size() : 0;
                result = to.is(Kind.MAP)
                        ? assemble((List<?>) part, from.entry(), to.entry(), rule)
                        : rule.convert(part, from.child(child), to.child(child));
                if (result == null && strict) {
                    return null;
                }
            }
            converted.add(result);
        }
        return to.is(Kind.MAP) ? Values.withDistinctKeys(converted) : converted;
    }

    private @Nullable Object read(String part, DataType type) {
        return convert(type.is(Kind.JSON) ? part : NestedText.unquote(part), DataType.STRING, type);
    }
}
