package dev.tarn.query.bind;

import dev.tarn.catalog.Database;
import dev.tarn.catalog.LakeCatalog;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Privilege;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.Rights;
import dev.tarn.catalog.Securable;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.syntax.tree.Identifier;
import dev.tarn.syntax.tree.Name;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a dotted name means: {@code [[internal.]database.]table}, or a lake catalog and a path of any depth. A name that the user may not see is refused alike whether or not it exists, and is never suggested. */
public record Namespace(Snapshot snapshot, String currentDatabase, Rights rights) {
    /** The catalog of Tarn's own tables. */
    public static final String INTERNAL = "internal";

    public static final String INFORMATION_SCHEMA = "information_schema";

    /** The databases that are computed when read. */
    public static final List<String> SYSTEM = List.of(INFORMATION_SCHEMA, "mysql");

    /** The metastore's own tables, unless a database has this name. Only an administrator reads them. */
    public static final String SYS = "sys";

    public record LakeName(String catalog, List<String> path) {
        @Override
        public String toString() {
            return catalog + "." + String.join(".", path);
        }
    }

    /** Present if the name starts with a lake catalog, which no database can be named like. */
    public Optional<LakeName> lakeName(Name name) {
        List<String> parts = name.parts();
        boolean inLake = parts.size() > 1
                && (Names.same(parts.get(0), LakeCatalog.BUILT_IN)
                        || snapshot.lakeCatalog(parts.get(0)).isPresent());
        return inLake ? Optional.of(new LakeName(parts.get(0), parts.subList(1, parts.size()))) : Optional.empty();
    }

    /** The last part of {@code [internal.]database}. */
    public String databaseName(Name name) {
        List<String> parts = name.parts();
        if (parts.size() > 2 || (parts.size() == 2 && !Names.same(parts.get(0), INTERNAL))) {
            throw notInternal(name);
        }
        return name.last();
    }

    /** Present if the table's name lies in one of {@link #SYSTEM}. */
    public Optional<String> systemDatabaseOf(Name table) {
        List<String> parent = parent(table).parts();
        boolean internal = parent.size() == 1 || (parent.size() == 2 && Names.same(parent.get(0), INTERNAL));
        if (Names.same(table.toString(), "sys.copy_errors_history")) {
            // Dremio's name for it.
            return Optional.of(INFORMATION_SCHEMA);
        }
        return Optional.of(Names.fold(parent.get(parent.size() - 1))).filter(name -> internal && isSystem(name));
    }

    public boolean isSystem(String database) {
        return SYSTEM.contains(Names.fold(database))
                || (Names.same(database, SYS) && snapshot.database(SYS).isEmpty());
    }

    /** What a privilege on this table is held on. A catalog of files has privileges only as a whole. */
    public Securable securable(Name name) {
        String first = name.parts().get(0);
        if (name.parts().size() > 1
                && !rights.sees(Securable.catalog(first))
                && !rights.sees(Securable.database(first))) {
            throw rights.denied("a privilege on '" + name + "'");
        }
        return lakeName(name)
                .map(path -> Securable.catalog(path.catalog()))
                .orElseGet(() -> securableDatabase(parent(name)).child(name.last()));
    }

    /** Refuses a name of which the user may read nothing. The result is present if it names files. */
    Optional<LakeName> readable(Name name) {
        Securable target = securable(name);
        Optional<LakeName> files = lakeName(name);
        if (files.isPresent() || !rights.allowsPartOf(Privilege.SELECT, target)) {
            rights.require(Privilege.SELECT, target);
        }
        return files;
    }

    public Securable securableDatabase(Name name) {
        return Securable.database(databaseName(name));
    }

    /** The databases that the user may see. */
    public List<Database> databases() {
        return snapshot.databases().stream()
                .filter(database -> rights.sees(Securable.database(database.name())))
                .toList();
    }

    /** The tables and views that the user may see. */
    public List<Database.Entry> entries(Database database) {
        Securable parent = Securable.database(database.name());
        return database.entries().stream()
                .filter(entry -> rights.sees(parent.child(entry.name())))
                .toList();
    }

    public Database database(Name name) {
        String typed = databaseName(name);
        if (isSystem(typed)) {
            throw new TarnException(
                    ErrorCode.READ_ONLY,
                    "The tables of '" + typed + "' are computed",
                    name.position(),
                    "Read them with SELECT.");
        }
        if (!Names.same(typed, Database.DEFAULT)) {
            rights.requireSight(Securable.database(typed));
        }
        return snapshot.database(typed).orElseThrow(() -> {
            List<String> known = new ArrayList<>(lakeCatalogNames());
            if (known.stream().anyMatch(catalog -> Names.same(catalog, typed))) {
                return notInternal(new Name(name.position(), List.of(typed)));
            }
            databases().forEach(database -> known.add(database.name()));
            return new TarnException(
                    ErrorCode.UNKNOWN_DATABASE,
                    "Unknown database '" + typed + "'",
                    name.position(),
                    Spelling.suggest(typed, known, "SHOW DATABASES lists them."));
        });
    }

