package dev.tarn.lake.hive;

import dev.tarn.catalog.HiveSchema;
import dev.tarn.catalog.LakeCatalog;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.catalog.hive.HiveLocations;
import dev.tarn.catalog.hive.HiveName;
import dev.tarn.catalog.hive.Owner;
import dev.tarn.engine.EngineConnection;
import dev.tarn.formats.RowSource;
import dev.tarn.formats.TableSource;
import dev.tarn.lake.FileAddress;
import dev.tarn.lake.FileCatalog;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeContext;
import dev.tarn.lake.iceberg.IcebergFolder;
import dev.tarn.lake.iceberg.MetastoreOperations;
import dev.tarn.lake.iceberg.Workspace;
import dev.tarn.storage.FileCache;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.LocalPlace;
import dev.tarn.storage.S3Place;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One statement's way to the metastore's other tables. It reaches only the Hive directory and the catalogs of files. */
public final class HiveLake {
    private final Hive hive;
    private final Lake lake;
    private final LakeContext context;
    private final List<LakeCatalog> catalogs;
    private final Map<LakePlace, LakeFiles> opened = new HashMap<>();

    public HiveLake(Hive hive, Lake lake, Snapshot snapshot, LakeContext context) {
        this.hive = hive;
        this.lake = lake;
        this.context = context;
        this.catalogs = lake.catalogs(snapshot);
    }

    public Optional<ForeignTable> find(HiveName name) {
        return hive.tables().find(name).map(ForeignTable::new);
    }

    /** For a table of the kind HIVE, SPARK or BROKER. */
    public TableSource source(ForeignTable table) {
        return new HiveSource(table, this);
    }

    /**
     * Adds rows to such a table, and counts them. Their fields name columns exactly.
     *
     * @param overwrite whether they replace the rows of the partitions that get any, or all of a table without partitions
     */
    public long insert(ForeignTable table, RowSource rows, boolean overwrite) {
        return new HiveWriter(table, this).write(rows, overwrite);
    }

    /** MSCK REPAIR TABLE. It gives a line for each change. */
    public List<List<String>> repair(ForeignTable table, boolean adds, boolean drops) {
        return new TableFiles(table, this).repair(adds, drops);
    }

    /** The values of each partition, by its name. */
    public Map<String, List<@Nullable Object>> partitions(ForeignTable table) {
        return new TableFiles(table, this).values();
    }

    /**
     * For an Iceberg table that exists, or that the first commit is to make in its database's folder. It refuses a name
     * that another kind of table has.
     */
    public MetastoreOperations icebergOperations(HiveName name, Owner owner) {
        String location = hive.tables()
                .find(name)
                .map(table -> new ForeignTable(table).location())
                .orElseGet(() -> unusedLocation(name));
        return icebergOperations(name, owner, location, true);
    }

    /** The same in a stated folder, which the caller has found that the user may use. */
    public MetastoreOperations icebergOperations(HiveName name, Owner owner, String location, boolean external) {
        Folder folder = folder(location);
        // Tables in the Hive directory have privileges of their own, so the metadata of one may name no other's files.
        boolean alone = folder.root().equals(new LocalPlace(hive.locations().root()));
        LakePlace place = alone ? folder.root().resolve(folder.key()) : folder.root();
        return new MetastoreOperations(
                new IcebergFolder(name.toString(), alone ? "" : folder.key(), workspace(place)),
                new IcebergPointer(hive, name, owner, external, folder));
    }

    public void requireWritable(ForeignTable table) {
        folder(table.location()).requireWritable(table);
    }

    /** The catalogs through which a location is reached: none for one in the Hive directory. */
    public List<LakeCatalog> catalogsOf(String location) {
        LakePlace root = folder(location).root();
        return catalogs.stream()
                .filter(catalog -> LakePlace.of(catalog.properties()).equals(root))
                .toList();
    }

    /** A location as the metastore holds it, from one that may start with {@code @catalog/}. */
    public String absolute(String typed) {
        return FileAddress.catalogOf(typed)
                .map(name -> Keys.join(
                        FileCatalog.of(catalogs.stream()
                                        .filter(catalog -> Names.same(catalog.name(), name))
                                        .findAny()
                                        .orElseThrow(() -> new TarnException(
                                                ErrorCode.UNKNOWN_CATALOG,
                                                "Unknown catalog '" + name + "'",
                                                "SHOW CATALOGS lists them.")))
                                .root()
                                .location(),
                        Keys.below("@" + name, typed)))
                .orElse(typed);
    }

    /** Where a new table goes by default. */
    public String defaultLocation(HiveName name) {
        return hive.tables().defaultLocation(name);
    }

    /** The default, or a folder beside it if that exists: it may hold another table's files. */
    public String unusedLocation(HiveName name) {
        String usual = defaultLocation(name);
        return exists(usual) ? usual + "-" + UUID.randomUUID() : usual;
    }

    public boolean exists(String location) {
        return folder(location).exists();
    }

    Folder folder(String location) {
        return folder(location, catalogs);
    }

    /** Through the catalog of this name, if there is one. */
    Folder folder(String location, String catalog) {
        List<LakeCatalog> named = catalogs.stream()
                .filter(each -> Names.same(each.name(), catalog))
                .toList();
        return folder(
                location,
                S3Place.isUrl(location)
                                && hive.locations().find(location, named).isPresent()
                        ? named
                        : catalogs);
    }

    private Folder folder(String location, List<LakeCatalog> among) {
        if (!location.matches("(?is)(/|file:|s3[an]?://).*")) {
            throw TarnException.unsupported(
                    "The location '" + HiveSchema.masked("", location) + "'",
                    null,
                    "Tarn reaches local paths and s3://.");
        }
        HiveLocations.Found found = hive.locations()
                .find(location, among)
                .orElseThrow(() -> new TarnException(
                        ErrorCode.ACCESS_DENIED,
                        "The location '" + location + "' is outside the Hive directory and every catalog",
                        "An administrator can open it with CREATE CATALOG."));
        return new Folder(found.root(), files(found.root()), found.key(), found.writable());
    }

    Workspace workspace(LakePlace place) {
        return new Workspace(
                place,
                files(place),
                () -> lake.scratchFolder().resolve(UUID.randomUUID().toString()),
                context.engine(),
                context.zone());
    }

    FileCache.Lease lease() {
        return context.lease();
    }

    Hive hive() {
        return hive;
    }

    Lake lake() {
        return lake;
    }

    EngineConnection engine() {
        return context.engine();
    }

    ZoneId zone() {
        return context.zone();
    }

    private LakeFiles files(LakePlace place) {
        return opened.computeIfAbsent(place, same -> place.open(context.lease()));
    }
}
