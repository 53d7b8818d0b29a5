package dev.tarn.metastore;

import com.google.common.base.Strings;
import dev.tarn.catalog.hive.HiveRoles;
import dev.tarn.catalog.hive.HiveRoles.Membership;
import dev.tarn.catalog.hive.Owner;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.GetPrincipalsInRoleResponse;
import org.apache.hadoop.hive.metastore.api.GetRoleGrantsForPrincipalResponse;
import org.apache.hadoop.hive.metastore.api.GrantRevokeRoleRequest;
import org.apache.hadoop.hive.metastore.api.GrantRevokeRoleResponse;
import org.apache.hadoop.hive.metastore.api.GrantRevokeType;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.Role;
import org.apache.hadoop.hive.metastore.api.RolePrincipalGrant;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_role_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_role_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_principals_in_role_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_role_grants_for_principal_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_role_names_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.grant_revoke_role_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.grant_role_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.list_roles_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.revoke_role_args;
import org.jspecify.annotations.Nullable;

/** Other engines' roles. */
final class RoleCalls {
    private final HiveRoles roles;

    RoleCalls(HiveRoles roles) {
        this.roles = roles;
    }

    void register(Calls calls) {
        calls.on(
                create_role_args.class,
                given -> done(() -> roles.create(new HiveRoles.Role(
                        name(given.getRole().getRoleName()), given.getRole().getOwnerName(), 0))));
        calls.on(drop_role_args.class, given -> done(() -> roles.drop(name(given.getRole_name()))));
        calls.on(
                get_role_names_args.class,
                given -> roles.list().stream().map(HiveRoles.Role::name).toList());
        calls.on(
                grant_role_args.class,
                given -> done(() -> roles.grant(new Membership(
                        name(given.getRole_name()),
                        Given.principal(given.getPrincipal_name(), given.getPrincipal_type()),
                        given.isGrant_option(),
                        Given.owner(given.getGrantor(), given.getGrantorType()),
                        0))));
        calls.on(
                revoke_role_args.class,
                given -> done(() -> roles.revoke(
                        name(given.getRole_name()),
                        Given.principal(given.getPrincipal_name(), given.getPrincipal_type()),
                        false)));
        calls.on(grant_revoke_role_args.class, given -> change(given.getRequest()));
        calls.on(list_roles_args.class, given -> {
            Set<String> held = of(Given.principal(given.getPrincipal_name(), given.getPrincipal_type()))
                    .map(Membership::role)
                    .collect(Collectors.toSet());
            return roles.list().stream()
                    .filter(role -> held.contains(role.name()))
                    .map(role -> new Role(role.name(), (int) role.createTime(), role.owner()))
                    .toList();
        });
        calls.on(
                get_role_grants_for_principal_args.class,
                given -> new GetRoleGrantsForPrincipalResponse(write(of(Given.principal(
                        given.getRequest().getPrincipal_name(),
                        given.getRequest().getPrincipal_type())))));
        calls.on(
                get_principals_in_role_args.class,
                given -> new GetPrincipalsInRoleResponse(write(roles.memberships().stream()
                        .filter(membership ->
                                membership.role().equals(given.getRequest().getRoleName())))));
    }

    private GrantRevokeRoleResponse change(GrantRevokeRoleRequest request) {
        Owner member = Given.principal(request.getPrincipalName(), request.getPrincipalType());
        if (Given.required(request.getRequestType(), "type of the request") == GrantRevokeType.GRANT) {
            roles.grant(new Membership(
                    name(request.getRoleName()),
                    member,
                    request.isGrantOption(),
                    Given.owner(request.getGrantor(), request.getGrantorType()),
                    0));
        } else {
            roles.revoke(name(request.getRoleName()), member, request.isGrantOption());
        }
        GrantRevokeRoleResponse response = new GrantRevokeRoleResponse();
        response.setSuccess(true);
        return response;
    }

    /** The roles that it was given itself, and for a user the public one. */
    private Stream<Membership> of(Owner principal) {
        Stream<Membership> everyones = Stream.of(new Membership(HiveRoles.PUBLIC, principal, false, Owner.NOBODY, 0))
                .filter(membership -> Given.type(principal) == PrincipalType.USER);
        return Stream.concat(
                roles.memberships().stream()
                        .filter(membership -> membership.member().equals(principal)),
                everyones);
    }

    private static List<RolePrincipalGrant> write(Stream<Membership> memberships) {
        return memberships
                .map(one -> new RolePrincipalGrant(
                        one.role(),
                        one.member().name(),
                        Given.type(one.member()),
                        one.grantOption(),
                        (int) one.time(),
                        one.grantor().name(),
                        Given.type(one.grantor())))
                .toList();
    }

    private static String name(@Nullable String role) {
        return Given.required(Strings.emptyToNull(role), "role's name");
    }

    private static boolean done(Runnable change) {
        change.run();
        return true;
    }
}
