package dev.tarn.console;

import com.google.common.collect.ImmutableList;
import com.google.common.io.ByteStreams;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.InputFile;
import dev.tarn.session.statements.LocalLoad;
import dev.tarn.session.statements.Upload;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.Position;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An upload's three steps. The file is sent once; its preview and its load can be tried with other options. */
final class UploadCalls {
    private static final long BYTES_BETWEEN_CHECKS = 8 << 20;
    private static final int LONGEST_NAME = 255;

    /** Those of COPY INTO that the page offers. */
    private static final ImmutableList<String> OPTIONS = ImmutableList.of(
            "FIELD_DELIMITER",
            "EXTRACT_HEADER",
            "SKIP_LINES",
            "ENCODING",
            "NULL_IF",
            "DECIMAL_SEPARATOR",
            "DATE_FORMAT",
            "TIMESTAMP_FORMAT");

    private UploadCalls() {}

    /** The file's name only tells its format and appears in messages; it never names anything on disk. */
    static void receive(Call call) throws IOException {
        String name = Objects.requireNonNull(Replies.cut(call.form().text("name"), LONGEST_NAME));
        try (Shelf.Item item = call.newItem(Shelf.Kind.UPLOAD)) {
            Path file = item.folder().resolve("upload");
            try (OutputStream out = Files.newOutputStream(file)) {
                while (ByteStreams.limit(call.exchange().body(), BYTES_BETWEEN_CHECKS)
                                .transferTo(out)
                        > 0) {
                    item.requireRoom();
                }
            }
            item.fill(new InputFile(file, name, Files.size(file), Files.getLastModifiedTime(file), Map.of()));
            call.reply(Map.of(
                    "upload", item.id(), "format", FileFormat.typeOf(name).orElse("")));
        }
    }

    static void preview(Call call) throws IOException {
        Form form = call.form();
        Job.run(call, call.session(), job -> {
            try (Shelf.Item item = take(form, call)) {
                Upload.Preview preview = call.workbench().preview(upload(form, item));
                return Map.of(
                        "columns", Replies.columns(preview.fields()),
                        "rows", preview.rows().stream().map(UploadCalls::brief).toList(),
                        "definition", Objects.requireNonNullElse(preview.plan().definition(), ""),
                        "ignored", preview.plan().ignored(),
                        "unfilled", preview.plan().unfilled(),
                        "keptAsText", preview.plan().keptAsText());
            }
        });
    }

    static void load(Call call) throws IOException {
        Form form = call.form();
        Job.run(call, call.session(), job -> {
            try (Shelf.Item item = take(form, call)) {
                Upload.Outcome outcome =
                        call.workbench().load(upload(form, item), form.text("definition"), form.flag("skipRejected"));
                return Map.of(
                        "committed", outcome.committed(),
                        "loaded", outcome.loaded(),
                        "rejected", outcome.rejected(),
                        "firstRejected",
                                outcome.firstRejected().stream()
                                        .map(row -> Arrays.asList(row.line(), row.row(), row.column(), row.error()))
                                        .toList());
            }
        });
    }

    private static List<@Nullable String> brief(List<@Nullable String> row) {
        List<@Nullable String> cut = new ArrayList<>();
        row.forEach(value -> cut.add(Replies.cut(value, Replies.CELL_LENGTH)));
        return cut;
    }

    private static Upload upload(Form form, Shelf.Item item) {
        Name table = new Name(new Position(1, 1), List.of(form.text("database"), form.text("table")));
        Map<String, List<String>> options = OPTIONS.stream()
                .filter(option -> !form.text(option).isEmpty())
                .collect(Collectors.toMap(option -> option, option -> List.of(form.text(option))));
        String format = form.text("format");
        return new Upload(new LocalLoad(
                table, List.of(item.content(InputFile.class)), format.isEmpty() ? null : format, options, List.of()));
    }

    private static Shelf.Item take(Form form, Call call) {
        return call.shelf()
                .take(form.text("upload"), Shelf.Kind.UPLOAD, call.desk().owner());
    }
}
