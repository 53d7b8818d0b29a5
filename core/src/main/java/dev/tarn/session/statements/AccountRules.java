package dev.tarn.session.statements;

import dev.tarn.catalog.Accounts;
import dev.tarn.catalog.Principal.User;
import dev.tarn.catalog.Privilege;
import dev.tarn.session.access.Access;
import dev.tarn.session.access.Grants;
import dev.tarn.syntax.tree.AccountClauses.RoleName;
import dev.tarn.syntax.tree.AccountClauses.UserName;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.Names;

/**
 * Who may manage accounts. Nobody gains a privilege through them: changing a user or a role takes every privilege that
 * it holds.
 */
final class AccountRules {
    private AccountRules() {}

    static void createUser(Statement.CreateUser create, Access access) {
        access.global(Privilege.GRANT);
        if (create.role() != null) {
            requireRole(create.role(), access);
        }
        // A new account with a closer host would take the logins of the others of its name.
        accounts(access).users().stream()
                .filter(user -> user.name().equals(create.user().name()))
                .forEach(user -> requireControl(user, access));
    }

    static void alterUser(Statement.AlterUser alter, Access access) {
        UserName name = alter.user();
        if (name != null && !isSelf(name, access)) {
            requireUser(name, access);
        }
    }

    static void dropUser(Statement.DropUser drop, Access access) {
        requireUser(drop.user(), access);
    }

    static void dropRole(Statement.DropRole drop, Access access) {
        requireRole(drop.role(), access);
    }

    static void grantPrivileges(Statement.GrantPrivileges grant, Access access) {
        Grants.requireGrantable(Grants.of(grant), access.rights());
    }

    static void grantRoles(Statement.GrantRoles grant, Access access) {
        grant.roles().forEach(role -> requireRole(role, access));
    }

    static void showGrants(Statement.ShowGrants show, Access access) {
        if (show.all() || (show.user() != null && !isSelf(show.user(), access))) {
            access.global(Privilege.GRANT);
        }
    }

    private static void requireRole(RoleName name, Access access) {
        access.global(Privilege.GRANT);
        accounts(access).role(name.name()).ifPresent(role -> Grants.requireGrantable(role.grants(), access.rights()));
    }

    private static void requireUser(UserName name, Access access) {
        access.global(Privilege.GRANT);
        accounts(access).user(name.name(), name.host()).ifPresent(user -> requireControl(user, access));
    }

    private static void requireControl(User user, Access access) {
        if (user.isRoot() && !access.user().isRoot()) {
            throw access.rights().denied("a login as root");
        }
        Grants.requireGrantable(accounts(access).rightsOf(user).grants(), access.rights());
    }

    private static boolean isSelf(UserName name, Access access) {
        return name.name().equals(access.user().name())
                && Names.same(name.host(), access.user().host());
    }

    private static Accounts accounts(Access access) {
        return access.names().snapshot().accounts();
    }
}
