package dev.tarn.formats;

import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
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
        return read(files, format, origin, Care.QUICK);
    }

    FileTable read(List<InputFile> files, FileFormat format, Origin origin, Care care) {
        List<FileScan> scans = scans(files, format, origin, care);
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

    /** One for each file that holds anything. */
    List<FileScan> scans(List<InputFile> files, FileFormat format, Origin origin, Care care) {
        if (format instanceof FileFormat.Text text) {
            // The engine takes a zstd file that was cut short for a whole one.
            return new TextReader(engine, scratch, text, origin, care).scans(unpacked(files, Compression.ZSTD));
        }
        if (format instanceof FileFormat.Json json) {
            return new JsonReader(engine, scratch, json.cleaning(), origin, care).scans(files);
        }
        if (format instanceof FileFormat.Arrow) {
            ArrowReader reader = new ArrowReader(engine, scratch, zone);
            return unpacked(files, Compression.ZSTD, Compression.GZIP).stream()
                    .map(file -> reader.scan(file, format))
                    .toList();
        }
        return new ParquetReader(engine, zone).scans(unpacked(files, Compression.ZSTD, Compression.GZIP));
    }

    private List<InputFile> unpacked(List<InputFile> files, Compression... kinds) {
        List<InputFile> plain = new ArrayList<>();
        for (InputFile file : files) {
            engine.checkNotCancelled();
            try {
                boolean packed = List.of(kinds).contains(file.compression());
                plain.add(packed ? scratch.copy(file, InputFile.class, file::unpackedTo) : file);
            } catch (IOException failure) {
                throw file.unreadable(failure);
            }
        }
        return plain;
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
        if (type.isNested() && !column.type().isText()) {
            return new FileScan.Column(
                    column.name(), type, CastSql.cast(column.sql(), column.type(), type, zone, engine));
        }
        String sql = column.type().isText() ? new ExportedValues(engine).fromText(column.sql(), type) : column.sql();
        return new FileScan.Column(column.name(), type, sql);
    }
}
