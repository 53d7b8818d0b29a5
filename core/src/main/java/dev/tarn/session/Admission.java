package dev.tarn.session;

import dev.tarn.session.process.Activity;
import dev.tarn.session.statements.Handlers;
import dev.tarn.session.variables.SystemVariable;
import dev.tarn.session.variables.Variables;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Query;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.syntax.tree.Statement;
import java.time.Duration;

/** Decides how long a statement may take, and whether it waits in the queue. */
final class Admission {
    private Admission() {}

    static void limitTime(Activity activity, Handlers.Effect effect, Variables variables) {
        long millis = variables.get(SystemVariable.MAX_EXECUTION_TIME);
        if (effect == Handlers.Effect.READS && millis > 0) {
            activity.limit(Duration.ofMillis(millis), SystemVariable.MAX_EXECUTION_TIME.name());
            return;
        }
        SystemVariable<Long> seconds =
                effect == Handlers.Effect.READS ? SystemVariable.QUERY_TIMEOUT : SystemVariable.INSERT_TIMEOUT;
        activity.limit(Duration.ofSeconds(variables.get(seconds)), seconds.name());
    }

    /** What it takes to connect to a busy server, look at it and put it right never waits, nor do rows that are at hand. */
    static boolean queues(Statement statement, Handlers.Effect effect) {
        if (statement instanceof Statement.Select select) {
            return !readsNothing(select.query());
        }
        if (statement instanceof Statement.Insert insert) {
            return !(insert.query().body() instanceof QueryBody.Values);
        }
        if (statement instanceof Statement.Explain explain) {
            return explain.analyze();
        }
        if (statement instanceof Statement.LoadData) {
            // It takes its turn once its file has come.
            return false;
        }
        if (statement instanceof Statement.Commit || statement instanceof Statement.Rollback) {
            return false;
        }
        return effect != Handlers.Effect.READS && !(statement instanceof Statement.OfAccounts);
    }

    private static boolean readsNothing(Query query) {
        return query.orderBy().isEmpty()
                && query.body() instanceof QueryBody.Select select
                && select.from() == null
                && select.where() == null
                && select.items().stream()
                        .allMatch(item -> item instanceof SelectItem.Single single && isAtHand(single.expression()));
    }

    private static boolean isAtHand(Expression value) {
        return value instanceof Expression.Literal
                || value instanceof Expression.Variable
                || (value instanceof Expression.Call call && call.arguments().isEmpty());
    }
}
