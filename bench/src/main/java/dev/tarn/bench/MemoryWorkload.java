package dev.tarn.bench;

import io.trino.tpch.TpchTable;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** lineitem from CSV, in a process of its own with a memory limit. */
final class MemoryWorkload implements Workload {
    static final long LIMIT_BYTES = 1L << 30;
    private static final TpchSchema LINEITEM = new TpchSchema(TpchTable.LINE_ITEM);

    record Load(long rows, double seconds, long peakBytes) {}

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        Load load = load(lab);
        out.println(String.format(
                Locale.ROOT,
                "Load under a limit of %d MB, once: %,d rows in %.1f s, with at most %d MB resident",
                LIMIT_BYTES >> 20,
                load.rows(),
                load.seconds(),
                load.peakBytes() >> 20));
    }

    static Load load(Lab lab) throws Exception {
        Path csv = lab.tpch().csv(LINEITEM.table());
        Path folder = lab.newFolder();
        Processes.output(lab.tarnSql(folder, "-e", String.join(";", LINEITEM.createInTarn(csv))));
        long start = System.nanoTime();
        long peak = Processes.peakMemory(
                lab.tarnSql(folder, "--memory-limit", (LIMIT_BYTES >> 20) + "MB", "-e", LINEITEM.loadInTarn(csv)));
        double seconds = (System.nanoTime() - start) / 1e9;
        try (Stream<String> lines = Files.lines(csv);
                Database tarn = lab.tarn(folder)) {
            long rows = lines.count() - 1;
            Answers.requireSame(
                    "The loaded table", List.of(List.of(rows)), tarn.execute("SELECT count(l_comment) FROM lineitem"));
            return new Load(rows, seconds, peak);
        }
    }
}
