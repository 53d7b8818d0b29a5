package dev.tarn.catalog;

import dev.tarn.catalog.Principal.Role;
import dev.tarn.catalog.Principal.User;
import dev.tarn.types.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The users and roles, each in order of name. */
public record Accounts(List<User> users, List<Role> roles) {
    static final Accounts NONE = new Accounts(List.of(), List.of());

    public Optional<User> user(long id) {
        return users.stream().filter(user -> user.id() == id).findAny();
    }

    public Optional<User> user(String name, String host) {
        return users.stream()
                .filter(user -> user.name().equals(name) && Names.same(user.host(), host))
                .findAny();
    }

    public Optional<Role> role(String name) {
        return roles.stream().filter(role -> Names.same(role.name(), name)).findAny();
    }

    public Rights rightsOf(User user) {
        Set<Grant> grants = new HashSet<>(user.grants());
        for (Role role : roles) {
            if (user.roles().contains(role.key())) {
                grants.addAll(role.grants());
            }
        }
        return new Rights(user.toString(), Set.copyOf(grants));
    }

    static Accounts read(Sql sql) {
        Map<String, Set<Grant>> grants = new HashMap<>();
        for (GrantTable table : GrantTable.values()) {
            table.readInto(grants, sql);
        }
        Map<String, Set<String>> memberships = new HashMap<>();
        sql.each(
                "SELECT `PRINCIPAL_NAME`, `ROLE_NAME` FROM `ROLE_MAP` JOIN `ROLES` USING (`ROLE_ID`) WHERE NOT `IS_FOREIGN`",
                row -> memberships
                        .computeIfAbsent(row.getString(1), user -> new TreeSet<>())
                        .add(row.getString(2)));
        List<User> users = sql.list(
                "SELECT `USER_ID`, `NAME`, `HOST`, `PASSWORD_HASH`, `COMMENT` FROM `TARN_USERS` ORDER BY 2, 3", row -> {
                    String key = row.getString(2) + "@" + row.getString(3);
                    return new User(
                            row.getLong(1),
                            row.getString(2),
                            row.getString(3),
                            row.getString(4),
                            row.getString(5),
                            memberships.getOrDefault(key, Set.of()),
                            grants.getOrDefault(GrantTable.USER + key, Set.of()));
                });
        List<Role> roles = sql.list(
                "SELECT `ROLE_ID`, `ROLE_NAME`, `COMMENT` FROM `ROLES` JOIN `TARN_ROLES` USING (`ROLE_ID`) ORDER BY 2",
                row -> new Role(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        grants.getOrDefault(GrantTable.ROLE + row.getString(2), Set.of())));
        return new Accounts(List.copyOf(users), List.copyOf(roles));
    }
}
