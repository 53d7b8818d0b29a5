package dev.tarn.spark.executor;

import dev.tarn.catalog.ValueCodec;
import dev.tarn.formats.Export;
import dev.tarn.formats.ExportedText;
import dev.tarn.schema.BucketHash;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each row of a CTAS its folder. The row travels behind the folder's values: its bucket, then its partition's. */
public record ExportPlacer(
        List<DataType> inputs, List<Integer> bucketBy, List<Integer> partitionBy, List<Integer> sortBy)
        implements RowPlacer {
    public static ExportPlacer of(Export export) {
        return new ExportPlacer(
                export.rows().fields().stream().map(Field::type).toList(),
                List.copyOf(export.bucketBy()),
                List.copyOf(export.partitionBy()),
                List.copyOf(export.sortBy()));
    }

    @Override
    public Placed place(List<@Nullable Object> row) {
        List<@Nullable Object> folder = new ArrayList<>();
        if (!bucketBy.isEmpty()) {
            int hash = new KeyBytes().addAll(row, bucketBy).hash();
            folder.add(Integer.toString(BucketHash.bucket(hash, Export.BUCKETS)));
        }
        for (int column : partitionBy) {
            Object value = row.get(column);
            folder.add(value == null ? null : ExportedText.of(value, inputs.get(column)));
        }
        KeyBytes key = new KeyBytes().add(folder);
        return new Placed(key.hash(), key.addAll(row, sortBy).toBytes(), ValueCodec.encode(List.of(folder, row)));
    }
}
