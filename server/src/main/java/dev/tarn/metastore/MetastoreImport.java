package dev.tarn.metastore;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import dev.tarn.catalog.Database;
import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveCatalog;
import dev.tarn.catalog.hive.HiveDatabase;
import dev.tarn.catalog.hive.HiveGrant;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.HiveRoles;
import dev.tarn.catalog.hive.HiveRoles.Membership;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.CreationMetadata;
import org.apache.hadoop.hive.metastore.api.GetCatalogRequest;
import org.apache.hadoop.hive.metastore.api.GetPrincipalsInRoleRequest;
import org.apache.hadoop.hive.metastore.api.HiveObjectPrivilege;
import org.apache.hadoop.hive.metastore.api.HiveObjectRef;
import org.apache.hadoop.hive.metastore.api.Role;
import org.apache.hadoop.hive.metastore.api.RolePrincipalGrant;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/**
 * Copies another metastore's objects into the catalog. It only reads the source, and copies no files. What is here
 * already stays, so a second run finishes one that was cut short.
 */
public final class MetastoreImport {
    private static final int DEFAULT_PORT = 9083;
    private static final int WAIT_MILLIS = 600_000;
    private static final int CONNECT_MILLIS = 10_000;

    private final ThriftHiveMetastore.Client source;
    private final Hive hive;
    private final ImportReport report;
    private final Map<HiveName, CreationMetadata> materialized = new HashMap<>();

    private MetastoreImport(ThriftHiveMetastore.Client source, Hive hive, ImportReport report) {
        this.source = source;
        this.hive = hive;
        this.report = report;
    }

