package dev.tarn.bench;

import io.trino.tpch.TpchTable;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** TPC-H on UNIQUE tables after a twentieth of their rows were upserted, against the same tables as they were loaded. */
final class ChangedRowsWorkload implements Workload {
    @Override
    public void run(Lab lab, PrintStream out) throws Exception {
        List<Suite.Query> queries = TpchSuite.queries(lab.tpch().scale());
        try (ServerProcess server = new ServerProcess(lab, Lab.MEMORY_BYTES);
                Database before = server.database();
                Database after = server.database()) {
            load(lab, before, "loaded", queries);
            load(lab, after, "changed", queries);
            for (TpchTable<?> table : TpchTable.getTables()) {
                after.execute(new TpchSchema(table).upsertOfOneIn(20));
            }
            WarmUp.run(after, queries);
            for (Suite.Query query : queries) {
                Answers.requireSame(query.name(), before.execute(query.sql()), after.execute(query.sql()));
            }
            String title = "TPC-H after upserting 5% of each table, with compaction off";
            QueryWorkload.race(lab, queries, List.of(after, before), new Figures(out, title, List.of("Before")));
        }
    }

    private static void load(Lab lab, Database tarn, String database, List<Suite.Query> queries) throws Exception {
        tarn.executeAll(List.of("CREATE DATABASE " + database, "USE " + database));
        for (TpchTable<?> table : TpchTable.getTables()) {
            TpchSchema schema = new TpchSchema(table);
            Path csv = lab.tpch().csv(table);
            tarn.executeAll(List.of(Suite.catalog("tpch", csv), schema.createUnique(), schema.loadInTarn(csv)));
        }
        for (Suite.Query query : queries) {
            tarn.executeAll(query.preparation());
        }
        WarmUp.run(tarn, queries);
    }
}
