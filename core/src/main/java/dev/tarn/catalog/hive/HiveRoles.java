package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sql;
import dev.tarn.types.ErrorCode;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The roles of other engines. They are apart from Tarn's, even under the same name, and give no rights in Tarn. */
public final class HiveRoles {
    public static final String ROLE = "ROLE";
    /** Everyone has it. */
    public static final String PUBLIC = "public";

    private static final Set<String> BUILT_IN = Set.of("admin", PUBLIC);

    private final HiveStore store;

    public record Role(String name, @Nullable String owner, long createTime) {}

    public record Membership(String role, Owner member, boolean grantOption, Owner grantor, long time) {}

    HiveRoles(HiveStore store) {
        this.store = store;
    }

    /** In order of name. */
    public List<Role> list() {
        return store.read(sql -> sql.list(
                "SELECT `ROLE_NAME`, `OWNER_NAME`, `CREATE_TIME` FROM `ROLES` WHERE `IS_FOREIGN` ORDER BY 1",
                row -> new Role(row.getString(1), row.getString(2), row.getLong(3))));
    }

    public void create(Role role) {
        store.update(work -> {
            Sql sql = work.sql();
            if (id(sql, role.name()).isPresent()) {
                throw HiveException.exists(ErrorCode.INVALID_ACCOUNT, "Role " + role.name());
            }
            long id = sql.number("SELECT MAX(`ROLE_ID`) + 1 FROM `ROLES`");
            sql.insert(
                    "ROLES",
                    "ROLE_ID, ROLE_NAME, OWNER_NAME, CREATE_TIME, IS_FOREIGN",
                    id,
                    role.name(),
                    role.owner(),
                    work.created(role.createTime()),
                    true);
        });
    }

    /** With its members, its own memberships and its privileges. */
    public void drop(String role) {
        if (BUILT_IN.contains(role)) {
            throw HiveException.other("The role " + role + " cannot be dropped", "");
        }
        store.update(work -> {
            Sql sql = work.sql();
            sql.update("DELETE FROM `ROLES` WHERE `ROLE_ID` = ?", requireId(sql, role));
            sql.update("DELETE FROM `ROLE_MAP` WHERE `PRINCIPAL_NAME` = ? AND `PRINCIPAL_TYPE` = ?", role, ROLE);
            HivePrivileges.revokeAll(sql, new Owner(role, ROLE));
        });
    }

    public List<Membership> memberships() {
        return store.read(HiveRoles::memberships);
    }

    /** The roles that these principals have, directly or through other roles. */
    public Set<String> rolesOf(Collection<Owner> principals) {
        Set<String> roles = reach(memberships(), principals);
        roles.add(PUBLIC);
        return roles;
    }

    /** Granting it again sets the grant option. */
    public void grant(Membership membership) {
        store.update(work -> {
            Sql sql = work.sql();
            long role = requireId(sql, membership.role());
            Owner member = membership.member();
            if (membership.role().equals(PUBLIC)) {
                throw HiveException.other("Everyone has the role public already", "");
            }
            if (ROLE.equals(member.type())) {
                requireId(sql, String.valueOf(member.name()));
                if (membership.role().equals(member.name())
                        || reach(memberships(sql), List.of(new Owner(membership.role(), ROLE)))
                                .contains(member.name())) {
                    throw HiveException.other("The role " + member.name() + " would be a member of itself", "");
                }
            }
            delete(sql, role, member);
            sql.insert(
                    "ROLE_MAP",
                    "ROLE_GRANT_ID, ROLE_ID, PRINCIPAL_NAME, PRINCIPAL_TYPE, GRANT_OPTION, GRANTOR, GRANTOR_TYPE, ADD_TIME",
                    sql.number("SELECT MAX(`ROLE_GRANT_ID`) + 1 FROM `ROLE_MAP`"),
                    role,
                    member.name(),
                    member.type(),
                    membership.grantOption() ? 1 : 0,
                    membership.grantor().name(),
                    membership.grantor().type(),
                    work.created(membership.time()));
        });
    }

    public void revoke(String role, Owner member, boolean onlyGrantOption) {
        store.update(work -> {
            long id = requireId(work.sql(), role);
            int changed = onlyGrantOption
                    ? work.sql()
                            .update(
                                    "UPDATE `ROLE_MAP` SET `GRANT_OPTION` = 0 WHERE `ROLE_ID` = ? AND `PRINCIPAL_NAME` = ? AND `PRINCIPAL_TYPE` = ?",
                                    id,
                                    member.name(),
                                    member.type())
                    : delete(work.sql(), id, member);
            if (changed == 0) {
                throw HiveException.other(member.name() + " does not have the role " + role, "");
            }
        });
    }

    static long requireId(Sql sql, String role) {
        return id(sql, role).orElseThrow(() -> HiveException.missing(ErrorCode.INVALID_ACCOUNT, "Role " + role));
    }

    private static Optional<Long> id(Sql sql, String role) {
        return sql.find(
                "SELECT `ROLE_ID` FROM `ROLES` WHERE `ROLE_NAME` = ? AND `IS_FOREIGN`", row -> row.getLong(1), role);
    }

    private static int delete(Sql sql, long role, Owner member) {
        return sql.update(
                "DELETE FROM `ROLE_MAP` WHERE `ROLE_ID` = ? AND `PRINCIPAL_NAME` = ? AND `PRINCIPAL_TYPE` = ?",
                role,
                member.name(),
                member.type());
    }

    private static List<Membership> memberships(Sql sql) {
        return sql.list(
                """
                SELECT `ROLE_NAME`, `PRINCIPAL_NAME`, `PRINCIPAL_TYPE`, `GRANT_OPTION`, `GRANTOR`, `GRANTOR_TYPE`, `ADD_TIME`
                FROM `ROLE_MAP` JOIN `ROLES` USING (`ROLE_ID`) WHERE `IS_FOREIGN` ORDER BY 1, 2
                """,
                row -> new Membership(
                        row.getString(1),
                        new Owner(row.getString(2), row.getString(3)),
                        row.getInt(4) != 0,
                        new Owner(row.getString(5), row.getString(6)),
                        row.getLong(7)));
    }

    private static Set<String> reach(List<Membership> memberships, Collection<Owner> principals) {
        Map<Owner, List<Membership>> byMember = memberships.stream().collect(Collectors.groupingBy(Membership::member));
        Set<String> roles = new TreeSet<>();
        Deque<Owner> open = new ArrayDeque<>(principals);
        while (!open.isEmpty()) {
            for (Membership membership : byMember.getOrDefault(open.pop(), List.of())) {
                if (roles.add(membership.role())) {
                    open.push(new Owner(membership.role(), ROLE));
                }
            }
        }
        return roles;
    }
}
