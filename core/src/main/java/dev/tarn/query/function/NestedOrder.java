package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Field;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** In Doris, NULLS FIRST and LAST hold inside nested values too. The engine always takes NULL there as the greatest. */
public final class NestedOrder {
    private NestedOrder() {}

    /** A key that sorts as Doris sorts this one: where needed, each part follows a flag that says it is present. */
    public static SortKey of(SortKey key) {
        Scalar value = key.value();
        if (!value.type().isNested() || key.nullsFirst() == key.descending()) {
            return key;
        }
        return key.with(new Scalar.Call(
                "sort_key",
                List.of(value),
                type(value.type()),
                new Scalar.Traits(value.nullable(), false),
                (sql, engine) -> sql(sql.get(0), value.type())));
    }

    private static DataType type(DataType type) {
        if (type.is(Kind.STRUCT)) {
            return DataType.struct(type.children().stream()
                    .map(member -> new Field(member.name(), flaggedType(member.type())))
                    .toList());
        }
        return type.isNested() ? DataType.array(flaggedType(type.entry())) : type;
    }

    private static DataType flaggedType(DataType type) {
        return DataType.struct(List.of(new Field("present", DataType.BOOLEAN), new Field("value", type(type))));
    }

    private static String sql(String value, DataType type) {
        if (type.is(Kind.STRUCT)) {
            return IntStream.range(0, type.children().size())
                    .mapToObj(i -> flaggedSql(EngineSql.member(value, i), type.child(i)))
                    .collect(Collectors.joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN row(", ") END"));
        }
        return type.isNested() ? EngineSql.eachOf(value, part -> flaggedSql(part, type.entry())) : value;
    }

    private static String flaggedSql(String value, DataType type) {
        return "row(" + value + " IS NOT NULL, " + sql(value, type) + ")";
    }
}
