package dev.tarn.session.statements;

import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.View;
import dev.tarn.session.access.Access;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Statement;

/** The rules that are too long for their line in {@link Handlers}. */
final class Rules {
    private Rules() {}

    static void explain(Statement.Explain explain, Access access) {
        Handlers.of(explain.subject()).rule().check(explain.subject(), access);
    }

    static void set(Statement.SetVariables set, Access access) {
        if (set.assignments().stream().anyMatch(each -> each.variable().scope() == Expression.Variable.Scope.GLOBAL)) {
            access.global(Privilege.ADMIN);
        }
    }

    /** Plain DESC lists only the columns that the user sees. */
    static void describe(Statement.Describe describe, Access access) {
        if (describe.all()) {
            access.inspect(describe.table());
        }
    }

    /** It opens a place on the server's disk, or its network, to SQL. */
    static void createCatalog(Statement.CreateCatalog create, Access access) {
        access.global(Privilege.ADMIN);
        access.requireWritable();
    }

    static void copyInto(Statement.CopyInto copy, Access access) {
        access.table(Privilege.LOAD, copy.table());
        access.catalog(Privilege.SELECT, copy.location().replaceAll("(?s)^@|/.*", ""));
    }

    static void changeRows(Statement.RowChange change, Access access) {
        access.table(Privilege.LOAD, change.target().table().name());
        access.table(Privilege.SELECT, change.target().table().name());
    }

    static void createAs(Statement.CreateTableAs create, Access access) {
        access.table(Privilege.CREATE, create.name());
        if (create.orReplace()) {
            access.table(Privilege.DROP, create.name());
        }
    }

    static void createLike(Statement.CreateTableLike like, Access access) {
        access.table(Privilege.CREATE, like.name());
        access.inspect(like.source());
    }

    static void createView(Statement.CreateView create, Access access) {
        access.table(Privilege.CREATE, create.name());
        if (create.orReplace() && access.names().find(create.name()).isPresent()) {
            access.table(Privilege.ALTER, create.name());
        }
    }

    static void showCreate(Statement.ShowCreateTable show, Access access) {
        access.inspect(show.table());
        if (access.names().find(show.table()).orElse(null) instanceof View) {
            access.table(Privilege.SHOW_VIEW, show.table());
        }
    }
}
