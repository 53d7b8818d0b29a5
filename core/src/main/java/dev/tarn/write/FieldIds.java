package dev.tarn.write;

import dev.tarn.engine.EngineSql;
import dev.tarn.schema.Column;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.util.StringJoiner;

/** The Parquet field ids of a column and its parts, for COPY. */
final class FieldIds {

    private int next;

    private FieldIds(int first) {
        next = first;
    }

    static String of(Column column) {
        FieldIds parts = new FieldIds(column.firstPartId());
        return column.physicalName() + ": " + parts.describe(column.id(), column.type());
    }

    private String describe(int id, DataType type) {
        if (!type.isNested()) {
            return Integer.toString(id);
        }
        StringJoiner ids = new StringJoiner(", ", "{", "}").add("__duckdb_field_id: " + id);
        if (type.is(Kind.STRUCT)) {
            for (int i = 0; i < type.children().size(); i++) {
                ids.add(EngineSql.member(i) + ": " + describe(next++, type.child(i)));
            }
        } else {
            ids.add("element: " + describe(next++, type.entry()));
        }
        return ids.toString();
    }
}