    /** The database that holds, or would hold, this table or view. */
    public Database databaseOf(Name name) {
        return database(parent(name));
    }

    /** Empty if the table, the view or its database is missing. */
    public Optional<Relation> find(Name name) {
        return snapshot.database(databaseName(parent(name))).flatMap(database -> database.relation(name.last()));
    }

    /** Whether it names a table or view of Hive's kind that the user may see. */
    public boolean isForeign(Name name) {
        return lakeName(name).isEmpty()
                && rights.sees(securable(name))
                && snapshot.database(databaseName(parent(name)))
                        .filter(database -> database.relation(name.last()).isEmpty() && database.isForeign(name.last()))
                        .isPresent();
    }

    public Relation relation(Name name) {
        rights.requireSight(securable(name));
        Database database = databaseOf(name);
        if (isForeign(name)) {
            throw TarnException.unsupported(
                    "This statement on '" + name + "', which is not one of Tarn's own tables,",
                    name.position(),
                    "Use the engine that made it, or copy it with CREATE TABLE … AS.");
        }
        return database.relation(name.last())
                .orElseThrow(() -> unknownTable(
                                database.name(),
                                name.last(),
                                entries(database).stream()
                                        .map(Database.Entry::name)
                                        .toList())
                        .at(name.position()));
    }

    public static TarnException unknownTable(String database, String name, Collection<String> known) {
        return new TarnException(
                ErrorCode.UNKNOWN_TABLE,
                "Table [%s] does not exist in database [%s]".formatted(name, database),
                Spelling.suggest(name, known, "SHOW TABLES lists them."));
    }

    public Table table(Name name) {
        if (relation(name) instanceof Table table) {
            return table;
        }
        throw new TarnException(
                ErrorCode.INVALID_STATEMENT, "'" + name + "' is a view, not a table", name.position(), "Name a table.");
    }

    /** The named partitions, each once, or all regular ones if none is named. */
    public static List<Partition> partitions(Table table, List<Identifier> names) {
        if (names.isEmpty()) {
            return table.regularPartitions();
        }
        Map<String, Partition> byName = new HashMap<>();
        table.partitions().forEach(partition -> byName.put(Names.fold(partition.name()), partition));
        Map<Long, Partition> chosen = new TreeMap<>();
        for (Identifier name : names) {
            Partition partition = byName.get(Names.fold(name.text()));
            if (partition == null) {
                throw unknownPartition(table, name);
            }
            if (name.temporary() && !partition.definition().isTemporary()) {
                throw new TarnException(
                        ErrorCode.UNKNOWN_PARTITION,
                        "Partition '" + name + "' of " + table + " is not temporary",
                        name.position(),
                        "SHOW TEMPORARY PARTITIONS lists those that are.");
            }
            chosen.put(partition.id(), partition);
        }
        List<Partition> found = List.copyOf(chosen.values());
        if (found.stream()
                        .map(partition -> partition.definition().isTemporary())
                        .distinct()
                        .count()
                > 1) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_PARTITION,
                    "Temporary and regular partitions cannot be named together",
                    names.get(0).position(),
                    "Name those of one kind.");
        }
        return found;
    }

    public static TarnException unknownPartition(Table table, Identifier name) {
        List<String> known = table.partitions().stream().map(Partition::name).toList();
        return new TarnException(
                ErrorCode.UNKNOWN_PARTITION,
                "Unknown partition '" + name + "' in table " + table,
                name.position(),
                Spelling.suggest(name.text(), known, "SHOW PARTITIONS lists them."));
    }

    private Name parent(Name name) {
        List<String> parts = name.parts();
        return new Name(
                name.position(), parts.size() == 1 ? List.of(currentDatabase) : parts.subList(0, parts.size() - 1));
    }

    private List<String> lakeCatalogNames() {
        return Stream.concat(
                        Stream.of(LakeCatalog.BUILT_IN),
                        snapshot.lakeCatalogs().stream().map(LakeCatalog::name))
                .filter(catalog -> rights.sees(Securable.catalog(catalog)))
                .toList();
    }

    private TarnException notInternal(Name name) {
        String first = name.parts().get(0);
        List<String> lakes = lakeCatalogNames();
        if (lakes.stream().anyMatch(catalog -> Names.same(catalog, first))) {
            return new TarnException(
                    ErrorCode.UNSUPPORTED,
                    "'" + first + "' is a catalog of files, and this statement needs a database",
                    name.position(),
                    "Read its files with SELECT, and write them with CREATE TABLE … AS.");
        }
        boolean tooLong = Names.same(first, INTERNAL)
                || (rights.sees(Securable.database(first))
                        && snapshot.database(first).isPresent());
        return new TarnException(
                ErrorCode.UNKNOWN_CATALOG,
                tooLong
                        ? "The name that starts with '" + name + "' has too many parts"
                        : "Tried to access non-existent source [" + first + "]",
                name.position(),
                tooLong
                        ? "Write database.table."
                        : Spelling.suggest(first, lakes, "SHOW CATALOGS lists the catalogs."));
    }
}
