package dev.tarn.catalog;

import dev.tarn.catalog.Encodings.Items;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.schema.KeyModel;
import dev.tarn.schema.RollupDefinition;
import dev.tarn.schema.RollupDefinition.Output;
import dev.tarn.types.DataType;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table's rollups and materialized views as rows, and back. */
final class Rollups {
    private Rollups() {}

    static void insert(Sql sql, long tableId, List<RollupDefinition> rollups) {
        for (RollupDefinition rollup : rollups) {
            sql.insert(
                    "TARN_ROLLUPS",
                    "TBL_ID, ROLLUP_ID, TYPED_NAME, KEY_MODEL, KEY_COUNT, COLUMN_IDS, VIEW_QUERY",
                    tableId,
                    rollup.id(),
                    rollup.name(),
                    rollup.keyModel().name(),
                    rollup.keyCount(),
                    ValueCodec.encode(rollup.columnIds()),
                    encode(rollup.view()));
        }
    }

    static List<RollupDefinition> read(Sql sql, long tableId) {
        Sql.Reader<RollupDefinition> rollup = row -> new RollupDefinition(
                row.getInt(1),
                row.getString(2),
                KeyModel.valueOf(row.getString(3)),
                row.getInt(4),
                ids(ValueCodec.decode(row.getBytes(5))),
                decode(row.getBytes(6)));
        return sql.list("""
                SELECT `ROLLUP_ID`, `TYPED_NAME`, `KEY_MODEL`, `KEY_COUNT`, `COLUMN_IDS`, `VIEW_QUERY`
                FROM `TARN_ROLLUPS` WHERE `TBL_ID` = ? ORDER BY `ROLLUP_ID`
                """, rollup, tableId);
    }

    private static byte @Nullable [] encode(RollupDefinition.@Nullable View view) {
        if (view == null) {
            return null;
        }
        List<?> outputs = view.outputs().stream().map(Rollups::flatten).toList();
        return ValueCodec.encode(List.of(
                outputs,
                view.filter(),
                view.qualifier(),
                view.reads(),
                view.sqlMode(),
                view.zone().getId()));
    }

    private static RollupDefinition.@Nullable View decode(byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        Items items = new Items(ValueCodec.decode(bytes));
        return new RollupDefinition.View(
                items.lists(0).stream().map(Rollups::output).toList(),
                items.text(1),
                items.text(2),
                ids(items.list(3)),
                items.text(4),
                ZoneId.of(items.text(5)));
    }

    private static List<?> flatten(Output output) {
        Column column = output.column();
        return List.of(
                column.id(),
                column.name(),
                Encodings.flatten(column.type()),
                column.nullable(),
                column.aggregation().name(),
                output.expression());
    }

    private static Output output(Items items) {
        DataType type = Encodings.type(new Items(items.list(2)));
        return new Output(
                new Column(
                        (int) items.number(0),
                        items.text(1),
                        type,
                        items.flag(3),
                        null,
                        Aggregation.valueOf(items.text(4)),
                        ""),
                items.text(5));
    }

    private static List<Integer> ids(List<@Nullable Object> numbers) {
        return numbers.stream()
                .map(id -> ((Number) Objects.requireNonNull(id)).intValue())
                .toList();
    }
}
