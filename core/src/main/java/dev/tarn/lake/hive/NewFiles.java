package dev.tarn.lake.hive;

import dev.tarn.engine.Callbacks;
import dev.tarn.engine.CopiedFile;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.PartitionNumbers;
import dev.tarn.formats.RowSource;
import dev.tarn.storage.Disk;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of an INSERT as local files, each with the rows of one partition.
 *
 * @param columns the table's own, and then its partition columns
 * @param compression as the table states it, or empty
 */
record NewFiles(
        List<TableColumn> columns,
        int ownColumns,
        Encoding encoding,
        String compression,
        EngineConnection engine,
        ZoneId zone) {
    private static final long FILE_BYTES = 256L << 20;
    private static final String STATEMENT = "INSERT";

    /** @param partition its values as the metastore holds them */
    record File(Path path, String extension, List<String> partition, long rows) {}

    /** The rows have the columns' types. The folder is made here, and the caller deletes it. */
    List<File> write(RowSource rows, Path folder) {
        try {
            return encoding instanceof Encoding.Text text
                    ? text(rows, text, Files.createDirectories(folder))
                    : parquet(rows, folder);
        } catch (IOException failure) {
            throw Disk.failure("write " + folder, failure);
        }
    }

    private List<File> parquet(RowSource rows, Path folder) {
        StoredValues values = new StoredValues(engine, zone);
        StringJoiner items = new StringJoiner(", ");
        for (int i = 0; i < ownColumns; i++) {
            items.add(values.parquet(
                            "given." + RowSource.column(i), columns.get(i).type()) + " AS "
                    + EngineSql.identifier(columns.get(i).name()));
        }
        String codec = codec(encoding, compression);
        String options = "FORMAT parquet, RETURN_STATS, COMPRESSION " + codec + ", FILE_SIZE_BYTES " + FILE_BYTES;
        PartitionNumbers<List<String>> numbers = new PartitionNumbers<>(STATEMENT, key -> partition(key::get));
        String part = "part_" + UUID.randomUUID().toString().substring(0, 8);
        List<File> files = new ArrayList<>();
        try (Callbacks callbacks = engine.callbacks()) {
            if (columns.size() > ownColumns) {
                items.add(callbacks.call(
                                numbers,
                                keys().mapToObj(i -> columns.get(i).type().shown())
                                        .toList(),
                                keys().mapToObj(i -> "given." + RowSource.column(i))
                                        .toList(),
                                DataType.BIGINT)
                        + " AS " + part);
                options += ", PARTITION_BY (" + part + ")";
            }
            String copy = "COPY (SELECT %s FROM (%s) AS given) TO %s (%s)"
                    .formatted(items, rows.sql(), EngineSql.text(folder.toString()), options);
            for (CopiedFile file : CopiedFile.by(copy, engine)) {
                List<String> partition =
                        file.partitionKeys().containsKey(part) ? numbers.key(file.partition(part)) : List.of();
                files.add(new File(file.path(), ".parquet", partition, file.rows()));
            }
        }
        files.removeIf(file -> file.rows() == 0);
        return files;
    }

    /** The rows come by partition, so one file is open at a time. */
    private List<File> text(RowSource source, Encoding.Text text, Path folder) throws IOException {
        boolean packed = codec(encoding, compression).equals("gzip");
        String order = keys().mapToObj(RowSource::column).collect(Collectors.joining(", "));
        TextCells cells = new TextCells(text.format().rules(), zone);
        List<File> files = new ArrayList<>();
        try (Rows rows = engine.query(
                order.isEmpty() ? source.sql() : "SELECT * FROM (" + source.sql() + ") ORDER BY " + order,
                source.fields())) {
            boolean more = rows.next();
            while (more) {
                PartitionNumbers.requireFew(files.size() + 1L, STATEMENT);
                List<String> partition = partition(i -> rows.get(ownColumns + i));
                Path path = folder.resolve(Integer.toString(files.size()));
                long count = 0;
                try (OutputStream bytes = Files.newOutputStream(path);
                        Writer out = new BufferedWriter(new OutputStreamWriter(
                                packed ? new GZIPOutputStream(bytes) : bytes,
                                text.charset().newEncoder()))) {
                    out.write(header(text).repeat(text.headerLines()));
                    for (; more && partition.equals(partition(i -> rows.get(ownColumns + i))); more = rows.next()) {
                        out.write(line(
                                text,
                                IntStream.range(0, ownColumns)
                                        .mapToObj(i -> cells.cell(
                                                rows.get(i), columns.get(i).type()))
                                        .toList()));
                        count++;
                    }
                    out.write(lineEnd(text).repeat(text.footerLines()));
                } catch (CharacterCodingException unmappable) {
                    throw new TarnException(
                                    ErrorCode.INVALID_VALUE,
                                    "A value has a character that " + text.charset() + " lacks",
                                    "Use a table in UTF-8.")
                            .because(unmappable);
                }
                files.add(new File(path, packed ? ".gz" : "", partition, count));
            }
        }
        return files;
    }

    private String line(Encoding.Text text, List<?> cells) {
        String line = text.format().write(cells, columns);
        if ((line + lineEnd(text)).indexOf(lineEnd(text)) < line.length()
                && !text.lineEnd().isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_VALUE, "A value holds the table's line delimiter", "Replace it, or use Parquet.");
        }
        return line + lineEnd(text);
    }

    private String header(Encoding.Text text) {
        List<TableColumn> headings = columns.subList(0, ownColumns).stream()
                .map(column -> new TableColumn(column.name(), HiveType.of(DataType.STRING), ""))
                .toList();
        return text.headerLines() == 0
                ? ""
                : text.format().write(headings.stream().map(TableColumn::name).toList(), headings) + lineEnd(text);
    }

    private static String lineEnd(Encoding.Text text) {
        return text.lineEnd().isEmpty() ? "\n" : text.lineEnd();
    }

    static String codec(Encoding encoding, String compression) {
        List<String> known = encoding instanceof Encoding.Text
                ? List.of("uncompressed", "gzip")
                : List.of("snappy", "zstd", "gzip", "uncompressed");
        String codec = compression.isEmpty()
                ? known.get(0)
                : Names.fold(compression).replaceFirst("^(none|plain)$", "uncompressed");
        if (!known.contains(codec)) {
            throw TarnException.unsupported(
                    "Writing this table with the compression '" + compression + "'", null, "Use one of " + known + ".");
        }
        return codec;
    }

    private IntStream keys() {
        return IntStream.range(ownColumns, columns.size());
    }

    private List<String> partition(IntFunction<@Nullable Object> value) {
        return IntStream.range(0, columns.size() - ownColumns)
                .mapToObj(i -> PartitionValues.text(value.apply(i)))
                .toList();
    }
}
