package dev.tarn.bench;

import static dev.tarn.bench.LoadWorkload.LINEITEM;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** lineitem's rows three times over, as one chunked Stream Load into a server with a memory limit. */
final class LargeStreamWorkload implements Workload {
    private static final int COPIES = 3;

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        Path csv = lab.tpch().csv(LINEITEM.table());
        try (ServerProcess server = new ServerProcess(lab, MemoryWorkload.LIMIT_BYTES);
                Stream<String> lines = Files.lines(csv)) {
            for (String sql : LINEITEM.createInTarn(csv)) {
                server.execute(sql);
            }
            long rows = COPIES * (lines.count() - 1);
            long start = System.nanoTime();
            Process curl =
                    StreamWorkload.curl(server, "-").redirectErrorStream(true).start();
            long bytes = send(csv, curl);
            long loaded =
                    StreamWorkload.loadedRows(new String(curl.getInputStream().readAllBytes(), UTF_8));
            double seconds = (System.nanoTime() - start) / 1e9;
            Answers.requireEqual(
                    "The loaded rows",
                    List.of(List.of(rows, loaded)),
                    server.execute("SELECT count(*), count(l_comment) FROM lineitem"));
            long peak = server.peakMemory();
            out.println(String.format(
                    Locale.ROOT,
                    "Stream Load of %,d MB under a limit of %d MB, once: %,d rows in %.1f s, with at most %d MB resident",
                    bytes >> 20,
                    MemoryWorkload.LIMIT_BYTES >> 20,
                    rows,
                    seconds,
                    peak >> 20));
            if (peak > MemoryWorkload.LIMIT_BYTES) {
                throw new IllegalStateException("The server went over its memory limit");
            }
        }
    }

    private static long send(Path csv, Process curl) throws IOException {
        long bytes = 0;
        try (OutputStream body = curl.getOutputStream();
                Stream<String> lines = Files.lines(csv)) {
            long header = lines.findFirst().orElseThrow().length() + 1L;
            for (int copy = 0; copy < COPIES; copy++) {
                try (InputStream file = Files.newInputStream(csv)) {
                    file.skipNBytes(copy == 0 ? 0 : header);
                    bytes += file.transferTo(body);
                }
            }
        }
        return bytes;
    }
}
