package dev.tarn.bench;

import io.trino.tpch.TpchTable;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** lineitem from CSV into an empty table of a new database, up to the durable commit. */
final class LoadWorkload implements Workload {
    static final TpchSchema LINEITEM = new TpchSchema(TpchTable.LINE_ITEM);
    static final String SUMMARY = "SELECT count(*), sum(l_orderkey), sum(l_extendedprice), max(l_shipdate),"
            + " sum(length(l_comment)) FROM lineitem";

    private @Nullable List<List<@Nullable Object>> expected;

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        Path csv = lab.tpch().csv(LINEITEM.table());
        Race.Lap tarn = () -> inTarn(lab, csv);
        Race.Lap duck = () -> inDuck(lab, csv);
        // In the warm-up DuckDB goes first, and so gives the answer that every load must match.
        Race.medians(1, List.of(duck, tarn));
        new Figures(out, "Load from CSV", List.of("DuckDB's tables"))
                .row(LINEITEM.name(), Race.medians(lab.runs(), List.of(tarn, duck)));
    }

    private double inTarn(Lab lab, Path csv) throws Exception {
        Path folder = lab.newFolder();
        try (Database tarn = lab.tarn(folder)) {
            return load(tarn, LINEITEM.createInTarn(csv), LINEITEM.loadInTarn(csv));
        } finally {
            Lab.delete(folder);
        }
    }

    double inDuck(Lab lab, Path csv) throws Exception {
        Path folder = lab.newFolder();
        try (Database duck = lab.duck(folder)) {
            return load(duck, List.of(LINEITEM.create()), LINEITEM.loadInDuck(csv));
        } finally {
            Lab.delete(folder);
        }
    }

    private double load(Database database, List<String> preparation, String load) throws Exception {
        database.executeAll(preparation);
        double millis = Race.millis(() -> database.execute(load));
        check(database.execute(SUMMARY));
        return millis;
    }

    void check(List<List<@Nullable Object>> summary) {
        if (expected == null) {
            expected = summary;
        }
        Answers.requireSame("The loaded table", expected, summary);
    }
}
