package dev.tarn.session.access;

import dev.tarn.catalog.Grant;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.query.bind.Namespace;
import dev.tarn.syntax.tree.AccountClauses.PrivilegeName;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads what a GRANT or REVOKE names. */
public final class Grants {
    private static final String ANY = "*";
    private static final List<Privilege> ON_DATA = List.of(
            Privilege.SELECT, Privilege.LOAD, Privilege.ALTER, Privilege.CREATE, Privilege.DROP, Privilege.SHOW_VIEW);

    private Grants() {}

    public static Set<Grant> of(Statement.GrantPrivileges statement) {
        Securable target = target(statement.target());
        Set<Grant> grants = new LinkedHashSet<>();
        for (PrivilegeName name : statement.privileges()) {
            for (Privilege privilege : privileges(name)) {
                checkLevel(privilege, name, target);
                if (name.columns().isEmpty()) {
                    grants.add(new Grant(privilege, target));
                }
                name.columns().forEach(column -> grants.add(new Grant(privilege, target.child(column.text()))));
            }
        }
        return grants;
    }

    /** One may pass on only what one holds, and only where one holds GRANT_PRIV. */
    public static void requireGrantable(Collection<Grant> grants, Rights rights) {
        for (Grant grant : grants) {
            rights.require(Privilege.GRANT, grant.on());
            rights.require(grant.privilege(), grant.on());
        }
    }

    /** As in Doris, a name of two parts lies in the internal catalog, and a name of one part is a database. */
    private static Securable target(Name name) {
        List<String> parts = new ArrayList<>(name.parts());
        if (parts.size() < 3) {
            parts.add(0, Namespace.INTERNAL);
        }
        int named = parts.contains(ANY) ? parts.indexOf(ANY) : parts.size();
        if (parts.size() > 3 || !parts.subList(named, parts.size()).stream().allMatch(ANY::equals)) {
            throw invalid(
                    "'" + name + "' is not a target",
                    name.position(),
                    "Write *.*.*, catalog.*.*, database.* or database.table.");
        }
        if (named > 1 && !Names.same(parts.get(0), Namespace.INTERNAL)) {
            throw TarnException.unsupported(
                    "A privilege on a part of a catalog of files",
                    name.position(),
                    "Grant it on " + parts.get(0) + ".*.*, or make a catalog of the folder.");
        }
        return new Securable(parts.subList(0, named));
    }

    private static List<Privilege> privileges(PrivilegeName name) {
        Map<String, List<Privilege>> known =
                new TreeMap<>(Map.of("ALL", ON_DATA, "READ_WRITE", ON_DATA, "READ_ONLY", List.of(Privilege.SELECT)));
        for (Privilege privilege : Privilege.values()) {
            known.put(privilege + "_PRIV", List.of(privilege));
        }
        List<Privilege> found = known.get(name.name());
        if (found == null) {
            String guess = name.name().endsWith("_PRIV") ? name.name() : name.name() + "_PRIV";
            throw invalid(
                    "Unknown privilege " + name.name(),
                    name.position(),
                    Spelling.suggest(
                            guess, known.keySet(), "The privileges are " + String.join(", ", known.keySet()) + "."));
        }
        return found;
    }

    private static void checkLevel(Privilege privilege, PrivilegeName name, Securable target) {
        if (privilege.isGlobalOnly() && !target.equals(Securable.GLOBAL)) {
            throw invalid(name.name() + " is global", name.position(), "Write ON *.*.*.");
        }
        if (!name.columns().isEmpty() && (privilege != Privilege.SELECT || target.level() != Securable.Level.TABLE)) {
            throw invalid("Only SELECT_PRIV on one table can name columns", name.position(), "");
        }
    }

    private static TarnException invalid(String reason, Position position, String fix) {
        return new TarnException(ErrorCode.INVALID_STATEMENT, reason, position, fix);
    }
}
