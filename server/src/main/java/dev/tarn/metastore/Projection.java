package dev.tarn.metastore;

import com.google.common.base.Splitter;
import dev.tarn.catalog.hive.HiveException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.GetProjectionsSpec;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TBase;
import org.apache.thrift.TFieldIdEnum;
import org.jspecify.annotations.Nullable;

/** Cuts a table down to the fields that a request names, such as "sd.location". */
final class Projection {
    private Projection() {}

    /** As in Hive, asking for a list or a map gives the whole table. */
    static Table apply(Table table, @Nullable GetProjectionsSpec wanted) {
        if (wanted == null) {
            return table;
        }
        if (wanted.getFieldListSize() == 0
                && (wanted.isSetIncludeParamKeyPattern() || wanted.isSetExcludeParamKeyPattern())) {
            throw HiveException.refused("Patterns for a table's parameters are not supported", "");
        }
        Table part = new Table();
        boolean whole = wanted.getFieldListSize() == 0;
        for (String field : Given.list(wanted.getFieldList())) {
            Object value = copy(table, part, Splitter.on('.').splitToList(field));
            whole |= value instanceof Collection || value instanceof Map;
        }
        return whole ? table : part;
    }

    /** Gives the value that it copied. */
    private static @Nullable Object copy(Object from, Object to, List<String> path) {
        TFieldIdEnum field = Structs.field(from, path.get(0))
                .orElseThrow(() -> HiveException.other("A table has no field '" + path.get(0) + "'", ""));
        Object value = Structs.of(from).getFieldValue(field);
        if (path.size() == 1 || !(value instanceof TBase)) {
            Structs.of(to).setFieldValue(field, value);
            return value;
        }
        if (!Structs.of(to).isSet(field)) {
            Structs.of(to).setFieldValue(field, Structs.create(value.getClass()));
        }
        return copy(value, Structs.of(to).getFieldValue(field), path.subList(1, path.size()));
    }
}
