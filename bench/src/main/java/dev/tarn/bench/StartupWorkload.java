package dev.tarn.bench;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The whole life of {@code ./tarn sql} for one count, against that of {@link BareProgram}. */
final class StartupWorkload implements Workload {
    // A start is short and noisy, so it gets more runs than other work.
    private static final int STARTS_PER_RUN = 4;
    private static final Pattern BARE_JARS = Pattern.compile(".*/(tarn-bench|duckdb_jdbc|sqlite-jdbc)[^/]*");
    private static final String TABLE = """
            CREATE TABLE t (k BIGINT) DUPLICATE KEY (k) DISTRIBUTED BY HASH (k) BUCKETS 4;
            INSERT INTO t SELECT number FROM numbers('number' = '100000')""";

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        Path warehouse = lab.newFolder();
        Processes.output(lab.tarnSql(warehouse, "-e", TABLE));
        List<Race.Lap> laps = List.of(
                lap(lab.tarnSql(warehouse, "-e", "SELECT count(*) FROM t"), "count(*)\n100000\n"),
                lap(bareProgram(lab), "1\n1\n"));
        Race.medians(1, laps);
        new Figures(out, "From start to exit", List.of("Bare Java"))
                .row("count(*)", Race.medians(lab.runs() * STARTS_PER_RUN, laps));
    }

    private static Race.Lap lap(ProcessBuilder command, String expected) {
        return () -> Race.millis(() -> {
            String output = Processes.output(command);
            if (!output.equals(expected)) {
                throw new IllegalStateException(command.command() + " printed " + output);
            }
            return output;
        });
    }

    /** It gets Tarn's options and unpacked libraries, a class archive of its own, and only the quick compiler. */
    private static ProcessBuilder bareProgram(Lab lab) throws Exception {
        Path folder = lab.newFolder();
        String classes = folder.resolve("classes").toString();
        String archive = "-XX:SharedArchiveFile=" + folder.resolve("classes.jsa");
        Processes.output(java(lab, folder, "-XX:DumpLoadedClassList=" + classes));
        Processes.output(java(lab, folder, "-Xshare:dump", "-XX:SharedClassListFile=" + classes, archive));
        return java(lab, folder, "-Xshare:on", archive, "-XX:TieredStopAtLevel=1");
    }

    private static ProcessBuilder java(Lab lab, Path folder, String... options) {
        String jars = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(BARE_JARS.asMatchPredicate())
                .collect(joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(
                Peer.java(),
                "@" + lab.project().resolve("scripts/jvm.options"),
                "-Dorg.sqlite.lib.path=" + System.getProperty("org.sqlite.lib.path")));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", jars, BareProgram.class.getName()));
        command.addAll(List.of("jdbc:sqlite:" + folder.resolve("bare.db"), "jdbc:duckdb:"));
        return new ProcessBuilder(command);
    }
}
