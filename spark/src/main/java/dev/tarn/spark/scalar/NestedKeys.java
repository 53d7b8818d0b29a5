package dev.tarn.spark.scalar;

import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.stream.IntStream;

/** Inside a nested value, Spark takes NULL as the least, and the local engine as the greatest. */
public final class NestedKeys {
    private NestedKeys() {}

    /** A value that Spark orders as the local engine orders this one. */
    public static String nullsLast(String sql, DataType type) {
        return flagged(sql, type, "IS NULL");
    }

    /** What {@link dev.tarn.query.function.NestedOrder} asks for: each part follows a flag that says it is present. */
    static String nullsFirst(String sql, DataType type) {
        return flagged(sql, type, "IS NOT NULL");
    }

    private static String flagged(String sql, DataType type, String flag) {
        if (type.is(DataType.Kind.STRUCT)) {
            List<String> members = IntStream.range(0, type.children().size())
                    .mapToObj(i -> part("(" + sql + ")." + SparkSql.member(i), type.child(i), flag))
                    .toList();
            return "CASE WHEN " + sql + " IS NOT NULL THEN " + Literals.struct(members) + " END";
        }
        return type.isNested() ? "transform(" + sql + ", part -> " + part("part", type.entry(), flag) + ")" : sql;
    }

    private static String part(String sql, DataType type, String flag) {
        return Literals.struct(List.of(sql + " " + flag, flagged(sql, type, flag)));
    }
}
