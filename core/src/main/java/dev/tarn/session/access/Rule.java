package dev.tarn.session.access;

import dev.tarn.catalog.Privilege;
import dev.tarn.syntax.tree.Name;
import java.util.function.Function;

/**
 * What a statement asks of its user. It is checked before the handler runs. What the statement's queries read needs no
 * rule: the binder asks for SELECT_PRIV on each table, column and file.
 */
public interface Rule<S> {
    /** Throws ACCESS_DENIED, or returns. */
    void check(S statement, Access access);

    /** For a statement that concerns only its session, only runs a query, or lists only what the user sees. */
    static <S> Rule<S> anyone() {
        return (statement, access) -> {};
    }

    static <S> Rule<S> global(Privilege privilege) {
        return (statement, access) -> access.global(privilege);
    }

    static <S> Rule<S> onDatabase(Privilege privilege, Function<S, Name> database) {
        return (statement, access) -> access.database(privilege, database.apply(statement));
    }

    static <S> Rule<S> onTable(Privilege privilege, Function<S, Name> table) {
        return (statement, access) -> access.table(privilege, table.apply(statement));
    }

    /** Any privilege on the whole table. */
    static <S> Rule<S> inspects(Function<S, Name> table) {
        return (statement, access) -> access.inspect(table.apply(statement));
    }
}
