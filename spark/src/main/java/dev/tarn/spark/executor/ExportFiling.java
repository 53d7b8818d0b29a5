package dev.tarn.spark.executor;

import dev.tarn.catalog.ValueCodec;
import dev.tarn.formats.Export;
import dev.tarn.formats.ExportCluster.Delivered;
import dev.tarn.formats.RowWriter;
import dev.tarn.formats.ValueFiles;
import dev.tarn.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of an {@link ExportPlacer}.
 *
 * @param format null for Parquet, which has the codec and the size limit given here
 */
public record ExportFiling(
        String folder, List<Field> fields, @Nullable ValueFiles format, String codec, long maxBytes) implements Filing {
    public static ExportFiling of(Export export, String folder) {
        String codec = export.layout().compression();
        return new ExportFiling(
                folder,
                export.rows().fields(),
                ValueFiles.of(export).orElse(null),
                codec.equals("none") ? "uncompressed" : codec,
                export.layout().maxFileBytes());
    }

    /** The files that a report lists, in the order of their rows. There is an empty one only if there is no other. */
    public static List<Delivered> filesIn(byte[] report) {
        List<Delivered> files = new ArrayList<>();
        for (Object task : ValueCodec.decode(report)) {
            for (Object listed : ValueCodec.decode((byte[]) Objects.requireNonNull(task))) {
                List<@Nullable Object> file = ValueCodec.list(listed);
                files.add(new Delivered(
                        (String) Objects.requireNonNull(file.get(0)),
                        (Long) Objects.requireNonNull(file.get(1)),
                        (Long) Objects.requireNonNull(file.get(2)),
                        ValueCodec.list(file.get(3)).stream()
                                .map(value -> Optional.ofNullable((String) value))
                                .toList()));
            }
        }
        return files.size() == 1
                ? files
                : files.stream().filter(file -> file.rows() > 0).toList();
    }

    @Override
    public List<String> folders() {
        return List.of(folder);
    }

    @Override
    public Task start(int task, Shelves shelves) {
        RowWriter.Opener opener = format != null
                ? format
                : path -> new ParquetFile(path, ParquetColumn.exported(fields), codec, maxBytes);
        return new ExportTask(opener, folders(), shelves, task == 0);
    }
}
