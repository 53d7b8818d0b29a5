package dev.tarn.session.statements;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.tarn.catalog.Accounts;
import dev.tarn.catalog.Grant;
import dev.tarn.catalog.Principal.Role;
import dev.tarn.catalog.Principal.User;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.Securable.Level;
import dev.tarn.session.Result;
import dev.tarn.syntax.tree.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW GRANTS and SHOW ROLES in Doris's columns, and the tables of privileges in MySQL's. */
final class GrantListings {
    private static final String[] CLOUD_AND_RESOURCES = {
        "ResourcePrivs",
        "CloudClusterPrivs",
        "CloudStagePrivs",
        "StorageVaultPrivs",
        "WorkloadGroupPrivs",
        "ComputeGroupPrivs"
    };

    /** A privilege that a user holds, directly or through a role, under MySQL's name for it. */
    private record Held(User user, List<String> path, String name, boolean grantable) {}

    private GrantListings() {}

    static Result grants(Statement.ShowGrants show, StatementContext context) {
        Accounts accounts = context.snapshot().accounts();
        User one = show.user() == null ? context.access().user() : AccountStatements.user(show.user(), context);
        Listing<User> listing = new Listing<User>()
                .text("UserIdentity", User::toString)
                .text("Comment", User::comment)
                .text("Password", user -> user.passwordHash().isEmpty() ? "No" : "Yes")
                .text("Roles", user -> String.join(",", user.roles()));
        return levels(listing, user -> accounts.rightsOf(user).grants())
                .text("ColPrivs", user -> columns(accounts.rightsOf(user).grants()))
                .fixed(null, CLOUD_AND_RESOURCES)
                .show(show.all() ? accounts.users() : List.of(one));
    }

    static Result roles(StatementContext context) {
        Accounts accounts = context.snapshot().accounts();
        Listing<Role> listing = new Listing<Role>()
                .text("Name", Role::name)
                .text("Comment", Role::comment)
                .text(
                        "Users",
                        role -> accounts.users().stream()
                                .filter(user -> user.roles().contains(role.key()))
                                .map(User::toString)
                                .collect(joining(", ")));
        return levels(listing, Role::grants)
                .fixed(null, CLOUD_AND_RESOURCES)
                .text("ColPrivs", role -> columns(role.grants()))
                .show(accounts.roles());
    }

    /** USER_PRIVILEGES, SCHEMA_PRIVILEGES, TABLE_PRIVILEGES or COLUMN_PRIVILEGES. */
    static SystemTable<?> privileges(Level level, StatementContext context) {
        Listing<Held> listing = new Listing<Held>()
                .text("GRANTEE", held -> held.user().toString())
                .text(
                        "TABLE_CATALOG",
                        held -> held.path().isEmpty() ? "def" : held.path().get(0));
        List<String> parts = List.of("TABLE_SCHEMA", "TABLE_NAME", "COLUMN_NAME");
        int depth = List.of(Level.DATABASE, Level.TABLE, Level.COLUMN).indexOf(level) + 1;
        IntStream.rangeClosed(1, depth)
                .forEach(i -> listing.text(parts.get(i - 1), held -> held.path().get(i)));
        listing.text("PRIVILEGE_TYPE", Held::name).text("IS_GRANTABLE", held -> held.grantable() ? "YES" : "NO");
        return new SystemTable<>(
                listing,
                () -> visibleUsers(context).stream()
                        .flatMap(
                                user -> held(user, context.snapshot().accounts().rightsOf(user), level))
                        .toList());
    }

    /** {@code mysql.user}. It shows no hash, since a hash can be tried against guesses at leisure. */
    static SystemTable<?> users(StatementContext context) {
        Listing<User> listing = new Listing<User>().text("Host", User::host).text("User", User::name);
        for (Privilege privilege : Privilege.values()) {
            Grant global = new Grant(privilege, Securable.GLOBAL);
            listing.text(
                    privilege.shown(),
                    user -> context.snapshot()
                                    .accounts()
                                    .rightsOf(user)
                                    .grants()
                                    .contains(global)
                            ? "Y"
                            : "N");
        }
        listing.fixed("mysql_native_password", "plugin")
                .text("authentication_string", user -> user.passwordHash().isEmpty() ? "" : "***");
        return new SystemTable<>(listing, () -> visibleUsers(context));
    }

    private static List<User> visibleUsers(StatementContext context) {
        return context.access().rights().allows(Privilege.GRANT, Securable.GLOBAL)
                ? context.snapshot().accounts().users()
                : List.of(context.access().user());
    }

    private static Stream<Held> held(User user, Rights rights, Level level) {
        return sorted(rights.grants())
                .filter(grant -> (grant.on().level() == Level.GLOBAL
                                ? Level.CATALOG
                                : grant.on().level())
                        == level)
                .flatMap(grant -> mysqlNames(grant.privilege()).stream()
                        .map(name ->
                                new Held(user, grant.on().path(), name, rights.allows(Privilege.GRANT, grant.on()))));
    }

    private static List<String> mysqlNames(Privilege privilege) {
        return switch (privilege) {
            case GRANT -> List.of();
            case LOAD -> List.of("INSERT", "UPDATE", "DELETE");
            default -> List.of(privilege.name().replace('_', ' '));
        };
    }

    private static <T> Listing<T> levels(Listing<T> listing, Function<T, Set<Grant>> grants) {
        return listing.text("GlobalPrivs", holder -> at(Level.GLOBAL, grants.apply(holder)))
                .text("CatalogPrivs", holder -> at(Level.CATALOG, grants.apply(holder)))
                .text("DatabasePrivs", holder -> at(Level.DATABASE, grants.apply(holder)))
                .text("TablePrivs", holder -> at(Level.TABLE, grants.apply(holder)));
    }

    private static @Nullable String at(Level level, Set<Grant> grants) {
        return entries(
                sorted(grants).filter(grant -> grant.on().level() == level),
                grant ->
                        level == Level.GLOBAL ? "" : String.join(".", grant.on().path()) + ": ",
                Collectors.mapping(grant -> grant.privilege().shown(), joining(",")));
    }

    private static @Nullable String columns(Set<Grant> grants) {
        return entries(
                sorted(grants).filter(grant -> grant.on().level() == Level.COLUMN),
                grant -> String.join(".", grant.on().path().subList(0, 3)) + ": "
                        + grant.privilege().shown(),
                Collectors.mapping(grant -> grant.on().path().get(3), joining(", ", "[", "]")));
    }

    private static @Nullable String entries(
            Stream<Grant> grants, Function<Grant, String> heading, Collector<Grant, ?, String> body) {
        Map<String, String> entries = grants.collect(groupingBy(heading, TreeMap::new, body));
        return entries.isEmpty()
                ? null
                : entries.entrySet().stream()
                        .map(entry -> entry.getKey() + entry.getValue())
                        .collect(joining("; "));
    }

    private static Stream<Grant> sorted(Set<Grant> grants) {
        return grants.stream()
                .sorted(Comparator.comparing((Grant grant) -> grant.on().path().toString())
                        .thenComparing(Grant::privilege));
    }
}
