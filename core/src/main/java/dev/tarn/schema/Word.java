package dev.tarn.schema;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;

/** A name or a value as the user wrote it, with its place, so that a rule can point at it. */
public record Word(String text, Position position) {
    TarnException invalid(String reason, String fix) {
        return new TarnException(ErrorCode.INVALID_DEFINITION, reason, position, fix);
    }

    /** The text in quotes, for a message. */
    @Override
    public String toString() {
        return "'" + text + "'";
    }
}
