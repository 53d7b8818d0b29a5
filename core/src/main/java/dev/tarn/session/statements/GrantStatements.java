package dev.tarn.session.statements;

import dev.tarn.catalog.Grant;
import dev.tarn.catalog.Principal;
import dev.tarn.catalog.Principal.Role;
import dev.tarn.catalog.Principal.User;
import dev.tarn.catalog.Privilege;
import dev.tarn.query.bind.Namespace;
import dev.tarn.session.Result;
import dev.tarn.session.access.Grants;
import dev.tarn.syntax.tree.AccountClauses.RoleName;
import dev.tarn.syntax.tree.AccountClauses.UserName;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** GRANT and REVOKE. */
final class GrantStatements {
    private GrantStatements() {}

    static Result privileges(Statement.GrantPrivileges statement, StatementContext context) {
        Set<Grant> grants = Grants.of(statement);
        Principal holder = statement.grantee() instanceof RoleName role
                ? AccountStatements.changeableRole(role, context)
                : AccountStatements.user((UserName) statement.grantee(), context);
        if (statement.revoke()) {
            if (Collections.disjoint(grants, holder.grants())) {
                throw notHeld(holder, statement.position());
            }
            return AccountStatements.commit(
                    context, accounts -> grants.forEach(grant -> accounts.revoke(holder, grant)));
        }
        // As in Doris, the right to create something may be given before it exists, and others with it.
        if (grants.stream().noneMatch(grant -> grant.privilege() == Privilege.CREATE)) {
            grants.forEach(
                    grant -> requireExists(grant.on().path(), statement.target().position(), context));
        }
        User grantor = context.access().user();
        return AccountStatements.commit(
                context, accounts -> grants.forEach(grant -> accounts.grant(holder, grant, grantor)));
    }

    static Result roles(Statement.GrantRoles statement, StatementContext context) {
        User user = AccountStatements.user(statement.user(), context);
        List<Role> roles = statement.roles().stream()
                .map(name -> AccountStatements.grantableRole(name, context))
                .distinct()
                .filter(role -> user.roles().contains(role.key()) == statement.revoke())
                .toList();
        if (statement.revoke() && roles.isEmpty()) {
            throw notHeld(user, statement.position());
        }
        return AccountStatements.commit(context, accounts -> {
            for (Role role : roles) {
                if (statement.revoke()) {
                    accounts.removeMember(role, user);
                } else {
                    accounts.addMember(role, user, context.access().user());
                }
            }
        });
    }

    private static void requireExists(List<String> path, Position position, StatementContext context) {
        if (path.size() == 1 && !path.get(0).equals(Namespace.INTERNAL)) {
            context.lake().requireCatalog(context.snapshot(), path.get(0));
        } else if (path.size() == 2) {
            Schemas.databaseName(new Name(position, path), context);
        } else if (path.size() > 2) {
            Described table = Schemas.describe(new Name(position, path.subList(0, 3)), context);
            List<String> columns =
                    table.columns().stream().map(line -> line.column().name()).toList();
            if (path.size() > 3 && columns.stream().noneMatch(column -> Names.same(column, path.get(3)))) {
                throw new TarnException(
                        ErrorCode.UNKNOWN_COLUMN,
                        "Unknown column '" + path.get(3) + "' in " + table.name(),
                        position,
                        Spelling.suggest(path.get(3), columns, "DESC lists the columns."));
            }
        }
    }

    private static TarnException notHeld(Principal holder, Position position) {
        return new TarnException(
                ErrorCode.UNKNOWN_GRANT,
                "There is no such grant for " + holder,
                position,
                "Revoke it at the level where it was granted, or from the role that gives it.");
    }
}
