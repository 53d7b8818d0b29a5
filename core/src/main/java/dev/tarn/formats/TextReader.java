package dev.tarn.formats;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.FileFormat.Dialect;
import dev.tarn.formats.FileFormat.Text;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads delimited text into text columns. The start of each file is checked here; if it is regular the engine reads
 * the file, with nothing left to its detection, and otherwise a copy that the scanner makes.
 */
final class TextReader {
    private static final int CHECKED_CHARACTERS = 1 << 17;
    private static final int USUAL_GZIP_RATIO = 4;

    private final EngineConnection engine;
    private final Scratch scratch;
    private final Text format;
    private final Origin origin;
    private final Care care;
    private @Nullable TextLayout previous;

    TextReader(EngineConnection engine, Scratch scratch, Text format, Origin origin, Care care) {
        this.engine = engine;
        this.scratch = scratch;
        this.format = format;
        this.origin = origin;
        this.care = care;
    }

    List<FileScan> scans(List<InputFile> files) {
        List<FileScan> scans = new ArrayList<>();
        for (InputFile file : files) {
            engine.checkNotCancelled();
            try {
                Optional<TextLayout> layout = layout(file);
                if (layout.isPresent()) {
                    previous = layout.get();
                    scans.add(scan(layout.get()));
                }
            } catch (IOException failure) {
                throw file.unreadable(failure);
            }
        }
        return scans;
    }

    private Optional<TextLayout> layout(InputFile file) throws IOException {
        Dialect dialect = format.dialect();
        if (!origin.fields().isEmpty()) {
            List<String> names = origin.fields().stream().map(Field::name).toList();
            return Optional.of(new TextLayout(file, dialect, 0, format.header(), names, names, true, false));
        }
        if (dialect.fieldDelimiter() == null) {
            dialect = dialect.delimitedBy(
                    startsLikePrevious(file) && previous != null
                            ? previous.dialect().delimiter()
                            : new DelimiterDetection(engine, scratch).delimiterOf(file, format));
        }
        return TextLayout.find(file, format, dialect, origin.tarn());
    }

    // The files of a folder mostly share their header, and so their delimiter.
    private boolean startsLikePrevious(InputFile file) throws IOException {
        if (previous == null || !previous.header() || previous.skippedLines() > 0) {
            return false;
        }
        try (TextScanner one = new TextScanner(previous.file(), format.dialect());
                TextScanner other = new TextScanner(file, format.dialect())) {
            return String.valueOf(one.nextLine()).equals(other.nextLine());
        }
    }

    private FileScan scan(TextLayout layout) throws IOException {
        Optional<FileScan> direct = care == Care.QUICK ? direct(layout) : Optional.empty();
        if (direct.isPresent()) {
            return direct.get();
        }
        RowCopy copy = scratch.copy(
                List.of(layout, care.marks(), format.cleaning().nullText()),
                RowCopy.class,
                target -> copy(layout, target));
        return scan(layout, copy.path(), copy.call(care.marks() + layout.names().size()), copy.rows());
    }

    private Optional<FileScan> direct(TextLayout layout) throws IOException {
        InputFile file = layout.file();
        try (TextLayout.Cursor cursor = layout.new Cursor()) {
            long rows = 0;
            int widest = 0;
            for (TextRow row = cursor.next();
                    row != null;
                    row = cursor.scanner().charactersRead() < CHECKED_CHARACTERS ? cursor.next() : null) {
                rows++;
                widest = Math.max(widest, row.fields().size());
            }
            // The engine takes an empty line for a row, and forgives spare delimiters, only where empty means NULL.
            boolean sameEmpties = format.cleaning().nullText().isEmpty()
                    || (widest > 1 && widest == layout.names().size());
            if (cursor.regular() && sameEmpties) {
                long bytes = file.bytes() * (file.compression() == Compression.GZIP ? USUAL_GZIP_RATIO : 1);
                long estimate = rows * bytes / Math.max(1, cursor.scanner().charactersRead());
                return Optional.of(scan(layout, file.path(), call(layout), estimate));
            }
        }
        return Optional.empty();
    }

    private FileScan scan(TextLayout layout, Path path, FileScan.Call call, long rows) {
        Cleaning cleaning = format.cleaning();
        List<FileScan.Column> columns = new ArrayList<>();
        for (String name : layout.names()) {
            String value = FileScan.column(care.marks() + columns.size());
            if (Boolean.FALSE.equals(cleaning.emptyAsNull())) {
                value = "coalesce(" + value + ", '')";
            }
            columns.add(new FileScan.Column(
                    name,
                    DataType.STRING,
                    cleaning.apply(value),
                    layout.headings().get(columns.size())));
        }
        return new FileScan(
                layout.file(), path, call, columns, rows, number -> place(layout, number), care == Care.MARKED);
    }

    // The line ending is left unsaid: given new_line = '\r\n', the engine finds no rows at all.
    private FileScan.Call call(TextLayout layout) {
        int width = layout.names().size();
        String options = (", auto_detect = false, strict_mode = true, allow_quoted_nulls = false, quote = '\"',"
                        + " escape = '\"', delim = %s, skip = %d, header = %b, compression = '%s',"
                        + " max_line_size = %d, buffer_size = %d, nullstr = %s, columns = %s")
                .formatted(
                        EngineSql.text(layout.dialect().delimiter()),
                        layout.skippedLines(),
                        layout.header(),
                        layout.file().compression() == Compression.GZIP ? "gzip" : "none",
                        TextScanner.LONGEST_ROW,
                        4 * TextScanner.LONGEST_ROW,
                        EngineSql.text(format.cleaning().nullText()),
                        RowCopy.textColumns(width));
        List<String> values = FileScan.columns(width);
        String filter = layout.keepEmptyRows() ? "" : "coalesce(" + String.join(", ", values) + ") IS NOT NULL";
        return new FileScan.Call("read_csv", options, values, filter);
    }

    private RowCopy copy(TextLayout layout, Path target) throws IOException {
        try (TextLayout.Cursor cursor = layout.new Cursor();
                RowCopy.Writer writer = new RowCopy.Writer(target, engine)) {
            for (TextRow row = cursor.nextOfAnyKind(); row != null; row = cursor.nextOfAnyKind()) {
                writer.startRow();
                if (care == Care.MARKED) {
                    writer.mark(row.line(), row.flaw());
                } else if (row.flaw() != null) {
                    throw row.flaw();
                }
                for (int i = 0; row.flaw() == null && i < layout.names().size(); i++) {
                    writer.value(
                            care.marks() + i, row.value(i, format.cleaning().nullText()));
                }
                writer.endRow();
            }
            return writer.result();
        }
    }

    private String place(TextLayout layout, long number) {
        try (TextLayout.Cursor cursor = layout.new Cursor()) {
            TextRow row = cursor.next();
            for (long passed = 1; passed < number && row != null; passed++) {
                engine.checkNotCancelled();
                row = cursor.next();
            }
            return row == null ? layout.file().row(number) : layout.file().line(row.line());
        } catch (IOException failure) {
            throw layout.file().unreadable(failure);
        }
    }
}
