package dev.tarn.console;

import com.google.common.collect.ImmutableMap;
import dev.tarn.formats.Download;
import dev.tarn.formats.KeptRows;
import dev.tarn.formats.RowSource;
import dev.tarn.http.Exchange;
import dev.tarn.session.Workbench;
import dev.tarn.types.Rows;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;

/** Pages and downloads of a kept result. Neither runs its query again. */
final class ResultCalls {
    private static final int MOST_CELLS = 2_000_000;
    private static final int MOST_ROWS = 10_000;
    private static final ImmutableMap<String, String> TYPES = ImmutableMap.of(
            "csv", "text/csv; charset=utf-8",
            "json", "application/x-ndjson",
            "parquet", "application/vnd.apache.parquet",
            "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet");

    private record Prepared(Path file, String format) {}

    private ResultCalls() {}

    /** One row alone comes with its values whole. */
    static void page(Call call) throws IOException {
        Form form = call.form();
        try (Shelf.Item item = take(form, call)) {
            KeptRows kept = item.content(KeptRows.class);
            int width = kept.fields().size();
            long offset = form.number("offset", 0, kept.rows());
            int count = (int) form.number("count", 1, Math.min(MOST_ROWS, MOST_CELLS / width));
            RowSource page = form.text("sort").isEmpty()
                    ? kept.page(offset, count)
                    : kept.page(
                            offset,
                            count,
                            new KeptRows.Order((int) form.number("sort", 0, width - 1), form.flag("descending")));
            call.reply(
                    Replies.table(call.workbench().read(page), count == 1 ? Integer.MAX_VALUE : Replies.CELL_LENGTH));
        }
    }

    /** The file is whole before its first byte is sent, so a failure never leaves a short download. */
    static void prepare(Call call) throws IOException {
        Form form = call.form();
        String format = form.text("format");
        if (!TYPES.containsKey(format)) {
            throw form.invalid("format", "Give one of " + TYPES.keySet() + ".");
        }
        Job.run(call, call.session(), job -> {
            try (Shelf.Item result = take(form, call);
                    Shelf.Item download = call.newItem(Shelf.Kind.DOWNLOAD)) {
                job.watch(download);
                Path file = write(result.content(KeptRows.class), format, download.folder(), call.workbench());
                download.fill(new Prepared(file, format));
                return Map.of("ticket", download.id(), "bytes", Files.size(file));
            }
        });
    }

    static void send(String ticket, Shelf shelf, Exchange exchange) throws IOException {
        try (Shelf.Item item = shelf.takeDownload(ticket)) {
            Prepared download = item.content(Prepared.class);
            exchange.response()
                    .getHeaders()
                    .put(HttpHeader.CONTENT_LENGTH, Files.size(download.file()))
                    .put("Content-Disposition", "attachment; filename=\"result." + download.format() + "\"");
            String type = Objects.requireNonNull(TYPES.get(download.format()));
            try (OutputStream out = exchange.open(HttpStatus.OK_200, type)) {
                Files.copy(download.file(), out);
            }
        }
    }

    private static Path write(KeptRows kept, String format, Path folder, Workbench workbench) throws IOException {
        if (!format.equals("xlsx")) {
            return workbench.download(kept, Download.valueOf(format.toUpperCase(Locale.ROOT)), folder);
        }
        Path file = folder.resolve("result.xlsx");
        try (Rows rows = workbench.read(kept.all());
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            ExcelFile.write(rows, out, ExcelFile.SHEET_ROWS);
        }
        return file;
    }

    private static Shelf.Item take(Form form, Call call) {
        return call.shelf()
                .take(form.text("result"), Shelf.Kind.RESULT, call.desk().owner());
    }
}
