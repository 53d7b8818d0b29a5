package dev.tarn.formats;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The body of a load, kept on disk: nothing is loaded before all of it has come, and it can be read again. */
public final class Spool implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 18;
    private static final long MOST_BYTES = 100L << 30;

    /**
     * Rows for the engine.
     *
     * @param source the wanted fields, then the number of the row's line or row, which a quick reading leaves NULL
     * @param count how many there are, without those that were rejected as they were read
     * @param unit what the numbers count
     */
    public record Reading(RowSource source, long count, String unit) {}

    private final Scratch scratch;
    private final BodyFormat format;
    private final EngineConnection engine;
    private final Path file;
    private final @Nullable PlainText plain;
    private long bytes;

    /** The folder is this spool's alone, and goes with it. */
    public Spool(Path folder, BodyFormat format, EngineConnection engine) throws IOException {
        this.scratch = new Scratch(folder, InstantSource.system());
        this.format = format;
        this.engine = engine;
        this.file = scratch.newFile();
        this.plain = format instanceof BodyFormat.Delimited text ? new PlainText(text) : null;
    }

    public void fill(InputStream body) throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            for (int length = receive(body, buffer); length > 0; length = receive(body, buffer)) {
                if (plain != null) {
                    plain.see(buffer, length);
                }
                out.write(buffer, 0, length);
            }
        }
        if (plain != null) {
            plain.end();
        }
    }

    /** The names of a Parquet body's columns. The other formats have whatever fields a load says they have. */
    public Optional<List<String>> columnNames(ZoneId zone) {
        return format instanceof BodyFormat.Parquet
                ? Optional.of(
                        parquet(zone).rows().fields().stream().map(Field::name).toList())
                : Optional.empty();
    }

    /** The first names in the header of delimited text, or none. */
    public List<String> header(int fields) throws IOException {
        if (!(format instanceof BodyFormat.Delimited text && text.named())) {
            return List.of();
        }
        try (InputStream input = Files.newInputStream(file)) {
            return new DelimitedBody(input, text).header(fields);
        }
    }

    /** A reading by the engine alone, on all its threads, if one is possible. It may fail where the exact one does not. */
    public Optional<Reading> quick(List<BodyField> fields, ZoneId zone) {
        if (format instanceof BodyFormat.Parquet) {
            return Optional.of(pick(parquet(zone).rows(), fields, "NULL"));
        }
        OptionalLong rows = plain == null ? OptionalLong.empty() : plain.rows(fields.size());
        return plain == null || rows.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        text(plain.readerSql(file, bytes, fields.size()), fields, "NULL", rows.getAsLong(), "line"));
    }

    /** A reading that knows the place of each row, and leaves out those that have no such fields. */
    public Reading exact(List<BodyField> fields, ZoneId zone, RejectedRows rejected) throws IOException {
        if (format instanceof BodyFormat.Parquet) {
            return pick(parquet(zone).rows(), fields, "row_number() OVER ()");
        }
        String unit = format instanceof BodyFormat.Json json && json.lineDelimiter() == null ? "row" : "line";
        RowCopy copy;
        try (InputStream input = Files.newInputStream(file);
                RowCopy.Writer writer = new RowCopy.Writer(scratch.newFile(), engine)) {
            BodyRows rows = new BodyRows(writer, rejected, unit, engine::checkNotCancelled);
            if (format instanceof BodyFormat.Delimited text) {
                new DelimitedBody(input, text).read(fields.size(), rows);
            } else {
                new JsonBody((BodyFormat.Json) format, fields, rows).read(input);
            }
            copy = writer.result();
        }
        FileScan.Call call = copy.call(fields.size() + 1);
        String reader = "%s(%s, hive_partitioning = false%s)"
                .formatted(call.function(), EngineSql.fileList(List.of(copy.path())), call.options());
        return text(reader, fields, FileScan.column(fields.size()), copy.rows(), unit);
    }

    @Override
    public void close() {
        scratch.close();
    }

    private int receive(InputStream body, byte[] buffer) {
        engine.checkNotCancelled();
        int length;
        try {
            length = body.readNBytes(buffer, 0, buffer.length);
        } catch (IOException failure) {
            throw new TarnException(
                            ErrorCode.INVALID_FILE,
                            "The data did not arrive whole: " + failure.getMessage(),
                            "Nothing was loaded. Send it again.")
                    .because(failure);
        }
        if (bytes == 0 && length > 2 && !(format instanceof BodyFormat.Parquet)) {
            requireText(buffer);
        }
        bytes += length;
        if (bytes > MOST_BYTES) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The data is larger than " + (MOST_BYTES >> 30) + " GB",
                    "Split it into several loads.");
        }
        return length;
    }

    /** Neither start can be UTF-8, and a rejection of each line would not name the cause. */
    private static void requireText(byte[] start) {
        String magic = HexFormat.of().formatHex(start, 0, 2);
        if (magic.equals("1f8b")) {
            throw new TarnException(ErrorCode.INVALID_FILE, "The data is gzipped", "Set compress_type to gz.");
        }
        if (magic.equals("fffe") || magic.equals("feff")) {
            throw new TarnException(ErrorCode.INVALID_FILE, "The data is UTF-16", "Convert it to UTF-8.");
        }
    }

    private FileTable parquet(ZoneId zone) {
        InputFile input = new InputFile(file, "the body", bytes, FileTime.fromMillis(0), Map.of());
        try {
            return new FileTable(new ParquetReader(engine, zone).scans(List.of(input)), true);
        } catch (TarnException failure) {
            throw new TarnException(
                            failure.code(), failure.reason().replace(file.toString(), input.name()), failure.fix())
                    .because(failure);
        }
    }

    private static Reading pick(RowSource rows, List<BodyField> wanted, String number) {
        List<String> names =
                rows.fields().stream().map(field -> Names.fold(field.name())).toList();
        List<String> values = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (BodyField field : wanted) {
            int index = names.indexOf(Names.fold(field.name()));
            if (index < 0) {
                throw new TarnException(
                        ErrorCode.UNKNOWN_COLUMN,
                        "Unknown column '" + field.name() + "' in the Parquet file",
                        Spelling.suggest(field.name(), names, "Its columns are matched by name."));
            }
            values.add("file." + RowSource.column(index));
            fields.add(new Field(field.name(), rows.fields().get(index).type()));
        }
        return reading("(" + rows.sql() + ") AS file", values, fields, number, rows.estimatedRows(), "row");
    }

    private static Reading text(String reader, List<BodyField> wanted, String number, long count, String unit) {
        List<Field> fields = wanted.stream()
                .map(field -> new Field(field.name(), DataType.STRING))
                .toList();
        return reading(reader, FileScan.columns(fields.size()), fields, number, count, unit);
    }

    private static Reading reading(
            String from, List<String> values, List<Field> fields, String number, long count, String unit) {
        StringBuilder sql = new StringBuilder("SELECT ");
        for (int i = 0; i < values.size(); i++) {
            sql.append(values.get(i) + " AS " + RowSource.column(i) + ", ");
        }
        sql.append("CAST(" + number + " AS BIGINT) AS " + RowSource.column(values.size()) + " FROM " + from);
        List<Field> numbered = new ArrayList<>(fields);
        numbered.add(new Field("", DataType.BIGINT));
        return new Reading(new RowSource(sql.toString(), numbered, count), count, unit);
    }
}
