package dev.tarn.catalog.hive;

import dev.tarn.types.Names;

/** A database in one of Hive's catalogs, in lower case. Tarn's databases are those of the catalog "hive". */
public record DatabaseName(String catalog, String name) {
    public DatabaseName {
        catalog = Names.fold(catalog.trim());
        name = Names.fold(name.trim());
    }

    public static DatabaseName of(String name) {
        return new DatabaseName(HiveCatalog.MAIN, name);
    }

    public HiveName child(String object) {
        return new HiveName(this, object);
    }

    public boolean isInMainCatalog() {
        return catalog.equals(HiveCatalog.MAIN);
    }

    @Override
    public String toString() {
        return isInMainCatalog() ? name : catalog + "." + name;
    }
}
