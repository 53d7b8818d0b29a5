package dev.tarn.session.statements;

import dev.tarn.engine.Profile;
import dev.tarn.query.PreparedQuery;
import dev.tarn.query.QueryPlanner;
import dev.tarn.query.explain.PlanText;
import dev.tarn.query.explain.ProfileText;
import dev.tarn.session.Result;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.syntax.tree.Limit;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** SELECT and EXPLAIN. */
final class QueryStatements {
    private static final List<Field> EXPLAIN_FIELDS = List.of(new Field("Explain String", DataType.STRING, false));

    private QueryStatements() {}

    static Result select(Statement.Select select, StatementContext context) {
        Query query = limited(select.query(), context);
        return Result.of(SparkStatements.select(query, context)
                .orElseGet(() -> context.planner()
                        .answer(
                                query,
                                context.session().shortcuts(),
                                context.variable(SystemVariable.ENABLE_SQL_CACHE))));
    }

    static Result explain(Statement.Explain explain, StatementContext context) {
        List<String> lines = SparkStatements.explain(explain, () -> subject(explain, context), context)
                .orElseGet(() -> localPlan(explain, context));
        return Result.of(EXPLAIN_FIELDS, lines.stream().map(List::of).toList());
    }

    private static List<String> localPlan(Statement.Explain explain, StatementContext context) {
        long start = System.nanoTime();
        boolean changes = explain.subject() instanceof Statement.RowChange;
        QueryPlanner planner = (changes ? context.forChanging(context.snapshot()) : context).planner();
        PreparedQuery query = planner.prepare(subject(explain, context));
        planner.requireSightOf(query.plan());
        Duration planning = Duration.ofNanos(System.nanoTime() - start);
        List<String> lines = new ArrayList<>(PlanText.lines(query, explain.verbose()));
        if (explain.analyze()) {
            Profile profile = Profile.of(query.source().sql(), context.engine());
            lines.addAll(ProfileText.lines(
                    planning, Duration.ofNanos(System.nanoTime() - start).minus(planning), profile));
        }
        return lines;
    }

    static Query limited(Query query, StatementContext context) {
        long ordered = query.orderBy().isEmpty() ? -1 : context.variable(SystemVariable.DEFAULT_ORDER_BY_LIMIT);
        long most = LongStream.of(ordered, context.variable(SystemVariable.SQL_SELECT_LIMIT))
                .filter(limit -> limit >= 0)
                .min()
                .orElse(Long.MAX_VALUE);
        if (most == Long.MAX_VALUE || query.limit().count() != null) {
            return query;
        }
        Limit limit = new Limit(most, query.limit().offset());
        return new Query(query.position(), query.recursive(), query.with(), query.body(), query.orderBy(), limit);
    }

    private static Query subject(Statement.Explain explain, StatementContext context) {
        Statement subject = explain.subject();
        if (subject instanceof Statement.Select select) {
            return select.query();
        }
        if (explain.analyze()) {
            throw TarnException.unsupported(
                    "EXPLAIN ANALYZE of a write", explain.position(), "Analyse its query alone.");
        }
        if (subject instanceof Statement.Outfile outfile) {
            return outfile.query();
        }
        if (subject instanceof Statement.InsertFiles insert) {
            return insert.query();
        }
        if (subject instanceof Statement.Insert insert) {
            return insert.query();
        }
        return subject instanceof Statement.CreateTableAs create
                ? create.query()
                : ChangedTable.queryOf(subject, context);
    }
}
