package dev.tarn.engine;

import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;

/** The driver's vectors carry no bytes, so those cross between the engine and Java as hexadecimal text. */
final class Transfer {
    private Transfer() {}

    static boolean changes(DataType type) {
        return type.is(Kind.VARBINARY);
    }

    static String out(String sql, DataType type) {
        return changes(type) ? "hex(" + sql + ")" : sql;
    }

    static String in(String sql, DataType type) {
        return changes(type) ? "unhex(" + sql + ")" : sql;
    }
}
