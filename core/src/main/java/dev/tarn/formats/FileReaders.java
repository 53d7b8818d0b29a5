package dev.tarn.formats;

import dev.tarn.engine.EngineConnection;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.ZoneId;
import java.util.List;

/** Opens files of any format as one table. */
public final class FileReaders {
    private final EngineConnection engine;
    private final Scratch scratch;
    private final ZoneId zone;

    /** Moments that a file states with a zone are shown in {@code zone}. */
    public FileReaders(EngineConnection engine, Scratch scratch, ZoneId zone) {
        this.engine = engine;
        this.scratch = scratch;
        this.zone = zone;
    }

    /** There is at least one file. */
    public FileTable read(List<InputFile> files, FileFormat format, Origin origin) {
        List<FileScan> scans;
        if (format instanceof FileFormat.Text text) {
            scans = new TextReader(engine, scratch, text, origin).scans(files);
        } else if (format instanceof FileFormat.Json json) {
            scans = new JsonReader(engine, scratch, json.cleaning(), origin).scans(files);
        } else {
            scans = new ParquetReader(engine, zone).scans(files);
        }
        if (scans.isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_FILE,
                    "The file '" + files.get(0).name() + "' is empty",
                    "A table needs a header or a row to name its columns.");
        }
        boolean named = !(format instanceof FileFormat.Text text) || text.header();
        if (origin.fields().isEmpty()) {
            return new FileTable(scans, named);
        }
        return new FileTable(
                scans.stream().map(scan -> typed(scan, origin.fields())).toList(), true);
    }

    private FileScan typed(FileScan scan, List<Field> written) {
        return scan.with(scan.columns().stream()
                .map(column -> written.stream()
                        .filter(field -> Names.same(field.name(), column.name()))
                        .findFirst()
                        .map(field -> typed(column, field.type()))
                        .orElse(column))
                .toList());
    }

    private FileScan.Column typed(FileScan.Column column, DataType type) {
        String sql = column.type().isText() ? new ExportedValues(engine).fromText(column.sql(), type) : column.sql();
        return new FileScan.Column(column.name(), type, sql);
    }
}
