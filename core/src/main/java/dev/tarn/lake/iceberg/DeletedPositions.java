package dev.tarn.lake.iceberg;

import dev.tarn.engine.EngineConnection;
import dev.tarn.storage.Disk;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.types.Types.NestedField;
import org.roaringbitmap.longlong.Roaring64Bitmap;

/** Reads position delete files and deletion vectors. */
final class DeletedPositions {
    private static final List<NestedField> COLUMNS =
            List.of(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);

    private record Target(int deleteFile, String dataFile) {}

    private DeletedPositions() {}

    /** The deleted rows of each task's file, in the same order. */
    static List<Roaring64Bitmap> of(List<FileScanTask> tasks, FileGroups groups, TableIo io, EngineConnection engine) {
        List<Roaring64Bitmap> deleted = new ArrayList<>();
        List<DeleteFile> files = new ArrayList<>();
        Map<String, Integer> indexes = new HashMap<>();
        Map<Target, Roaring64Bitmap> targets = new HashMap<>();
        for (FileScanTask task : tasks) {
            Roaring64Bitmap positions = new Roaring64Bitmap();
            deleted.add(positions);
            for (DeleteFile file : task.deletes()) {
                if (file.format() == FileFormat.PUFFIN) {
                    vector(file, io).forEach(positions::addLong);
                } else if (file.content() == FileContent.POSITION_DELETES) {
                    if (indexes.putIfAbsent(file.location(), files.size()) == null) {
                        files.add(file);
                    }
                    targets.put(
                            new Target(
                                    Objects.requireNonNull(indexes.get(file.location())),
                                    task.file().location()),
                            positions);
                }
            }
        }
        if (!files.isEmpty()) {
            read(files, targets, groups, engine);
        }
        return deleted;
    }

    private static void read(
            List<DeleteFile> files, Map<Target, Roaring64Bitmap> targets, FileGroups groups, EngineConnection engine) {
        String sql = groups.select(
                files,
                COLUMNS,
                file -> false,
                (members, from) -> ", " + FileGroups.perFile(members, file -> file) + from);
        List<Field> fields = List.of(
                new Field("path", DataType.STRING),
                new Field("position", DataType.BIGINT),
                new Field("file", DataType.BIGINT));
        try (Rows rows = engine.query(sql, fields)) {
            while (rows.next()) {
                int file = ((Long) Objects.requireNonNull(rows.get(2))).intValue();
                Roaring64Bitmap positions = targets.get(new Target(file, String.valueOf(rows.get(0))));
                if (positions != null) {
                    positions.addLong((Long) Objects.requireNonNull(rows.get(1)));
                }
            }
        }
    }

    private static PositionDeleteIndex vector(DeleteFile file, TableIo io) {
        try (SeekableInputStream stream = io.newInputFile(file.location()).newStream()) {
            stream.seek(file.contentOffset());
            return PositionDeleteIndex.deserialize(stream.readNBytes(Math.toIntExact(file.contentSizeInBytes())), file);
        } catch (IOException failure) {
            throw Disk.failure("read " + file.location(), failure);
        }
    }
}
