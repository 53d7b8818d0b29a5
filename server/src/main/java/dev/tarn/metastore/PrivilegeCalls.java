package dev.tarn.metastore;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveGrant;
import dev.tarn.catalog.hive.HiveGrant.Level;
import dev.tarn.catalog.hive.HiveGrant.Target;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HivePrivileges;
import dev.tarn.catalog.hive.HiveRoles;
import dev.tarn.catalog.hive.Owner;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.GrantRevokePrivilegeRequest;
import org.apache.hadoop.hive.metastore.api.GrantRevokePrivilegeResponse;
import org.apache.hadoop.hive.metastore.api.GrantRevokeType;
import org.apache.hadoop.hive.metastore.api.HiveObjectPrivilege;
import org.apache.hadoop.hive.metastore.api.HiveObjectRef;
import org.apache.hadoop.hive.metastore.api.HiveObjectType;
import org.apache.hadoop.hive.metastore.api.PrincipalPrivilegeSet;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.PrivilegeBag;
import org.apache.hadoop.hive.metastore.api.PrivilegeGrantInfo;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_privilege_set_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.grant_privileges_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.grant_revoke_privileges_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.list_privileges_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.refresh_privileges_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.revoke_privileges_args;
import org.jspecify.annotations.Nullable;

/** The privileges that other engines record and enforce. */
final class PrivilegeCalls {
    private final HivePrivileges privileges;
    private final HiveRoles roles;

    PrivilegeCalls(Hive hive) {
        this.privileges = hive.privileges();
        this.roles = hive.roles();
    }

    void register(Calls calls) {
        calls.on(
                grant_privileges_args.class,
                given -> change(List.of(), false, read(given.getPrivileges())).isSuccess());
        calls.on(
                revoke_privileges_args.class,
                given -> change(read(given.getPrivileges()), false, List.of()).isSuccess());
        calls.on(grant_revoke_privileges_args.class, given -> {
            GrantRevokePrivilegeRequest request = given.getRequest();
            return Given.required(request.getRequestType(), "type of the request") == GrantRevokeType.GRANT
                    ? change(List.of(), false, read(request.getPrivileges()))
                    : change(read(request.getPrivileges()), request.isRevokeGrantOption(), List.of());
        });
        calls.on(
                refresh_privileges_args.class,
                given -> change(
                        list(given.getObjToRefresh())
                                .filter(grant -> grant.authorizer().equals(given.getAuthorizer()))
                                .toList(),
                        false,
                        read(given.getGrantRequest().getPrivileges())));
        calls.on(list_privileges_args.class, given -> {
            Owner holder = Given.owner(given.getPrincipal_name(), given.getPrincipal_type());
            return list(given.getHiveObject())
                    .filter(grant -> holder.name() == null || grant.holder().equals(holder))
                    .map(PrivilegeCalls::write)
                    .toList();
        });
        calls.on(
                get_privilege_set_args.class,
                given -> held(target(given.getHiveObject()), given.getUser_name(), given.getGroup_names()));
    }

    /** What a user holds on an object: in person, through these groups, and through roles. */
    PrincipalPrivilegeSet held(Target target, @Nullable String user, @Nullable List<String> groups) {
        List<HiveGrant> grants = privileges.on(target);
        List<Owner> users = Stream.ofNullable(user).map(Owner::user).toList();
        List<Owner> inGroups = Given.list(groups).stream()
                .map(group -> Given.owner(group, PrincipalType.GROUP))
                .toList();
        List<Owner> inRoles = roles
                .rolesOf(Stream.concat(users.stream(), inGroups.stream()).toList())
                .stream()
                .map(role -> Given.owner(role, PrincipalType.ROLE))
                .toList();
        return new PrincipalPrivilegeSet(
                byHolder(grants, users), byHolder(grants, inGroups), byHolder(grants, inRoles));
    }

    /** Those that come with a new object. */
    void grantAll(Target target, PrincipalPrivilegeSet set) {
        List<HiveGrant> grants = new ArrayList<>();
        Map.of(
                        PrincipalType.USER, Given.map(set.getUserPrivileges()),
                        PrincipalType.GROUP, Given.map(set.getGroupPrivileges()),
                        PrincipalType.ROLE, Given.map(set.getRolePrivileges()))
                .forEach((type, holders) -> holders.forEach((name, held) ->
                        held.forEach(one -> grants.addAll(read(target, Given.owner(name, type), one, null)))));
        if (!grants.isEmpty()) {
            privileges.change(List.of(), false, grants);
        }
    }

