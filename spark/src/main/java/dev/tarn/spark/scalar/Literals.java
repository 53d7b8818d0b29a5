package dev.tarn.spark.scalar;

import dev.tarn.engine.Transfer;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values as Spark SQL of exactly their type's type. */
final class Literals {
    private Literals() {}

    static String of(@Nullable Object value, DataType type) {
        if (value == null) {
            return SparkSql.typed("NULL", type);
        }
        if (type.isNested()) {
            List<?> parts = (List<?>) value;
            boolean struct = type.is(DataType.Kind.STRUCT);
            String listed = IntStream.range(0, parts.size())
                    .mapToObj(i -> of(parts.get(i), struct ? type.child(i) : type.entry()))
                    .collect(Collectors.joining(", ", struct ? "struct(" : "array(", ")"));
            return SparkSql.typed(listed, type);
        }
        String text = Transfer.NARROW_ENGINE.encode(value, type);
        return switch (type.kind()) {
            case BOOLEAN -> text;
            case TINYINT -> signed(text + "Y");
            case SMALLINT -> signed(text + "S");
            case INT -> signed(text);
            case BIGINT, TIME, IPV4 -> signed(text + "L");
            case DECIMAL, FLOAT, DOUBLE -> SparkSql.typed("'" + text + "'", type);
            case DATE, DATETIME, TIMESTAMPTZ -> SparkSql.type(type) + " '" + text + "'";
            case VARBINARY -> "X'" + text + "'";
            default -> SparkSql.text(text);
        };
    }

    /** A STRUCT of these members. */
    static String struct(List<String> members) {
        return IntStream.range(0, members.size())
                .mapToObj(i -> "'" + SparkSql.member(i) + "', " + members.get(i))
                .collect(Collectors.joining(", ", "named_struct(", ")"));
    }

    /** An expression that fails the statement, for a branch of a CASE. */
    static String failure(ErrorCode code, String reason, String fix) {
        return SparkSql.failure(code, SparkSql.text(reason), fix);
    }

    private static String signed(String number) {
        return number.startsWith("-") ? "(" + number + ")" : number;
    }
}
