package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What one user may do as of one snapshot. Every decision on access is made here. */
public final class Rights {
    /** For the text of a view, which is read with the privilege on the view, and for upkeep. */
    public static final Rights ALL = new Rights("'root'@'%'", Set.of(new Grant(Privilege.ADMIN, Securable.GLOBAL)));

    private final String holder;
    private final Set<Grant> grants;
    private final boolean admin;

    Rights(String holder, Set<Grant> grants) {
        this.holder = holder;
        this.grants = grants;
        this.admin = grants.contains(new Grant(Privilege.ADMIN, Securable.GLOBAL));
    }

    /** The user's own, and those of their roles. */
    public Set<Grant> grants() {
        return grants;
    }

    public boolean allows(Privilege privilege, Securable target) {
        if (admin && privilege != Privilege.NODE) {
            return true;
        }
        List<String> path = target.path();
        for (int length = 0; length <= path.size(); length++) {
            if (grants.contains(new Grant(privilege, new Securable(path.subList(0, length))))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the privilege is held on the target or on any part of it. */
    public boolean allowsPartOf(Privilege privilege, Securable target) {
        return allows(privilege, target)
                || grants.stream().anyMatch(grant -> grant.privilege() == privilege && target.contains(grant.on()));
    }

    /** Whether any privilege on data is held on the whole target. */
    public boolean seesAllOf(Securable target) {
        return admin || dataGrants().anyMatch(on -> on.contains(target));
    }

    /** Whether the user may know that the target exists. */
    public boolean sees(Securable target) {
        return seesAllOf(target) || dataGrants().anyMatch(target::contains);
    }

    public void require(Privilege privilege, Securable target) {
        if (!allows(privilege, target)) {
            throw denied(privilege + "_PRIV on " + target);
        }
    }

    public void requireSight(Securable target) {
        if (!sees(target)) {
            throw denied("a privilege on " + target);
        }
    }

    public void requireSightOfAll(Securable target) {
        if (!seesAllOf(target)) {
            throw denied("a privilege on all of " + target);
        }
    }

    /** The refusal of one who lacks this. It is the same whether or not the thing exists. */
    public TarnException denied(String needed) {
        return new TarnException(
                ErrorCode.ACCESS_DENIED,
                "Access denied for user " + holder + ": this needs " + needed,
                "SHOW GRANTS lists what you hold.");
    }

    private Stream<Securable> dataGrants() {
        return grants.stream()
                .filter(grant -> grant.privilege() != Privilege.GRANT && grant.privilege() != Privilege.NODE)
                .map(Grant::on);
    }
}
