package dev.tarn.session.access;

import dev.tarn.catalog.Principal;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.query.bind.Namespace;
import dev.tarn.syntax.tree.Name;

/**
 * The checks that a {@link Rule} is made of. They go by names alone, before anything is looked up, so a refusal does not
 * tell whether the thing exists.
 */
public record Access(Principal.User user, Namespace names) {
    public Rights rights() {
        return names.rights();
    }

    public void global(Privilege privilege) {
        rights().require(privilege, Securable.GLOBAL);
    }

    public void catalog(Privilege privilege, String catalog) {
        rights().require(privilege, Securable.catalog(catalog));
    }

    public void database(Privilege privilege, Name database) {
        rights().require(privilege, names.securableDatabase(database));
    }

    /** On a table or view, or on the catalog if the name is a path in a catalog of files. */
    public void table(Privilege privilege, Name table) {
        rights().require(privilege, names.securable(table));
    }

    /** Any privilege on the whole table, which lets one see its definition and its layout. */
    public void inspect(Name table) {
        Securable target = names.securable(table);
        if (!rights().seesAllOf(target)) {
            throw rights().denied("a privilege on all of " + target);
        }
    }
}
