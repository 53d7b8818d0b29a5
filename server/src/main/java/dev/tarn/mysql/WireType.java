package dev.tarn.mysql;

import com.google.common.base.Ascii;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;

/** How a column is described to a client: as Doris describes it. */
record WireType(int code, int length, int decimals, boolean isText) {
    static final int DECIMAL = 0;
    static final int TINY = 1;
    static final int SHORT = 2;
    static final int LONG = 3;
    static final int FLOAT = 4;
    static final int DOUBLE = 5;
    static final int NULL = 6;
    static final int TIMESTAMP = 7;
    static final int LONGLONG = 8;
    static final int INT24 = 9;
    static final int DATE = 10;
    static final int TIME = 11;
    static final int DATETIME = 12;
    static final int YEAR = 13;
    static final int VARCHAR = 15;
    static final int BIT = 16;
    static final int JSON = 245;
    static final int NEWDECIMAL = 246;
    static final int BLOB = 252;
    static final int VAR_STRING = 253;
    static final int STRING = 254;

    static final int UTF8_CHARSET = 33;

    private static final int BINARY_CHARSET = 63;
    private static final int NOT_NULL_FLAG = 1;
    private static final int BINARY_FLAG = 128;
    private static final int ANY_DECIMALS = 31;
    private static final int TEXT_LENGTH = 255;
    /** An expression names its column, and MariaDB's driver cannot read a name of megabytes. */
    private static final int LONGEST_NAME = 4096;

    static WireType of(DataType type) {
        int scale = type.scale();
        int point = scale == 0 ? 0 : 1;
        return switch (type.kind()) {
            case NULL -> new WireType(NULL, 0, 0, false);
            case BOOLEAN -> new WireType(TINY, 1, 0, false);
            case TINYINT -> new WireType(TINY, 4, 0, false);
            case SMALLINT -> new WireType(SHORT, 6, 0, false);
            case INT -> new WireType(LONG, 11, 0, false);
            case BIGINT -> new WireType(LONGLONG, 20, 0, false);
            case FLOAT -> new WireType(FLOAT, 12, ANY_DECIMALS, false);
            case DOUBLE -> new WireType(DOUBLE, 22, ANY_DECIMALS, false);
            case DECIMAL, DECIMAL256 -> new WireType(NEWDECIMAL, type.precision() + 1 + point, scale, false);
            case DATE -> new WireType(DATE, 10, 0, false);
            case DATETIME -> new WireType(DATETIME, 19 + point + scale, scale, false);
            case TIME -> new WireType(TIME, 10 + point + scale, scale, false);
            case VARBINARY -> new WireType(VAR_STRING, TEXT_LENGTH, 0, false);
            case STRING -> new WireType(BLOB, TEXT_LENGTH, 0, true);
            case JSON -> new WireType(JSON, TEXT_LENGTH, 0, true);
            default -> new WireType(STRING, TEXT_LENGTH, 0, true);
        };
    }

    /** The bytes of an integer in a binary row or parameter. */
    static int integerWidth(int code) {
        return switch (code) {
            case TINY -> 1;
            case SHORT, YEAR -> 2;
            case LONG, INT24 -> 4;
            default -> 8;
        };
    }

    /** Writes a column definition. */
    static Output describe(Field field, String database, String table, Output out) {
        WireType type = of(field.type());
        String name = Ascii.truncate(field.name(), LONGEST_NAME, "");
        return out.lengthPrefixed("def")
                .lengthPrefixed(database)
                .lengthPrefixed(table)
                .lengthPrefixed(table)
                .lengthPrefixed(name)
                .lengthPrefixed(name)
                .length(12)
                .fixed(type.isText ? UTF8_CHARSET : BINARY_CHARSET, 2)
                .fixed(type.length, 4)
                .oneByte(type.code)
                .fixed((field.nullable() ? 0 : NOT_NULL_FLAG) | (type.isText ? 0 : BINARY_FLAG), 2)
                .oneByte(type.decimals)
                .zeros(2);
    }
}
