package dev.tarn.check;

import com.google.common.hash.Hashing;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.SketchSql;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.types.Bitmap;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What two sets of rows have in common if they are the same, in whatever order. It takes no memory to find. */
record RowDigest(long rows, String hashes) {
    static RowDigest of(String rowsSql, List<Column> columns, EngineConnection engine) {
        StringJoiner values = new StringJoiner(", ", "hash(0, ", ")").setEmptyValue("0");
        columns.forEach(column -> comparable(column, engine).ifPresent(values::add));
        List<@Nullable Object> totals = engine.execute("SELECT count(*), sum(" + values + ") FROM (" + rowsSql + ")")
                .get(0);
        return new RowDigest(Long.parseLong(String.valueOf(totals.get(0))), String.valueOf(totals.get(1)));
    }

    /** Empty where the value depends on the order in which rows were merged. A sketch's encoding does. */
    private static Optional<String> comparable(Column column, EngineConnection engine) {
        DataType type = column.type();
        if (column.aggregation() == Aggregation.QUANTILE_UNION
                || (column.aggregation() == Aggregation.SUM && type.isFloating())) {
            return Optional.empty();
        }
        String value = EngineSql.typed(column.physicalName(), type);
        return Optional.of(
                switch (type.kind()) {
                    case BITMAP -> SketchSql.call("digest_bitmap", value, DataType.BIGINT, engine, RowDigest::members);
                    case HLL -> SketchSql.count(value, type, engine);
                    default -> value;
                });
    }

    private static long members(Iterable<String> encoded) {
        Bitmap bitmap = new Bitmap();
        encoded.forEach(bitmap::include);
        return bitmap.values()
                .map(member -> Hashing.murmur3_128().hashLong(member).asLong())
                .sum();
    }
}
