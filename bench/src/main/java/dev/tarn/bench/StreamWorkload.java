package dev.tarn.bench;

import static dev.tarn.bench.LoadWorkload.LINEITEM;

import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** lineitem from CSV by Stream Load, from the start of curl to its end. */
final class StreamWorkload implements Workload {
    private static final Pattern LOADED =
            Pattern.compile("(?s)\"Status\" : \"Success\".*\"NumberLoadedRows\" : (\\d+)");

    private final LoadWorkload peer = new LoadWorkload();

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        Path csv = lab.tpch().csv(LINEITEM.table());
        try (ServerProcess server = new ServerProcess(lab, Lab.MEMORY_BYTES)) {
            Race.Lap tarn = () -> inTarn(server, csv);
            Race.Lap duck = () -> peer.inDuck(lab, csv);
            Race.medians(1, List.of(duck, tarn));
            new Figures(out, "Stream Load of CSV", List.of("DuckDB's tables"))
                    .row(LINEITEM.name(), Race.medians(lab.runs(), List.of(tarn, duck)));
        }
    }

    /** {@code file} is a path, or - for standard input. */
    static ProcessBuilder curl(ServerProcess server, String file) {
        List<String> command =
                new ArrayList<>(List.of("curl", "-q", "-sS", "--noproxy", "*", "-u", "root:", "-T", file));
        for (String header : List.of("format: csv_with_names", "column_separator: ,", "enclose: \"")) {
            command.addAll(List.of("-H", header));
        }
        command.add(server.streamLoadUrl(LINEITEM.name()));
        return new ProcessBuilder(command);
    }

    /** Throws unless the reply is one of success. */
    static long loadedRows(String reply) {
        Matcher loaded = LOADED.matcher(reply);
        if (!loaded.find()) {
            throw new IllegalStateException("A Stream Load failed: " + reply);
        }
        return Long.parseLong(loaded.group(1));
    }

    private double inTarn(ServerProcess server, Path csv) throws Exception {
        for (String sql : LINEITEM.createInTarn(csv)) {
            server.execute(sql);
        }
        double millis = Race.millis(() -> loadedRows(Processes.output(curl(server, csv.toString()))));
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            peer.check(JdbcDatabase.rows(statement.executeQuery(LoadWorkload.SUMMARY)));
            statement.execute("DROP TABLE " + LINEITEM.name() + " FORCE");
        }
        return millis;
    }
}
