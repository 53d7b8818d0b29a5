package dev.tarn.session.access;

import dev.tarn.catalog.Principal;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.query.bind.Namespace;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;

/**
 * The checks that a {@link Rule} is made of. They go by names alone, before anything is looked up, so a refusal does not
 * tell whether the thing exists.
 */
public record Access(Principal.User user, Namespace names, boolean readOnly) {
    public Rights rights() {
        return names.rights();
    }

    public boolean isAdministrator() {
        return rights().allows(Privilege.ADMIN, Securable.GLOBAL);
    }

    public void global(Privilege privilege) {
        require(privilege, Securable.GLOBAL);
    }

    public void catalog(Privilege privilege, String catalog) {
        require(privilege, Securable.catalog(catalog));
    }

    public void database(Privilege privilege, Name database) {
        require(privilege, names.securableDatabase(database));
    }

    /** On a table or view, or on the catalog if the name is a path in a catalog of files. */
    public void table(Privilege privilege, Name table) {
        require(privilege, names.securable(table));
    }

    /** Any privilege on the whole table, which lets one see its definition and its layout. */
    public void inspect(Name table) {
        if (names.systemDatabaseOf(table).isEmpty()) {
            rights().requireSightOfAll(names.securable(table));
        }
    }

    /** Grants go by name, so data that the user may not read must not take a name under which they may. */
    public void move(Securable from, Securable to) {
        if (!from.equals(to) && rights().allowsPartOf(Privilege.SELECT, to)) {
            require(Privilege.SELECT, from);
        }
    }

    public void moveTable(Name from, Name to) {
        move(names.securable(from), names.securable(to));
    }

    public void moveDatabase(Name from, Name to) {
        move(names.securableDatabase(from), names.securableDatabase(to));
    }

    public void requireWritable() {
        if (readOnly) {
            throw new TarnException(
                    ErrorCode.READ_ONLY, "The session is read-only", "Run SET SESSION TRANSACTION READ WRITE first.");
        }
    }

    private void require(Privilege privilege, Securable target) {
        rights().require(privilege, target);
        if (List.of(Privilege.LOAD, Privilege.ALTER, Privilege.CREATE, Privilege.DROP)
                .contains(privilege)) {
            requireWritable();
        }
    }
}
