package dev.tarn.bench;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A suite's queries, from the text of each to its last value. Tarn's go through the MySQL port. */
record QueryWorkload(SuiteMaker maker) implements Workload {
    interface SuiteMaker {
        Suite make(Lab lab) throws Exception;
    }

    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        Suite suite = maker.make(lab);
        try (Contenders all = Contenders.load(lab, suite)) {
            WarmUp.run(all.tarn(), suite.queries());
            // This pass warms the others up.
            for (Suite.Query query : suite.queries()) {
                all.checkAnswers(query);
            }
            String title = suite.name() + ": all " + suite.queries().size() + " answers are DuckDB's";
            race(
                    lab,
                    suite.queries(),
                    List.of(all.tarn(), all.loadOrder(), all.sorted()),
                    new Figures(out, title, List.of("DuckDB's tables", "Sorted alike")));
            out.println();
            race(
                    lab,
                    suite.queries(),
                    List.of(all.withoutCopy(), all.sameFiles()),
                    new Figures(out, suite.name() + " with no hot copy", List.of("Same files")));
        }
    }

    /** Prints a row for each query, and their total. */
    static void race(Lab lab, List<Suite.Query> queries, List<Database> contenders, Figures figures) throws Exception {
        List<Timing> totals = new ArrayList<>(Collections.nCopies(contenders.size(), Timing.NONE));
        for (Suite.Query query : queries) {
            List<Race.Lap> laps = contenders.stream()
                    .<Race.Lap>map(database -> () -> Race.millis(() -> database.execute(query.sql())))
                    .toList();
            List<Timing> timings = Race.medians(lab.runs(), laps);
            figures.row(query.name(), timings);
            for (int i = 0; i < totals.size(); i++) {
                totals.set(i, totals.get(i).plus(timings.get(i)));
            }
        }
        figures.row("Total", totals);
    }
}
