package dev.tarn.bench;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;

/** The 22 queries of TPC-H, from the text of each to its last value. */
final class QueryWorkload implements Workload {
    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        List<TpchQuery> queries = TpchQuery.all(lab.tpch().scale());
        try (TpchContenders contenders = TpchContenders.load(lab)) {
            // This pass is also the warm-up.
            for (TpchQuery query : queries) {
                contenders.checkAnswers(query);
            }
            Figures figures = new Figures(
                    out,
                    "TPC-H: all " + queries.size() + " answers are DuckDB's",
                    List.of("DuckDB's tables", "Same files"));
            double[] totals = new double[contenders.all().size()];
            for (TpchQuery query : queries) {
                List<Race.Lap> laps = contenders.all().stream()
                        .<Race.Lap>map(database -> () -> Race.millis(() -> database.execute(query.sql())))
                        .toList();
                double[] medians = Race.medians(lab.runs(), laps);
                figures.row(query.name(), medians);
                Arrays.setAll(totals, i -> totals[i] + medians[i]);
            }
            figures.row("Total", totals);
        }
    }
}
