package dev.tarn.lake.iceberg;

import dev.tarn.formats.RowSource;
import dev.tarn.formats.SharedRows;
import dev.tarn.formats.TableSource;
import dev.tarn.formats.WantedRows;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** One snapshot of a table, for a query. Null is the state before the first. */
record SnapshotSource(IcebergTable owner, @Nullable Snapshot snapshot, Schema schema, boolean addressed)
        implements TableSource {
    @Override
    public List<Field> fields() {
        List<Field> fields = new ArrayList<>(IcebergTypes.fields(schema.columns()));
        if (addressed) {
            IcebergTable.ADDRESS.forEach(name -> fields.add(new Field(name, DataType.BIGINT, false)));
        }
        return fields;
    }

    @Override
    public int hiddenFields() {
        return addressed ? IcebergTable.ADDRESS.size() : 0;
    }

    @Override
    public Read read(Supplier<WantedRows> wanted) {
        Expression filter = filter(wanted.get());
        return Failures.translate(owner.name(), () -> {
            List<FileScanTask> tasks = owner.reader().plan(snapshot, filter);
            String sql =
                    "SELECT " + values() + " FROM (" + owner.reader().rows(tasks, schema.columns(), addressed) + ")";
            long rows =
                    tasks.stream().mapToLong(task -> task.file().recordCount()).sum();
            String total = snapshot == null
                    ? "0"
                    : Objects.requireNonNullElse(snapshot.summary(), Map.<String, String>of())
                            .getOrDefault("total-data-files", "?");
            return new Read(new RowSource(sql, fields(), rows), "files=" + tasks.size() + "/" + total);
        });
    }

    @Override
    public Optional<SharedRows> share(Supplier<WantedRows> wanted) {
        return snapshot == null || addressed
                ? Optional.empty()
                : Failures.translate(owner.name(), () -> SharedSnapshot.of(owner, snapshot, schema));
    }

    private Expression filter(WantedRows wanted) {
        Table table = owner.table();
        Schema written = snapshot == null ? schema : SnapshotUtil.schemaFor(table, snapshot.snapshotId());
        return new Filters(
                        schema,
                        List.of(table.schema(), written),
                        owner.workspace().zone())
                .of(wanted);
    }

    private String values() {
        ValueSql convert = new ValueSql(owner.workspace());
        List<String> values = new ArrayList<>();
        schema.columns()
                .forEach(column -> values.add(convert.shown(IcebergTypes.column(column.fieldId()), column.type())));
        if (addressed) {
            values.addAll(List.of(DataReader.FILE, DataReader.POSITION));
        }
        return IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i) + " AS " + RowSource.column(i))
                .collect(Collectors.joining(", "));
    }
}
