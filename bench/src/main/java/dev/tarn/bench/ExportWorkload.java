package dev.tarn.bench;

import dev.tarn.engine.EngineSql;
import io.trino.tpch.TpchTable;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** lineitem to Parquet and to text: Tarn's CTAS, up to the durable commit, and DuckDB's COPY of the same files. */
final class ExportWorkload implements Workload {
    private static final TpchSchema LINEITEM = new TpchSchema(TpchTable.LINE_ITEM);
    private static final String SUMMARY =
            "SELECT count(*), sum(l_orderkey), sum(CAST(l_extendedprice AS DECIMAL(15, 2))),"
                    + " max(l_shipdate), sum(length(l_comment)) FROM ";

    private record Format(String type, String copyOptions, String reader) {
        String create(String table) {
            return "CREATE TABLE files.exported STORE AS (type => '" + type + "') AS SELECT * FROM " + table;
        }
    }

    private static final List<Format> FORMATS = List.of(
            new Format("parquet", "FORMAT parquet, COMPRESSION snappy", "read_parquet"),
            new Format("text", "FORMAT csv, HEADER true", "read_csv"));
    private static final String DROP = "DROP TABLE IF EXISTS files.exported";

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        Path csv = lab.tpch().csv(LINEITEM.table());
        Path folder = lab.newFolder();
        try (Database tarn = lab.tarn(folder);
                Database duck = lab.duck(lab.newFolder())) {
            tarn.executeAll(LINEITEM.createInTarn(csv));
            tarn.execute(LINEITEM.loadInTarn(csv));
            Object lastKey =
                    tarn.execute("SELECT max(l_orderkey) FROM lineitem").get(0).get(0);
            tarn.execute("CREATE TABLE tenth AS SELECT * FROM lineitem WHERE l_orderkey <= " + lastKey + " DIV 10");
            duck.execute("CREATE VIEW lineitem AS " + TarnFiles.select(folder, "lineitem"));
            Figures figures = new Figures(out, "Export of lineitem", List.of("DuckDB over Tarn's files"));
            for (Format format : FORMATS) {
                figures.row(format.type(), race(lab, format, tarn, duck, folder));
            }
        }
        for (Format format : FORMATS) {
            out.println("Peak memory for %s: %d MB for a tenth of the rows, %d MB for all"
                    .formatted(
                            format.type(), peak(lab, folder, format, "tenth"), peak(lab, folder, format, "lineitem")));
        }
    }

    private static List<Timing> race(Lab lab, Format format, Database tarn, Database duck, Path folder)
            throws Exception {
        Path copy = lab.newFolder().resolve("copy");
        List<Race.Lap> laps = List.of(
                () -> {
                    tarn.execute(DROP);
                    return Race.millis(() -> tarn.execute(format.create("lineitem")));
                },
                () -> {
                    String sql = "COPY (FROM lineitem) TO " + EngineSql.text(copy.toString()) + " ("
                            + format.copyOptions() + ")";
                    double millis = Race.millis(() -> duck.execute(sql));
                    Files.delete(copy);
                    return millis;
                });
        Race.medians(1, laps);
        String written = format.reader() + "(" + EngineSql.text(folder + "/files/exported/*") + ")";
        Answers.requireSame("The export", duck.execute(SUMMARY + "lineitem"), duck.execute(SUMMARY + written));
        return Race.medians(lab.runs(), laps);
    }

    private static long peak(Lab lab, Path folder, Format format, String table) throws Exception {
        return Processes.peakMemory(lab.tarnSql(folder, "-e", DROP + ";" + format.create(table))) >> 20;
    }
}
