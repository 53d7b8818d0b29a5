package dev.tarn.metastore;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.tarn.catalog.hive.DatabaseName;
import dev.tarn.catalog.hive.HiveCatalog;
import dev.tarn.catalog.hive.HiveException;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.Owner;
import dev.tarn.types.LikeMatcher;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.jspecify.annotations.Nullable;

/** Reads arguments, any of which Thrift lets a caller leave out. */
final class Given {
    private Given() {}

    static <T> T required(@Nullable T value, String what) {
        if (value == null) {
            throw HiveException.other("The " + what + " is missing", "");
        }
        return value;
    }

    static <T> List<T> list(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    static <K, V> Map<K, V> map(@Nullable Map<K, V> map) {
        return map == null ? Map.of() : map;
    }

    static String catalog(@Nullable String catalog) {
        return Strings.isNullOrEmpty(catalog) ? HiveCatalog.MAIN : catalog;
    }

    /** The older calls put the catalog in front, as in {@code @hive#sales}, where "!" is an empty name. */
    static DatabaseName database(@Nullable String catalog, @Nullable String database) {
        String name = required(database, "database name");
        int separator = name.indexOf('#');
        if (!name.startsWith("@") || separator < 0) {
            return new DatabaseName(catalog(catalog), name);
        }
        String rest = required(Strings.emptyToNull(name.substring(separator + 1)), "database name");
        return new DatabaseName(name.substring(1, separator), rest.equals("!") ? "" : rest);
    }

    static DatabaseName database(@Nullable String database) {
        return database(null, database);
    }

    /** The same for a pattern, where none matches all. */
    static DatabaseName databasePattern(@Nullable String catalog, @Nullable String pattern) {
        boolean none = pattern == null || (pattern.startsWith("@") && pattern.endsWith("#"));
        return database(catalog, none ? Strings.nullToEmpty(pattern) + "*" : pattern);
    }

    static HiveName name(@Nullable String catalog, @Nullable String database, @Nullable String name) {
        return database(catalog, database).child(required(name, "name"));
    }

    static HiveName name(@Nullable String database, @Nullable String name) {
        return name(null, database, name);
    }

    /** Hive's patterns: choices between bars, with '*' for any text and '.' for any character, in any case. */
    static Predicate<String> pattern(@Nullable String pattern) {
        if (pattern == null) {
            return name -> true;
        }
        String like = Names.fold(pattern.trim())
                .replaceAll("[\\\\%_]", "\\\\$0")
                .replace(".*", "%")
                .replace('*', '%')
                .replace('.', '_');
        List<LikeMatcher> choices =
                Splitter.on('|').splitToStream(like).map(LikeMatcher::new).toList();
        return name -> choices.stream().anyMatch(choice -> choice.test(name));
    }

    static @Nullable String property(@Nullable EnvironmentContext context, String key) {
        return context == null ? null : map(context.getProperties()).get(key);
    }

    /** Whether the caller leaves it to the metastore to count files. */
    static boolean measures(@Nullable EnvironmentContext context) {
        return !Boolean.parseBoolean(property(context, "DO_NOT_UPDATE_STATS"))
                && !"USER".equals(property(context, "STATS_GENERATED"));
    }

    static Owner owner(@Nullable String name, @Nullable PrincipalType type) {
        return new Owner(name, type == null ? null : type.name());
    }

    static Owner principal(@Nullable String name, @Nullable PrincipalType type) {
        return owner(required(name, "principal's name"), required(type, "principal's type"));
    }

    static @Nullable PrincipalType type(Owner owner) {
        return owner.type() == null ? null : PrincipalType.valueOf(owner.type());
    }

    /** For the calls in which Hive throws another exception when an object is missing. */
    static <T> T ifMissing(HiveException.Kind kind, Supplier<T> work) {
        try {
            return work.get();
        } catch (HiveException refusal) {
            throw refusal.kind() == HiveException.Kind.NO_SUCH_OBJECT ? refusal.as(kind) : refusal;
        }
    }
}
