package dev.tarn.lake;

import dev.tarn.formats.Export;
import dev.tarn.formats.FileFormat;
import dev.tarn.lake.iceberg.TableCreation;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Dremio's result of a CTAS: one row for each file. */
final class ExportSummary {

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

    static List<?> row(Export export, NewFolderFiles.File file, String fragment, String path) {
        List<Optional<String>> values = file.partition();
        Long bucket = null;
        if (!export.bucketBy().isEmpty() && !values.isEmpty()) {
            bucket = Long.valueOf(values.get(0).orElseThrow());
            values = values.subList(1, values.size());
        }
        String partition = export.format() instanceof FileFormat.Parquet && !values.isEmpty()
                ? values.stream().map(value -> value.orElse("null")).collect(Collectors.joining("_"))
                : null;
        return Arrays.asList(
                fragment, file.rows(), path, null, bucket, file.bytes(), null, null, null, null, partition, 0L);
    }

    static List<?> row(TableCreation.Written file) {
        return Arrays.asList(
                "0_0",
                file.rows(),
                file.location(),
                null,
                null,
                file.bytes(),
                null,
                null,
                null,
                null,
                file.partition(),
                0L);
    }

    static Rows alreadyExists(String table) {
        return Rows.of(
                List.of(new Field("ok", DataType.BOOLEAN), new Field("summary", DataType.VARCHAR)),
                List.of(List.of(true, "Table [" + table + "] already exists.")));
    }
}
