package dev.tarn.spark.sql;

import dev.tarn.engine.CarriedErrors;
import dev.tarn.engine.EngineSql;
import dev.tarn.session.spark.SparkEngine;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names, types and text as Spark's SQL. Text from a user enters that SQL only through here. */
public final class SparkSql {
    private SparkSql() {}

    public static String identifier(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    /** It holds no control character, so that EXPLAIN's lines stay whole, and nothing that Spark could take for a variable. */
    public static String text(String value) {
        StringBuilder quoted = new StringBuilder(value.length() + 2).append('\'');
        for (int i = 0; i < value.length(); i++) {
            char next = value.charAt(i);
            if (Character.isISOControl(next) || value.startsWith("${", i)) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                quoted.append(next == '\'' || next == '\\' ? "\\" : "").append(next);
            }
        }
        return quoted.append('\'').toString();
    }

    /** Values have the form that {@link EngineSql#type} gives them, but a LARGEINT is text, as a wide DECIMAL is. */
    public static String type(DataType type) {
        type.children().forEach(child -> EngineSql.requireNestable(child.type()));
        return switch (type.kind()) {
            case NULL, BOOLEAN -> "BOOLEAN";
            case TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, DATE ->
                type.kind().name();
            case DECIMAL -> "DECIMAL(" + type.precision() + "," + type.scale() + ")";
            case DATETIME, TIMESTAMPTZ -> "TIMESTAMP_NTZ";
            case TIME, IPV4 -> "BIGINT";
            case CHAR, VARCHAR, STRING, JSON, LARGEINT, DECIMAL256, IPV6, BITMAP, HLL, QUANTILE_STATE -> "STRING";
            case VARBINARY -> "BINARY";
            case ARRAY, MAP -> "ARRAY<" + type(type.entry()) + ">";
            case STRUCT ->
                IntStream.range(0, type.children().size())
                        .mapToObj(i -> member(i) + ": " + type(type.child(i)))
                        .collect(Collectors.joining(", ", "STRUCT<", ">"));
        };
    }

    /** Spark's name for a STRUCT's member. */
    public static String member(int index) {
        return EngineSql.member(index);
    }

    /** Spark's own cast, which fails the statement on a value that does not fit. */
    public static String typed(String sql, DataType type) {
        return "CAST(" + sql + " AS " + type(type) + ")";
    }

    /** An expression that fails the statement, for a branch of a CASE. The reason is SQL of type STRING. */
    public static String failure(ErrorCode code, String reasonSql, String fix) {
        return "raise_error(" + CarriedErrors.sql(code, reasonSql, fix) + ")";
    }

    public static TarnException unsupported(String feature) {
        return SparkEngine.unsupported(feature);
    }
}
