package dev.tarn.formats;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A field that a load takes from each row of its body.
 *
 * @param fallback its text where a JSON object lacks it
 * @param keepsJson whether it is meant for a JSON column, where true is not 1
 */
public record BodyField(String name, Supplier<@Nullable String> fallback, boolean keepsJson, Role role) {
    public enum Role {
        OPTIONAL,
        /** A JSON object that lacks it is rejected. */
        REQUIRED,
        /** It is not in the body: it gets a digit for each field before it, 1 if the object has that field. */
        PRESENCE
    }
}
