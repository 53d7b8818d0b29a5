package dev.tarn.spark.scalar;

import com.google.common.collect.Lists;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.ErrorCode;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Logic, comparisons and conditions. They stay plain, so that Spark can push them down to the files. */
final class LogicTemplates {
    private LogicTemplates() {}

    static void define(Templates table) {
        table.add("and", call -> call.joined(" AND "));
        table.add("or", call -> call.joined(" OR "));
        table.add("not", "NOT $0");
        table.add("xor", "$0 <> $1");
        table.add("is_null", "$0 IS NULL");
        table.add("is_true", "coalesce($0, false)");
        table.add("is_false", "coalesce(NOT $0, false)");
        table.add("= <> <=>", call -> call.joined(" " + call.name() + " "));
        table.add("< <= > >=", call -> key(call, 0) + " " + call.name() + " " + key(call, 1));
        table.add("in", call -> call.sql("$0 IN (") + call.from(1) + ")");
        table.add("like", LogicTemplates::like);
        table.add("case", LogicTemplates::choice);
        table.builtIn("coalesce");
        table.add("nullif", "CASE WHEN $0 = $1 THEN NULL ELSE $0 END");
        table.add("greatest least", LogicTemplates::extreme);
        table.add("null_or_empty", "coalesce($0 = '', true)");
        table.add("not_null_or_empty", "coalesce($0 <> '', false)");
        table.add("nullable in_utc positive bitmap_to_base64 hll_to_base64 map_entries explode_map", "$0");
        String wasNull = Literals.failure(
                ErrorCode.INVALID_ARGUMENT, "non_nullable was given NULL", "Filter such rows out first.");
        table.add("non_nullable", "CASE WHEN $0 IS NULL THEN " + wasNull + " ELSE $0 END");
        table.add("sort_key", call -> NestedKeys.nullsFirst(call.sql("$0"), call.type(0)));
        table.add("draw", call -> {
            throw SparkSql.unsupported("TABLESAMPLE with REPEATABLE");
        });
    }

    private static String key(SparkCall call, int index) {
        return NestedKeys.nullsLast(call.arguments().get(index), call.type(index));
    }

    /** An escape that escapes nothing is text in Doris, and an error on Spark, so it is doubled. */
    private static String like(SparkCall call) {
        String escape = call.size() > 2 ? String.valueOf(call.known(2)) : "\\";
        if (call.known(1) instanceof String known && !known.contains(escape) && !known.contains("\\")) {
            return call.sql("$0 LIKE $1");
        }
        String mark = "\\x" + HexFormat.of().toHexDigits((byte) escape.charAt(0));
        String sequence = SparkSql.text("(" + mark + "[%_" + mark + "])|(" + mark + ")");
        return "%s LIKE regexp_replace(%s, %s, '$1$2$2') ESCAPE %s"
                .formatted(call.sql("$0"), call.sql("$1"), sequence, SparkSql.text(escape));
    }

    private static String choice(SparkCall call) {
        List<String> sql = call.arguments();
        return Lists.partition(sql, 2).stream()
                .map(pair -> pair.size() == 2 ? "WHEN " + pair.get(0) + " THEN " + pair.get(1) : "ELSE " + pair.get(0))
                .collect(Collectors.joining(" ", "CASE ", " END"));
    }

    /** Spark's own would skip NULLs. */
    private static String extreme(SparkCall call) {
        if (call.size() == 1) {
            return call.sql("$0");
        }
        if (!call.type(0).isNested()) {
            return call.strictly(call.name() + "($*)");
        }
        String keyed = IntStream.range(0, call.size())
                .mapToObj(i ->
                        Literals.struct(List.of(key(call, i), call.arguments().get(i))))
                .collect(Collectors.joining(", "));
        return "CASE WHEN %s IS NOT NULL THEN %s(%s).f1 END"
                .formatted(call.joined(" IS NOT NULL AND "), call.name(), keyed);
    }
}
