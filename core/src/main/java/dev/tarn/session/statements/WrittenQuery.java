package dev.tarn.session.statements;

import dev.tarn.catalog.Table;
import dev.tarn.formats.RowSource;
import dev.tarn.query.PreparedQuery;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.prune.ScanConditions;
import dev.tarn.session.spark.SparkEngine;
import dev.tarn.session.spark.SparkJob;
import dev.tarn.session.spark.SparkWrite;
import dev.tarn.syntax.tree.Query;
import dev.tarn.write.Load;
import dev.tarn.write.StagedWrite;
import dev.tarn.write.TableWriter;
import org.jspecify.annotations.Nullable;

/**
 * The query of an INSERT or a CTAS, for the engine that the session has chosen.
 *
 * @param spark null if Tarn computes and writes the rows itself
 */
record WrittenQuery(RowSource rows, Plan plan, @Nullable SparkWrite spark) {
    static WrittenQuery of(Query query, StatementContext context) {
        SparkJob job = SparkStatements.sent(() -> query, context).orElse(null);
        if (job == null) {
            PreparedQuery prepared = context.planner().prepare(query);
            return new WrittenQuery(prepared.source(), prepared.plan(), null);
        }
        SparkWrite spark = SparkStatements.engine(context).write(job);
        return new WrittenQuery(spark.rows(), job.plan(), spark);
    }

    /** For a target that only Tarn can write. A query that belongs on Spark is refused, by the name of the statement. */
    static PreparedQuery local(Query query, String statement, StatementContext context) {
        if (SparkStatements.sent(() -> query, context).isPresent()) {
            throw SparkEngine.unsupported(statement).at(query.position());
        }
        return context.planner().prepare(query);
    }

    StagedWrite stage(TableWriter writer, Table table, Load load) {
        return spark == null ? writer.stage(table, load) : writer.stage(table, load, spark);
    }

    boolean reads(Table table) {
        return ScanConditions.of(plan).keySet().stream()
                .anyMatch(scan -> scan.table().id() == table.id());
    }
}
