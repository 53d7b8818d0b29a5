package dev.tarn.lake;

import dev.tarn.formats.Export;
import dev.tarn.formats.FileFormat;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Dremio's result of a CTAS: one row for each file. */
final class ExportSummary {
    static final String FRAGMENT = "0_0";

    private static final List<Field> FIELDS = List.of(
            new Field("Fragment", DataType.VARCHAR),
            new Field("Records", DataType.BIGINT),
            new Field("Path", DataType.VARCHAR),
            new Field("Metadata", DataType.VARBINARY),
            new Field("Partition", DataType.INT),
            new Field("FileSize", DataType.BIGINT),
            new Field("IcebergMetadata", DataType.VARBINARY),
            new Field("fileschema", DataType.VARBINARY),
            new Field("PartitionData", DataType.array(DataType.VARBINARY)),
            new Field("OperationType", DataType.INT),
            new Field("PartitionValue", DataType.VARCHAR),
            new Field("RejectedRecords", DataType.BIGINT));

    private ExportSummary() {}

    static Rows of(List<List<?>> rows) {
        return Rows.of(FIELDS, rows);
    }

    static List<?> row(Export.File file, String path, long bytes, FileFormat format) {
        String partition = format instanceof FileFormat.Parquet
                        && !file.partition().isEmpty()
                ? file.partition().stream().map(value -> value.orElse("null")).collect(Collectors.joining("_"))
                : null;
        return Arrays.asList(FRAGMENT, file.rows(), path, null, null, bytes, null, null, null, null, partition, 0L);
    }

    static Rows alreadyExists(String table) {
        return Rows.of(
                List.of(new Field("ok", DataType.BOOLEAN), new Field("summary", DataType.VARCHAR)),
                List.of(List.of(true, "Table [" + table + "] already exists.")));
    }
}
