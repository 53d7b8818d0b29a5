package dev.tarn.catalog;

import dev.tarn.types.Names;
import java.util.ArrayList;
import java.util.List;

/**
 * What a privilege is held on: everything, or a catalog, database, table or column, by its path of folded names. As in
 * Doris, it is the name that is meant, whatever object bears it.
 */
public record Securable(List<String> path) {
    /** By the length of the path. */
    public enum Level {
        GLOBAL,
        CATALOG,
        DATABASE,
        TABLE,
        COLUMN
    }

    public static final Securable GLOBAL = new Securable(List.of());
    public static final Securable INTERNAL = GLOBAL.child("internal");

    public Securable {
        path = path.stream().map(Names::fold).toList();
    }

    public static Securable catalog(String name) {
        return GLOBAL.child(name);
    }

    public static Securable database(String name) {
        return INTERNAL.child(name);
    }

    public static Securable of(Relation relation) {
        return database(relation.database()).child(relation.name());
    }

    public Securable child(String name) {
        List<String> longer = new ArrayList<>(path);
        longer.add(name);
        return new Securable(longer);
    }

    public Level level() {
        return Level.values()[path.size()];
    }

    /** Whether the other is this, or lies in it. */
    public boolean contains(Securable other) {
        return other.path.size() >= path.size()
                && other.path.subList(0, path.size()).equals(path);
    }

    @Override
    public String toString() {
        if (path.isEmpty()) {
            return "*.*.*";
        }
        List<String> shown = path.size() == 1 ? path : path.subList(1, path.size());
        return Names.fold(level().name()) + " '" + String.join(".", shown) + "'";
    }
}
