package dev.tarn.session.statements;

import dev.tarn.catalog.AccountChanges;
import dev.tarn.catalog.Principal.Role;
import dev.tarn.catalog.Principal.User;
import dev.tarn.session.Result;
import dev.tarn.session.access.Passwords;
import dev.tarn.syntax.tree.AccountClauses.Password;
import dev.tarn.syntax.tree.AccountClauses.RoleName;
import dev.tarn.syntax.tree.AccountClauses.UserName;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** CREATE, ALTER and DROP of users and roles. */
final class AccountStatements {
    private AccountStatements() {}

    static Result createUser(Statement.CreateUser create, StatementContext context) {
        UserName name = create.user();
        if (find(name, context).isPresent()) {
            return unchanged(create.ifNotExists(), "User " + name + " already exists", name.position());
        }
        checkName("user", name.name(), name.position());
        if (name.name().equals("root")) {
            throw invalid("There is only one root", name.position(), "Choose another name, and grant it 'admin'.");
        }
        if (!name.host().matches("(?i)localhost|[0-9.%_]{1,15}|(?=.*:)[0-9a-f:%_]{1,39}")
                || name.host().contains("::")) {
            throw invalid(
                    "'" + name.host() + "' is not a host",
                    name.position(),
                    "Give localhost, or an IP address in full, in which % and _ are wildcards. Names are not looked up.");
        }
        String hash = create.password() == null ? "" : hash(create.password());
        Role role = create.role() == null ? null : grantableRole(create.role(), context);
        return commit(context, accounts -> {
            User user = accounts.createUser(name.name(), name.host(), hash, create.comment());
            if (role != null) {
                accounts.addMember(role, user, context.access().user());
            }
        });
    }

    static Result alterUser(Statement.AlterUser alter, StatementContext context) {
        UserName name = alter.user();
        if (name != null && alter.ifExists() && find(name, context).isEmpty()) {
            return Result.ok();
        }
        User user = name == null ? context.access().user() : user(name, context);
        String hash = alter.password() == null ? user.passwordHash() : hash(alter.password());
        String comment = Objects.requireNonNullElse(alter.comment(), user.comment());
        return commit(context, accounts -> accounts.alterUser(user, hash, comment));
    }

    static Result dropUser(Statement.DropUser drop, StatementContext context) {
        if (drop.ifExists() && find(drop.user(), context).isEmpty()) {
            return Result.ok();
        }
        User user = user(drop.user(), context);
        if (user.isRoot()) {
            throw invalid("The user root cannot be dropped", drop.user().position(), "Give it a strong password.");
        }
        return commit(context, accounts -> accounts.dropUser(user));
    }

    static Result createRole(Statement.CreateRole create, StatementContext context) {
        RoleName name = create.role();
        if (context.snapshot().accounts().role(name.name()).isPresent()) {
            return unchanged(create.ifNotExists(), "Role '" + name.name() + "' already exists", name.position());
        }
        checkName("role", name.name(), name.position());
        return commit(
                context,
                accounts -> accounts.createRole(
                        name.name(), create.comment(), context.access().user()));
    }

    static Result dropRole(Statement.DropRole drop, StatementContext context) {
        if (drop.ifExists()
                && context.snapshot().accounts().role(drop.role().name()).isEmpty()) {
            return Result.ok();
        }
        Role role = changeableRole(drop.role(), context);
        return commit(context, accounts -> accounts.dropRole(role));
    }

    static User user(UserName name, StatementContext context) {
        return find(name, context)
                .orElseThrow(() -> invalid(
                        "User " + name + " does not exist",
                        name.position(),
                        "SHOW ALL GRANTS lists the users with their hosts."));
    }

    static Role grantableRole(RoleName name, StatementContext context) {
        Role role = role(name, context);
        if (role.name().equals(Role.OPERATOR)) {
            throw invalid("The role 'operator' belongs to root alone", name.position(), "Use the role 'admin'.");
        }
        return role;
    }

    static Role changeableRole(RoleName name, StatementContext context) {
        Role role = role(name, context);
        if (role.isBuiltIn()) {
            throw invalid("The role " + role + " is built in, and cannot be changed", name.position(), "");
        }
        return role;
    }

    static Result commit(StatementContext context, Consumer<AccountChanges> changes) {
        context.access().requireWritable();
        context.catalog()
                .commit(change ->
                        changes.accept(change.accounts(context.snapshot().accounts())));
        return Result.ok();
    }

    private static Role role(RoleName name, StatementContext context) {
        return context.snapshot()
                .accounts()
                .role(name.name())
                .orElseThrow(() -> invalid(
                        "Role '" + name.name() + "' does not exist", name.position(), "SHOW ROLES lists them."));
    }

    private static Optional<User> find(UserName name, StatementContext context) {
        return context.snapshot().accounts().user(name.name(), name.host());
    }

    private static String hash(Password password) {
        if (!password.hashed()) {
            return Passwords.hash(password.text());
        }
        String hash = password.text().toUpperCase(Locale.ROOT);
        if (!Passwords.isHash(hash)) {
            throw invalid(
                    "A password's hash is * and 40 hexadecimal digits",
                    password.position(),
                    "For the password itself, write IDENTIFIED BY '…' or SET PASSWORD = PASSWORD('…').");
        }
        return hash;
    }

    private static void checkName(String kind, String name, Position position) {
        if (!name.matches("\\p{L}[\\p{L}\\p{N}._-]{0,63}")) {
            throw invalid(
                    "Incorrect " + kind + " name '" + name + "'",
                    position,
                    "Use up to 64 letters, digits, '.', '_' and '-', starting with a letter. A host goes outside the quotes.");
        }
    }

    private static Result unchanged(boolean tolerated, String reason, Position position) {
        if (!tolerated) {
            throw invalid(reason, position, "Choose another name, or add IF NOT EXISTS.");
        }
        return Result.ok();
    }

    private static TarnException invalid(String reason, Position position, String fix) {
        return new TarnException(ErrorCode.INVALID_ACCOUNT, reason, position, fix);
    }
}