    static List<HiveGrant> read(HiveObjectPrivilege given) {
        return read(
                target(given.getHiveObject()),
                Given.principal(given.getPrincipalName(), given.getPrincipalType()),
                Given.required(given.getGrantInfo(), "privilege"),
                given.getAuthorizer());
    }

    private GrantRevokePrivilegeResponse change(
            List<HiveGrant> revoked, boolean onlyGrantOption, List<HiveGrant> granted) {
        privileges.change(revoked, onlyGrantOption, granted);
        GrantRevokePrivilegeResponse response = new GrantRevokePrivilegeResponse();
        response.setSuccess(true);
        return response;
    }

    /** What an object leaves out stands for all: its type, its database, or a column's name. */
    private Stream<HiveGrant> list(@Nullable HiveObjectRef object) {
        if (object == null || !object.isSetObjectType()) {
            return Stream.of(Level.values()).flatMap(level -> privileges.list(level).stream());
        }
        if (!object.isSetDbName()) {
            return list(null).filter(grant -> typeOf(grant.on()) == object.getObjectType());
        }
        if (object.getObjectType() == HiveObjectType.COLUMN && !object.isSetColumnName()) {
            HiveName table = Given.name(object.getCatName(), object.getDbName(), object.getObjectName());
            return privileges.list(Level.COLUMN).stream()
                    .filter(grant -> table.database().equals(grant.on().database())
                            && table.name().equals(grant.on().table()));
        }
        return privileges.on(target(object)).stream();
    }

    private static Map<String, List<PrivilegeGrantInfo>> byHolder(List<HiveGrant> grants, List<Owner> holders) {
        Map<String, List<PrivilegeGrantInfo>> held = new HashMap<>();
        holders.forEach(holder -> held.put(
                holder.name(),
                grants.stream()
                        .filter(grant -> grant.holder().equals(holder))
                        .map(PrivilegeCalls::info)
                        .toList()));
        return held;
    }

    private static List<HiveGrant> read(@Nullable PrivilegeBag bag) {
        return Given.list(Given.required(bag, "list of privileges").getPrivileges()).stream()
                .flatMap(given -> read(given).stream())
                .toList();
    }

    /** One struct may name several privileges, between commas. */
    private static List<HiveGrant> read(
            Target target, Owner holder, PrivilegeGrantInfo info, @Nullable String authorizer) {
        Owner grantor = Given.owner(info.getGrantor(), info.getGrantorType());
        return Splitter.on(',')
                .trimResults()
                .splitToStream(Given.required(info.getPrivilege(), "privilege"))
                .map(privilege -> new HiveGrant(
                        target,
                        holder,
                        privilege,
                        info.isGrantOption(),
                        grantor,
                        Strings.nullToEmpty(authorizer),
                        Math.max(0, info.getCreateTime())))
                .toList();
    }

    private static Target target(@Nullable HiveObjectRef given) {
        HiveObjectRef object = Given.required(given, "object");
        HiveObjectType type = Given.required(object.getObjectType(), "object's type");
        if (type == HiveObjectType.DATACONNECTOR) {
            throw TarnException.unsupported("A privilege on a data connector", null, "");
        }
        boolean inTable = type != HiveObjectType.GLOBAL && type != HiveObjectType.DATABASE;
        return new Target(
                type == HiveObjectType.GLOBAL ? null : Given.database(object.getCatName(), object.getDbName()),
                inTable ? Given.required(object.getObjectName(), "table's name") : null,
                inTable && type != HiveObjectType.TABLE ? Given.list(object.getPartValues()) : List.of(),
                type == HiveObjectType.COLUMN ? Given.required(object.getColumnName(), "column's name") : null);
    }

    private static HiveObjectType typeOf(Target target) {
        return target.column() != null
                ? HiveObjectType.COLUMN
                : HiveObjectType.valueOf(target.level().name());
    }

    private static HiveObjectPrivilege write(HiveGrant grant) {
        Target on = grant.on();
        DatabaseName database = on.database();
        HiveObjectRef object = new HiveObjectRef(
                typeOf(on),
                database == null ? null : database.name(),
                on.table(),
                on.partition().isEmpty() ? null : on.partition(),
                on.column());
        object.setCatName(database == null ? null : database.catalog());
        return new HiveObjectPrivilege(
                object,
                grant.holder().name(),
                Given.type(grant.holder()),
                info(grant),
                Strings.emptyToNull(grant.authorizer()));
    }

    private static PrivilegeGrantInfo info(HiveGrant grant) {
        return new PrivilegeGrantInfo(
                grant.privilege(),
                (int) grant.createTime(),
                grant.grantor().name(),
                Given.type(grant.grantor()),
                grant.grantOption());
    }
}
