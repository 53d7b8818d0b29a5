package dev.tarn.session.statements;

import dev.tarn.query.plan.Plan;
import dev.tarn.session.spark.SparkEngine;
import dev.tarn.session.spark.SparkJob;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Decides what a session with {@code engine = 'spark'} sends to Spark, and what it refuses. */
final class SparkStatements {
    /** Those that work through a table's rows, and so must not quietly run in Tarn. */
    private static final Map<Class<?>, String> REFUSED = Map.of(
            Statement.Update.class, "UPDATE",
            Statement.Delete.class, "DELETE",
            Statement.Merge.class, "MERGE",
            Statement.Outfile.class, "INTO OUTFILE",
            Statement.InsertFiles.class, "INSERT INTO a file function",
            Statement.Export.class, "EXPORT");

    private SparkStatements() {}

    static boolean chosen(StatementContext context) {
        return context.variable(SystemVariable.ENGINE).equals("spark");
    }

    static SparkEngine engine(StatementContext context) {
        return context.session().spark().engine();
    }

    static void admit(Statement statement, StatementContext context) {
        if (!chosen(context)) {
            return;
        }
        Statement subject = statement instanceof Statement.Explain explain ? explain.subject() : statement;
        String refused = REFUSED.get(subject.getClass());
        if (refused != null) {
            throw SparkEngine.unsupported(refused).at(subject.position());
        }
    }

    /** Empty if the query is Tarn's own to answer. */
    static Optional<Rows> select(Query query, StatementContext context) {
        return sent(() -> query, context).map(job -> engine(context).select(job));
    }

    static Optional<List<String>> explain(Statement.Explain explain, Supplier<Query> query, StatementContext context) {
        return sent(query, context).map(job -> {
            context.planner().requireSightOf(job.plan());
            if (explain.analyze()) {
                throw TarnException.unsupported(
                        "EXPLAIN ANALYZE on Spark", explain.position(), "Spark's own UI has each query's profile.");
            }
            return engine(context).explain(job);
        });
    }

    /** Binds the query, which checks the user's privileges. */
    static SparkJob job(Query query, StatementContext context) {
        return new SparkJob(
                context.variable(SystemVariable.SPARK_URL),
                context.session().activity().execution().id(),
                context.planner().share(query),
                scan -> view(scan, context),
                context.engine());
    }

    /** Empty if the query is Tarn's own to compute. */
    static Optional<SparkJob> sent(Supplier<Query> query, StatementContext context) {
        return chosen(context) ? Optional.of(job(query.get(), context)).filter(SparkJob::readsData) : Optional.empty();
    }

    private static String view(Plan.Scan scan, StatementContext context) {
        if (context.snapshot().showsUncommitted()) {
            throw TarnException.unsupported(
                    "Reading on Spark after a transaction has written", null, "Run COMMIT first.");
        }
        return IcebergViewMaker.locationOf(scan, context);
    }
}
