package dev.tarn.lake.hive;

import com.google.common.base.CharMatcher;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.Footer;
import dev.tarn.formats.InputFile;
import dev.tarn.formats.Scratch;
import dev.tarn.types.DataType;
import dev.tarn.types.JsonText;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Opens files of text. One whose lines are all simple goes to the engine as it is. Any other is first copied, cell by
 * cell, into CSV that the engine reads exactly. Either finding is kept until the file changes.
 */
record TextReads(
        Encoding.Text encoding, List<TableColumn> columns, Scratch scratch, EngineConnection engine, ZoneId zone) {
    private static final int USUAL_LINE_BYTES = 1 << 21;

    /** @param copy null if the file itself is to be read */
    private record Finding(@Nullable Path copy, long rows, long longestBytes) {}

    List<FileRead> open(List<InputFile> files) {
        TextCells cells = new TextCells(encoding.format().rules(), zone);
        List<String> values = IntStream.range(0, columns.size())
                .mapToObj(i -> cells.value(Footer.column(i), columns.get(i), engine))
                .toList();
        return files.parallelStream().map(file -> open(file, values)).toList();
    }

    private FileRead open(InputFile file, List<String> values) {
        Finding finding;
        try {
            finding = scratch.copy(List.of(file, encoding, columns), Finding.class, target -> {
                Finding simple = checkSimple(file);
                return simple != null ? simple : copy(file, target);
            });
        } catch (IOException failure) {
            throw file.unreadable(failure);
        }
        // A copy's lines end with one more field, so that none is blank.
        List<String> fields = IntStream.range(0, columns.size() + (finding.copy() == null ? 0 : 1))
                .mapToObj(Footer::column)
                .toList();
        long lineBytes = Math.max(USUAL_LINE_BYTES, 2 * Long.highestOneBit(finding.longestBytes()));
        String options =
                ", auto_detect = false, strict_mode = true, header = false, compression = 'none', allow_quoted_nulls = false, new_line = '\\n', %s, max_line_size = %d, buffer_size = %d, columns = {%s}"
                        .formatted(
                                finding.copy() == null ? simpleDialect() : "delim = ',', quote = '\"', escape = '\"'",
                                lineBytes,
                                4 * lineBytes,
                                fields.stream()
                                        .map(field -> field + ": 'VARCHAR'")
                                        .collect(Collectors.joining(", ")));
        return new FileRead(
                Objects.requireNonNullElse(finding.copy(), file.path()),
                new FileRead.Shape("read_csv", options, fields, values),
                finding.rows());
    }

    private String simpleDialect() {
        LineFormat.Simple simple = encoding.format().simple().orElseThrow();
        return "delim = %s, quote = '', escape = '', skip = %d, nullstr = [%s]"
                .formatted(
                        EngineSql.text(Character.toString(simple.separator())),
                        encoding.headerLines(),
                        simple.nulls().stream().map(EngineSql::text).collect(Collectors.joining(", ")));
    }

    private @Nullable Finding checkSimple(InputFile file) throws IOException {
        LineFormat.Simple simple =
                encoding.format().simple().filter(this::suitsEngine).orElse(null);
        if (simple == null) {
            return null;
        }
        CharMatcher special = CharMatcher.anyOf(simple.special() + "\0\uFFFD").precomputed();
        CharMatcher separator = CharMatcher.is(simple.separator());
        long longest = 0;
        try (Lines lines = new Lines(file, encoding)) {
            for (String line = next(lines); line != null; line = next(lines)) {
                if (!lines.isPlain()
                        || line.trim().isEmpty()
                        || special.matchesAnyOf(line)
                        || separator.countIn(line) != columns.size() - 1) {
                    return null;
                }
                longest = Math.max(longest, line.length());
            }
            long rows = lines.number() - encoding.headerLines();
            return rows > 0 ? new Finding(null, rows, 3 * longest + 1) : null;
        }
    }

    private boolean suitsEngine(LineFormat.Simple simple) {
        return encoding.footerLines() == 0
                && "\0 \n\r\\".indexOf(simple.separator()) < 0
                && simple.separator() <= Byte.MAX_VALUE
                && simple.nulls().stream().noneMatch(text -> text.indexOf(simple.separator()) >= 0)
                && columns.stream()
                        .noneMatch(column -> column.type().shown().isNested()
                                || column.type().is(DataType.Kind.VARBINARY));
    }

    private Finding copy(InputFile file, Path target) throws IOException {
        LongSummaryStatistics written = new LongSummaryStatistics();
        LineFormat format = encoding.format();
        List<String> ready = new ArrayList<>();
        Deque<String> maybeFooter = new ArrayDeque<>();
        long header = encoding.headerLines();
        try (Lines lines = new Lines(file, encoding);
                Writer copy = new BufferedWriter(
                        new OutputStreamWriter(Files.newOutputStream(target), StandardCharsets.UTF_8))) {
            for (String line = next(lines); line != null; line = next(lines)) {
                if (header > 0) {
                    header -= format instanceof SparkCsv csv && csv.skips(line) ? 0 : 1;
                    continue;
                }
                maybeFooter.add(line);
                if (maybeFooter.size() > encoding.footerLines()) {
                    format.read(maybeFooter.remove(), lines, columns, row -> ready.add(csv(row)));
                }
                for (String row : ready) {
                    copy.write(row);
                    written.accept(row.length());
                }
                ready.clear();
            }
        }
        return new Finding(target, written.getCount(), 3 * Math.max(0, written.getMax()));
    }

    private String csv(List<?> cells) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < columns.size(); i++) {
            TableColumn column = columns.get(i);
            Object cell = i < cells.size() ? cells.get(i) : TextCells.absent(column);
            if (cell != null) {
                String text = cell instanceof String plain
                        ? plain
                        : JsonText.print(TextCells.json(cell, column.type().shown()));
                line.append('"').append(text.replace("\"", "\"\"")).append('"');
            }
            line.append(',');
        }
        return line.append('\n').toString();
    }

    private @Nullable String next(Lines lines) throws IOException {
        engine.checkNotCancelled();
        return lines.next();
    }
}
