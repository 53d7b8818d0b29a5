package dev.tarn.schema;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;

/** One {@code "name" = "value"} as declared. */
public record PropertyDraft(Word name, String value) {
    TarnException invalid(String complaint, String fix) {
        return new TarnException(
                ErrorCode.INVALID_PROPERTY, "Property " + name + ": " + complaint, name.position(), fix);
    }

    /** A part of the value, at the property's place. */
    Word word(String text) {
        return new Word(text, name.position());
    }
}
