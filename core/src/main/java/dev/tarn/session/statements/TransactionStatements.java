package dev.tarn.session.statements;

import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.write.OpenTransaction;
import java.util.Optional;
import java.util.Set;

/** BEGIN, COMMIT and ROLLBACK. As in Doris, each does nothing where it has nothing to do. */
final class TransactionStatements {
    private static final Set<Class<?>> TRANSACTIONAL = Set.of(
            Statement.Insert.class,
            Statement.Update.class,
            Statement.Delete.class,
            Statement.Merge.class,
            Statement.Commit.class,
            Statement.Rollback.class);

    private TransactionStatements() {}

    static Result begin(Statement.Begin begin, StatementContext context) {
        if (context.session().transaction() == null) {
            context.session().begin(new OpenTransaction(context.catalog(), context.engine()));
        }
        return Result.ok();
    }

    /** The transaction ends even if this fails. */
    static Result commit(Statement.Commit commit, StatementContext context) {
        try {
            Optional.ofNullable(context.session().transaction()).ifPresent(OpenTransaction::commit);
            return Result.ok();
        } finally {
            context.session().endTransaction();
        }
    }

    static Result rollback(Statement.Rollback rollback, StatementContext context) {
        context.session().endTransaction();
        return Result.ok();
    }

    /** Refuses, within a transaction, a write that ROLLBACK could not undo. */
    static void admit(Statement statement, Handlers.Effect effect, StatementContext context) {
        if (context.session().transaction() != null
                && effect != Handlers.Effect.READS
                && !TRANSACTIONAL.contains(statement.getClass())) {
            throw OpenTransaction.refusal().at(statement.position());
        }
    }
}
