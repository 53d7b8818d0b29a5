package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.each;
import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlBaseVisitor;
import dev.tarn.syntax.grammar.TarnSqlParser.AccountWordContext;
import dev.tarn.syntax.grammar.TarnSqlParser.AlterUserContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateRoleContext;
import dev.tarn.syntax.grammar.TarnSqlParser.CreateUserContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropRoleContext;
import dev.tarn.syntax.grammar.TarnSqlParser.DropUserContext;
import dev.tarn.syntax.grammar.TarnSqlParser.GrantContext;
import dev.tarn.syntax.grammar.TarnSqlParser.GrantedContext;
import dev.tarn.syntax.grammar.TarnSqlParser.IdentifiedContext;
import dev.tarn.syntax.grammar.TarnSqlParser.SetPasswordContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowGrantsContext;
import dev.tarn.syntax.grammar.TarnSqlParser.ShowRolesContext;
import dev.tarn.syntax.grammar.TarnSqlParser.UserNameContext;
import dev.tarn.syntax.tree.AccountClauses.Password;
import dev.tarn.syntax.tree.AccountClauses.PrivilegeName;
import dev.tarn.syntax.tree.AccountClauses.RoleName;
import dev.tarn.syntax.tree.AccountClauses.UserName;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.TarnException;
import org.jspecify.annotations.Nullable;

/** Builds the statements about users, roles and privileges. */
final class AccountBuilder extends TarnSqlBaseVisitor<Statement> {
    private final Terminals terminals;

    AccountBuilder(Terminals terminals) {
        this.terminals = terminals;
    }

    @Override
    public Statement visitCreateUser(CreateUserContext create) {
        return new Statement.CreateUser(
                position(create),
                user(create.userName()),
                create.ifNotExists() != null,
                password(create.identified()),
                create.accountWord() == null ? null : role(create.accountWord()),
                terminals.comment(create.comment()));
    }

    @Override
    public Statement visitAlterUser(AlterUserContext alter) {
        if (alter.identified() == null && alter.comment() == null) {
            throw SyntaxErrors.error("ALTER USER names no change", position(alter), "Add IDENTIFIED BY or COMMENT.");
        }
        return new Statement.AlterUser(
                position(alter),
                userOrSelf(alter.userName()),
                alter.ifExists() != null,
                password(alter.identified()),
                alter.comment() == null ? null : terminals.comment(alter.comment()));
    }

    @Override
    public Statement visitSetPassword(SetPasswordContext set) {
        Password password = new Password(position(set.string()), terminals.string(set.string()), set.clear == null);
        return new Statement.AlterUser(position(set), userOrSelf(set.userName()), false, password, null);
    }

    @Override
    public Statement visitDropUser(DropUserContext drop) {
        return new Statement.DropUser(position(drop), user(drop.userName()), drop.ifExists() != null);
    }

    @Override
    public Statement visitCreateRole(CreateRoleContext create) {
        return new Statement.CreateRole(
                position(create),
                role(create.accountWord()),
                create.ifNotExists() != null,
                terminals.comment(create.comment()));
    }

    @Override
    public Statement visitDropRole(DropRoleContext drop) {
        return new Statement.DropRole(position(drop), role(drop.accountWord()), drop.ifExists() != null);
    }

    @Override
    public Statement visitGrant(GrantContext grant) {
        boolean revoke = grant.REVOKE() != null;
        if (revoke != (grant.FROM() != null)) {
            throw SyntaxErrors.error("Syntax error", position(grant), "Write GRANT … TO, or REVOKE … FROM.");
        }
        if (grant.ON() == null) {
            if (grant.userName() == null) {
                throw TarnException.unsupported("A role within a role", position(grant), "Grant each to the user.");
            }
            return new Statement.GrantRoles(
                    position(grant), revoke, each(grant.granted(), this::grantedRole), user(grant.userName()));
        }
        Name target = new Name(
                position(grant.grantPart(0)),
                each(grant.grantPart(), part -> part.STAR() != null ? "*" : Terminals.word(part.identifier())));
        return new Statement.GrantPrivileges(
                position(grant),
                revoke,
                each(grant.granted(), AccountBuilder::privilege),
                target,
                grant.userName() != null ? user(grant.userName()) : role(grant.accountWord()));
    }

    @Override
    public Statement visitShowGrants(ShowGrantsContext show) {
        return new Statement.ShowGrants(position(show), show.ALL() != null, userOrSelf(show.userName()));
    }

    @Override
    public Statement visitShowRoles(ShowRolesContext show) {
        return new Statement.ShowRoles(position(show));
    }

    private static PrivilegeName privilege(GrantedContext granted) {
        return new PrivilegeName(
                position(granted), Terminals.upper(granted.start), Terminals.identifiers(granted.identifierList()));
    }

    private RoleName grantedRole(GrantedContext granted) {
        if (granted.accountWord() == null || granted.identifierList() != null) {
            throw SyntaxErrors.error("A privilege needs a target", position(granted), "Add ON database.table.");
        }
        return role(granted.accountWord());
    }

    private RoleName role(AccountWordContext word) {
        return new RoleName(position(word), Terminals.unquote(word.start.getText()));
    }

    private @Nullable UserName userOrSelf(@Nullable UserNameContext user) {
        return user == null || isSelf(user) ? null : user(user);
    }

    private static boolean isSelf(UserNameContext user) {
        String word = Terminals.upper(user.start);
        return user.host == null && (word.equals("CURRENT_USER") || (word.equals("USER") && user.CLOSE() != null));
    }

    private static UserName user(UserNameContext user) {
        if (isSelf(user) || user.CLOSE() != null) {
            throw SyntaxErrors.error("This statement needs a user's name", position(user), "Write 'name'@'host'.");
        }
        String host =
                user.host == null ? "%" : Terminals.unquote(user.host.getText().substring(1));
        return new UserName(position(user), Terminals.unquote(user.start.getText()), host);
    }

    private @Nullable Password password(@Nullable IdentifiedContext clause) {
        return clause == null
                ? null
                : new Password(position(clause.string()), terminals.string(clause.string()), clause.PASSWORD() != null);
    }
}
