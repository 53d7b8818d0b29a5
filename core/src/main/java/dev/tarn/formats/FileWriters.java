package dev.tarn.formats;

import dev.tarn.engine.Callbacks;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.storage.EarlySync;
import dev.tarn.storage.LakePlace;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Writes an export with the engine's COPY wherever that gives the right bytes, and else row by row. */
public final class FileWriters {
    private final ExportSql sql;
    private final Export export;
    private final Path folder;

    private FileWriters(ExportSql sql, Export export, Path folder) {
        this.sql = sql;
        this.export = export;
        this.folder = folder;
    }

    /** Writes at least one file, anywhere below the empty folder, for the caller to move to the target. */
    @SuppressWarnings("try") // The sync only has to last as long as the writing.
    public static List<Export.File> write(EngineConnection engine, Export export, Path folder, LakePlace target)
            throws IOException {
        try (Callbacks callbacks = engine.callbacks();
                EarlySync sync = EarlySync.of(folder, target)) {
            return new FileWriters(new ExportSql(engine, callbacks, export), export, folder).write();
        }
    }

    private List<Export.File> write() throws IOException {
        FileFormat format = export.format();
        if (format instanceof FileFormat.Parquet) {
            return new ParquetFiles(sql, export, folder).write();
        }
        if (format instanceof FileFormat.Arrow) {
            return arrow();
        }
        if (!export.divided() && format instanceof FileFormat.Text text && engineWrites(text)) {
            return standardText(text);
        }
        RowLines lines = RowLines.of(export, sql.values());
        if (!export.divided() && format instanceof FileFormat.Json) {
            String verbatim = "FORMAT csv, HEADER false, QUOTE '', ESCAPE '', NEW_LINE '\n'";
            return List.of(sql.copy(sql.sorted(lines.row()), folder.resolve("all"), verbatim));
        }
        return rowByRow(
                List.of(lines.row()),
                List.of(DataType.STRING),
                path -> new LineWriter(
                        path,
                        lines.start(),
                        row -> String.valueOf(row.apply(0)),
                        lines.ending(),
                        export.layout().maxFileBytes()));
    }

    private List<Export.File> arrow() throws IOException {
        List<Field> stored = ArrowColumn.stored(export.rows().fields());
        List<String> values = IntStream.range(0, stored.size())
                .mapToObj(i -> stored.get(i).type().isText() ? sql.text(i) : ExportSql.column(i))
                .toList();
        return rowByRow(values, stored.stream().map(Field::type).toList(), path -> new ArrowWriter(path, stored));
    }

    private boolean engineWrites(FileFormat.Text text) {
        // The engine leaves U+FEFF unquoted, and at the start of a file it would be taken for a BOM.
        Field first = export.rows().fields().get(0);
        boolean mayStartWithBom = text.header()
                ? first.name().startsWith(RowLines.BOM)
                : first.type().isText();
        return text.dialect().standard()
                && !text.bom()
                && !mayStartWithBom
                && !export.layout().typeRow();
    }

    private List<Export.File> standardText(FileFormat.Text text) throws IOException {
        String options = "FORMAT csv, HEADER %b, DELIMITER %s, NEW_LINE %s, NULLSTR %s"
                .formatted(
                        text.header(),
                        EngineSql.text(text.dialect().delimiter()),
                        EngineSql.text(text.dialect().lineDelimiter()),
                        EngineSql.text(export.layout().nullText()));
        Export.File whole = sql.copy(sql.sorted(sql.items(type -> true)), folder.resolve("all"), options);
        return TextSplitter.split(whole, text, export.layout().maxFileBytes());
    }

    private List<Export.File> rowByRow(List<String> values, List<DataType> types, RowWriter.Opener opener)
            throws IOException {
        List<Export.File> files = new ArrayList<>();
        int last = values.size();
        try (Rows rows = sql.stream(values, types)) {
            boolean more = rows.next();
            do {
                Path path = folder.resolve(Integer.toString(files.size()));
                Long number = more ? (Long) rows.get(last) : null;
                long count = 0;
                try (RowWriter file = opener.open(path)) {
                    for (; more && Objects.equals(number, rows.get(last)) && file.add(rows::get); more = rows.next()) {
                        count++;
                    }
                }
                files.add(new Export.File(path, number == null ? List.of() : sql.partition(number), count));
            } while (more);
        }
        return files;
    }
}
