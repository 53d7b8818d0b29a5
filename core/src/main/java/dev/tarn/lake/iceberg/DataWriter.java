package dev.tarn.lake.iceberg;

import dev.tarn.engine.Callbacks;
import dev.tarn.engine.CopiedFile;
import dev.tarn.engine.EngineSql;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.SortField;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PropertyUtil;

/** Writes rows as data files of a table, and commits them or deletes them again. */
final class DataWriter {
    private static final Set<String> CODECS = Set.of("zstd", "snappy", "gzip", "uncompressed");

    private final Table table;
    private final IcebergFolder folder;
    private final TableIo io;
    private final Workspace workspace;
    private final long fileBytes;

    DataWriter(Table table, IcebergFolder folder, TableIo io, long fileBytes) {
        this.table = table;
        this.folder = folder;
        this.io = io;
        this.workspace = folder.workspace();
        this.fileBytes = fileBytes;
        for (NestedField field : TypeUtil.indexById(table.schema().asStruct()).values()) {
            if (!IcebergTypes.isWritable(field.type())) {
                throw TarnException.unsupported(
                        "Writing the Iceberg type " + field.type() + " of '" + field.name() + "'", null, "");
            }
        }
    }

    static long targetBytes(Map<String, String> properties) {
        return PropertyUtil.propertyAsLong(properties, TableProperties.WRITE_TARGET_FILE_SIZE_BYTES, 256L << 20);
    }

    static String codec(Map<String, String> properties) {
        String codec = Names.fold(properties.getOrDefault(TableProperties.PARQUET_COMPRESSION, "zstd"));
        if (!CODECS.contains(codec)) {
            throw TarnException.unsupported(
                    "Writing an Iceberg table with the codec '" + codec + "'",
                    null,
                    "Use zstd, snappy, gzip or uncompressed.");
        }
        return codec;
    }

    /**
     * @param rows selects the stored form of every column
     * @param beforeStoring runs once the query has ended, before any file reaches the table's folder
     */
    List<DataFile> write(String rows, Runnable beforeStoring, Consumer<List<DataFile>> commit) {
        return workspace.withScratch(scratch -> {
            Map<String, Path> sources = new LinkedHashMap<>();
            List<DataFile> files = copy(rows, scratch, sources);
            beforeStoring.run();
            try {
                workspace.files().write(sources);
                commit.accept(files);
            } catch (CommitStateUnknownException unknown) {
                throw unknown;
            } catch (RuntimeException failure) {
                discard(sources.keySet(), failure);
                throw failure;
            }
            return files;
        });
    }

    private void discard(Set<String> keys, RuntimeException cause) {
        try {
            workspace.place().delete(keys);
        } catch (TarnException alsoFailed) {
            cause.addSuppressed(alsoFailed);
        }
    }

    private List<DataFile> copy(String rows, Path scratch, Map<String, Path> sources) {
        PartitionKeys partitions = new PartitionKeys(table.spec(), table.schema());
        String part = "part_" + UUID.randomUUID().toString().substring(0, 8);
        MetricsConfig metrics = MetricsConfig.forTable(table);
        String prefix = folder.keyOf(IcebergFolder.DATA + "/" + UUID.randomUUID());
        List<DataFile> files = new ArrayList<>();
        try (Callbacks callbacks = workspace.engine().callbacks()) {
            String copy = statement(rows, scratch, part, partitions.sql(callbacks));
            for (CopiedFile written : CopiedFile.by(copy, workspace.engine())) {
                if (written.rows() > 0) {
                    String key = prefix + String.format(Locale.ROOT, "-%05d.parquet", files.size());
                    sources.put(key, written.path());
                    DataFiles.Builder file = DataFiles.builder(table.spec())
                            .withPath(io.locationOf(key))
                            .withFormat(FileFormat.PARQUET)
                            .withFileSizeInBytes(written.bytes())
                            .withMetrics(FileMetrics.of(written, table.schema(), metrics))
                            .withSortOrder(order().isEmpty() ? SortOrder.unsorted() : table.sortOrder());
                    if (!table.spec().fields().isEmpty()) {
                        file.withPartition(partitions.partition(written.partition(part)));
                    }
                    files.add(file.build());
                }
            }
        }
        return files;
    }

    private String statement(String rows, Path scratch, String part, String partition) {
        StringJoiner items = new StringJoiner(", ");
        table.schema()
                .columns()
                .forEach(column -> items.add("stored." + IcebergTypes.column(column.fieldId()) + " AS "
                        + EngineSql.identifier(column.name())));
        StringJoiner options = new StringJoiner(", ")
                .add("FORMAT parquet, RETURN_STATS")
                .add("COMPRESSION " + codec(table.properties()))
                .add("FILE_SIZE_BYTES " + fileBytes)
                .add("FIELD_IDS {" + fieldIds(table.schema().columns()) + "}");
        // The engine sorts each file only when it partitions.
        if (!table.spec().fields().isEmpty() || !order().isEmpty()) {
            items.add(partition + " AS " + part);
            options.add("PARTITION_BY (" + part + ")" + (order().isEmpty() ? "" : ", ORDER_BY (" + order() + ")"));
        }
        return "COPY (SELECT %s FROM (%s) AS stored) TO %s (%s)"
                .formatted(items, rows, EngineSql.text(scratch.toString()), options);
    }

    /** Empty also for an order by transforms, which a writer is free not to follow. */
    private String order() {
        StringJoiner keys = new StringJoiner(", ");
        for (SortField key : table.sortOrder().fields()) {
            NestedField column = table.schema().asStruct().field(key.sourceId());
            if (column == null || !key.transform().isIdentity()) {
                return "";
            }
            keys.add(EngineSql.identifier(column.name()) + " " + key.direction() + " " + key.nullOrder());
        }
        return keys.toString();
    }

    private static String fieldIds(List<NestedField> fields) {
        return fields.stream()
                .map(field -> EngineSql.identifier(field.name()) + ": "
                        + (field.type().isNestedType()
                                ? "{__duckdb_field_id: " + field.fieldId() + ", "
                                        + fieldIds(field.type().asNestedType().fields()) + "}"
                                : Integer.toString(field.fieldId())))
                .collect(Collectors.joining(", "));
    }
}