    /** From text such as thrift://host:9083. */
    public static HostAndPort address(String url) {
        Matcher parts = Pattern.compile("thrift://([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/?")
                .matcher(url);
        int port = parts.matches() && parts.group(2) != null ? Integer.parseInt(parts.group(2)) : DEFAULT_PORT;
        if (!parts.matches() || port > 65_535) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + url + "' is not a metastore's address",
                    "Give one such as thrift://host:9083.");
        }
        return HostAndPort.fromParts(parts.group(1), port);
    }

    public static void run(HostAndPort address, Hive hive, ImportReport report) {
        TConfiguration anySize =
                TConfiguration.custom().setMaxMessageSize(Integer.MAX_VALUE).build();
        try (TSocket socket = new TSocket(anySize, address.getHost(), address.getPort(), WAIT_MILLIS, CONNECT_MILLIS)) {
            socket.open();
            new MetastoreImport(new ThriftHiveMetastore.Client(new TBinaryProtocol(socket, true, true)), hive, report)
                    .copyAll();
        } catch (TException failure) {
            throw new TarnException(
                            ErrorCode.STORAGE,
                            "Cannot read the metastore at " + address + ": "
                                    + Throwables.getRootCause(failure).getMessage(),
                            "It must be Hive 2.3 or later, without Kerberos, TLS or frames. What was copied stays, and another run goes on from there.")
                    .because(failure);
        }
    }

    private void copyAll() throws TException {
        List<DatabaseName> databases = new ArrayList<>();
        for (String catalog : catalogs()) {
            if (!hive.catalogs().names().contains(catalog)) {
                report.copy(
                        "catalog",
                        catalog,
                        () -> hive.catalogs()
                                .create(FromThrift.catalog(source.get_catalog(new GetCatalogRequest(catalog))
                                        .getCatalog())));
            }
            List<String> names = catalog.equals(HiveCatalog.MAIN)
                    ? source.get_all_databases()
                    : source.get_databases("@" + catalog + "#*");
            names.forEach(name -> databases.add(new DatabaseName(catalog, name)));
        }
        for (int i = 0; i < databases.size(); i++) {
            DatabaseName database = databases.get(i);
            String step = "Database " + (i + 1) + " of " + databases.size();
            report.attempt("database " + database, () -> copyDatabase(database, step));
        }
        materialized.forEach((view, built) -> CreationRecords.store(hive, view, built));
        report.progress("Roles and privileges");
        report.attempt("the roles", this::copyRoles);
        report.attempt("the privileges", this::copyPrivileges);
    }

    private List<String> catalogs() throws TException {
        try {
            return source.get_catalogs().getNames();
        } catch (TApplicationException beforeHive3) {
            return List.of(HiveCatalog.MAIN);
        }
    }

    private void copyDatabase(DatabaseName name, String step) throws TException {
        String stated = TableImport.sourceName(name);
        HiveDatabase database = FromThrift.database(source.get_database(stated));
        Optional<HiveDatabase> present = hive.databases().find(name);
        if (present.isEmpty()) {
            hive.databases().create(database);
            report.count("database", 1);
        } else if (name.name().equals(Database.DEFAULT)
                && present.get().parameters().isEmpty()) {
            // Every catalog begins with it. It keeps its directory.
            hive.databases()
                    .alter(
                            name,
                            new HiveDatabase(
                                    name,
                                    database.description(),
                                    null,
                                    null,
                                    database.owner(),
                                    database.parameters(),
                                    0));
        }
        for (String function : source.get_functions(stated, "*")) {
            if (hive.functions().find(name.child(function)).isEmpty()) {
                report.copy(
                        "function",
                        name.child(function),
                        () -> hive.functions().create(FromThrift.function(source.get_function(stated, function))));
            }
        }
        List<String> tables = source.get_all_tables(stated);
        for (int i = 0; i < tables.size(); i++) {
            HiveName table = name.child(tables.get(i));
            String place = step + ", table " + (i + 1) + " of " + tables.size() + ": " + table;
            report.attempt(
                    "table " + table, () -> new TableImport(source, hive, report, table, place).copy(materialized));
        }
    }

    private void copyRoles() throws TException {
        List<RolePrincipalGrant> members = new ArrayList<>();
        Set<String> present =
                hive.roles().list().stream().map(HiveRoles.Role::name).collect(Collectors.toSet());
        for (String role : source.get_role_names()) {
            List<RolePrincipalGrant> own = source.get_principals_in_role(new GetPrincipalsInRoleRequest(role))
                    .getPrincipalGrants();
            members.addAll(own);
            if (!present.contains(role)) {
                report.copy("role", role, () -> hive.roles().create(describe(role, own)));
            }
        }
        for (RolePrincipalGrant member : members) {
            report.attempt(
                    "the role " + member.getRoleName() + " of " + member.getPrincipalName(),
                    () -> hive.roles()
                            .grant(new Membership(
                                    member.getRoleName(),
                                    Given.principal(member.getPrincipalName(), member.getPrincipalType()),
                                    member.isGrantOption(),
                                    Given.owner(member.getGrantorName(), member.getGrantorPrincipalType()),
                                    member.getGrantTime())));
        }
    }

    /** Thrift tells a role's owner only among the roles of one of its members. */
    private HiveRoles.Role describe(String role, List<RolePrincipalGrant> members) throws TException {
        List<Role> held = members.isEmpty()
                ? List.of()
                : source.list_roles(
                        members.get(0).getPrincipalName(), members.get(0).getPrincipalType());
        return held.stream()
                .filter(found -> found.getRoleName().equals(role))
                .map(found -> new HiveRoles.Role(role, found.getOwnerName(), found.getCreateTime()))
                .findAny()
                .orElse(new HiveRoles.Role(role, null, 0));
    }

    private void copyPrivileges() throws TException {
        for (HiveObjectPrivilege privilege : source.list_privileges(null, null, new HiveObjectRef())) {
            report.attempt("a privilege of " + privilege.getPrincipalName(), () -> {
                for (HiveGrant grant : PrivilegeCalls.read(privilege)) {
                    if (hive.privileges().on(grant.on()).stream()
                            .noneMatch(held -> held.holder().equals(grant.holder())
                                    && held.privilege().equals(grant.privilege()))) {
                        hive.privileges().change(List.of(), false, List.of(grant));
                        report.count("privilege", 1);
                    }
                }
            });
        }
    }
}
