package dev.tarn.formats;

import dev.tarn.engine.CopiedFile;
import dev.tarn.engine.EngineSql;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes an export as Parquet, with the engine's COPY. */
final class ParquetFiles {
    private final ExportSql sql;
    private final Export export;
    private final Path folder;
    private final String format;
    private final String items;

    ParquetFiles(ExportSql sql, Export export, Path folder) {
        this.sql = sql;
        this.export = export;
        this.folder = folder;
        String codec = export.layout().compression();
        format = "FORMAT parquet, COMPRESSION " + EngineSql.text(codec.equals("none") ? "uncompressed" : codec);
        items = sql.items(ExportedText::isTextInParquet);
    }

    List<Export.File> write() throws IOException {
        if (export.divided()) {
            return divided();
        }
        if (export.keepsOrder()) {
            return split(sql.copy(sql.sorted(items), folder.resolve("all"), format));
        }
        return rolling("SELECT " + items + sql.from(), "", file -> List.of());
    }

    /** The engine goes on in a new file only if it may mix the rows, so an ordered file is cut afterwards. */
    private List<Export.File> split(Export.File whole) throws IOException {
        long bytes = Files.size(whole.path());
        long limit = export.layout().maxFileBytes();
        if (bytes <= limit || whole.rows() <= 1) {
            return List.of(whole);
        }
        long each = Math.max(1, (long) (0.95 * limit / bytes * whole.rows()));
        List<Field> fields = export.rows().fields();
        List<String> columns = FileScan.columns(fields.size());
        String named = IntStream.range(0, fields.size())
                .mapToObj(i -> "file." + columns.get(i) + " AS "
                        + EngineSql.identifier(fields.get(i).name()))
                .collect(Collectors.joining(", "));
        String rows = "SELECT %s FROM read_parquet(%s, hive_partitioning = false) AS file(%s)"
                .formatted(named, EngineSql.fileList(List.of(whole.path())), String.join(", ", columns));
        List<Export.File> parts = new ArrayList<>();
        for (long first = 0; first < whole.rows(); first += each) {
            String range = " WHERE file.file_row_number BETWEEN " + first + " AND " + (first + each - 1);
            parts.add(sql.copy(rows + range, folder.resolve("from-" + first), format));
        }
        Files.delete(whole.path());
        return parts;
    }

    private List<Export.File> divided() {
        String part = unusedName();
        // The engine ignores a query's ORDER BY when it partitions. Its option sees the columns as they are written.
        String order = export.sortBy().stream()
                .map(export.rows().fields()::get)
                .map(field -> ExportedText.isTextInParquet(field.type())
                        ? sql.values().fromText(EngineSql.identifier(field.name()), field.type())
                        : EngineSql.identifier(field.name()))
                .collect(Collectors.joining(", "));
        return rolling(
                "SELECT " + items + ", " + sql.partitionNumber() + " AS " + part + sql.from(),
                ", PARTITION_BY (" + part + ")" + (order.isEmpty() ? "" : ", ORDER_BY (" + order + ")"),
                file -> sql.partition(file.partition(part)));
    }

    private List<Export.File> rolling(
            String query, String options, Function<CopiedFile, List<Optional<String>>> partition) {
        String all = format + ", FILE_SIZE_BYTES " + export.layout().maxFileBytes() + options;
        List<Export.File> files = sql.copyAll(query, folder.resolve("parts"), all).stream()
                .filter(file -> file.rows() > 0)
                .map(file -> new Export.File(file.path(), partition.apply(file), file.rows()))
                .toList();
        return files.isEmpty()
                ? List.of(sql.copy("SELECT " + items + sql.from() + " LIMIT 0", folder.resolve("none"), format))
                : files;
    }

    private String unusedName() {
        List<String> taken = export.rows().fields().stream()
                .map(field -> Names.fold(field.name()))
                .toList();
        String name = "part";
        while (taken.contains(name)) {
            name += "_";
        }
        return name;
    }
}
