package dev.tarn.catalog.hive;

import dev.tarn.types.Names;

/** A table's or a function's name, in lower case. */
public record HiveName(DatabaseName database, String name) {
    public HiveName {
        name = Names.fold(name.trim());
    }

    public static HiveName of(String database, String name) {
        return DatabaseName.of(database).child(name);
    }

    @Override
    public String toString() {
        return database + "." + name;
    }
}
