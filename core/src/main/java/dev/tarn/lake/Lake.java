package dev.tarn.lake;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.LakeCatalog;
import dev.tarn.catalog.Reservation;
import dev.tarn.catalog.Snapshot;
import dev.tarn.formats.CopyOptions;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.FileReaders;
import dev.tarn.formats.FileSource;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.FormatOptions;
import dev.tarn.formats.Scratch;
import dev.tarn.formats.TableSource;
import dev.tarn.lake.iceberg.IcebergFolder;
import dev.tarn.lake.iceberg.TableRemoval;
import dev.tarn.storage.FileCache;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.storage.LakePlace;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Rows;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files of a warehouse's catalogs, as tables. One serves all sessions; making it costs nothing. */
public final class Lake implements AutoCloseable {
    private final Catalog catalog;
    private final Scratch scratch;
    private final Places places;
    private final FileCache cache;

    /** No other process may use {@code scratchFolder}. It is made when needed, and deleted by {@link #close}. */
    public Lake(Catalog catalog, Path scratchFolder) {
        this.catalog = catalog;
        scratch = new Scratch(scratchFolder, InstantSource.system());
        places = new Places(catalog.lakeFolders(), scratchFolder);
        cache = catalog.storage().cache();
    }

    /** Unlike the snapshot, this knows the built-in catalog too. */
    public Optional<LakeCatalog> catalog(Snapshot snapshot, String name) {
        return Names.same(name, LakeCatalog.BUILT_IN) ? Optional.of(builtIn()) : snapshot.lakeCatalog(name);
    }

    public LakeCatalog requireCatalog(Snapshot snapshot, String name) {
        return catalog(snapshot, name)
                .orElseThrow(() -> new TarnException(
                        ErrorCode.UNKNOWN_CATALOG,
                        "Tried to access non-existent source [" + name + "]",
                        Spelling.suggest(
                                name,
                                catalogs(snapshot).stream()
                                        .map(LakeCatalog::name)
                                        .toList(),
                                "SHOW CATALOGS lists them, and CREATE CATALOG adds one.")));
    }

    /** In order of name. */
    public List<LakeCatalog> catalogs(Snapshot snapshot) {
        return Stream.concat(Stream.of(builtIn()), snapshot.lakeCatalogs().stream())
                .sorted(Comparator.comparing(source -> Names.fold(source.name())))
                .toList();
    }

    /**
     * A file or a folder as a table.
     *
     * @param path the names after the catalog's
     * @param options those of TABLE(…), from {@link StorageOptions}; none for a bare name
     */
    public TableSource resolve(
            LakeCatalog source, List<String> path, Map<String, Object> options, LakeContext context) {
        Listing listing = new Listing(FileCatalog.of(source), context);
        FileFormat stated = options.isEmpty() ? null : FormatOptions.forReading(options);
        FileSet files = new FileSet(listing, path, () -> listing.of(path), places.folders());
        FileFormat format = stated != null ? stated : files.writtenFormat().orElseGet(() -> evidentFormat(files));
        FileTable table = readers(context).read(files.files(), format, files.origin(format));
        return TableSource.of(
                table.rows(),
                () -> format instanceof FileFormat.Parquet
                        ? table.share(files::location, context.engine())
                        : Optional.empty());
    }

    /** What lies directly in a folder and is not hidden: folders first, then by name. */
    public List<LakeFiles.Child> children(LakeCatalog source, List<String> path, int most, LakeContext context) {
        Listing listing = new Listing(FileCatalog.of(source), context);
        listing.catalog().locate(path);
        return listing.store().children(Keys.of(path), most).stream()
                .filter(child -> !Listing.hidden(child.name()))
                .sorted(Comparator.comparing((LakeFiles.Child child) -> !child.isFolder())
                        .thenComparing(LakeFiles.Child::name))
                .toList();
    }

    /** The files of a COPY INTO, read as its format and options say. */
    public FileSource copySource(Snapshot snapshot, Statement.CopyInto statement, LakeContext context) {
        List<String> location = CopyFiles.location(statement);
        Listing listing = new Listing(FileCatalog.of(requireCatalog(snapshot, location.get(0))), context);
        List<String> path = location.subList(1, location.size());
        FileSet files = new FileSet(listing, path, () -> CopyFiles.list(listing, path, statement), places.folders());
        String type = statement.format() != null
                ? statement.format()
                : files.evidentType("Add FILE_FORMAT 'csv', 'json' or 'parquet', or name the files with FILES.");
        FileFormat stated = CopyOptions.parse(type, CopyFiles.options(statement), files.writtenByTarn());
        FileFormat format = files.writtenFormat()
                .filter(written ->
                        statement.options().isEmpty() && written.type().equals(stated.type()))
                .orElse(stated);
        return new FileSource(readers(context), files.files(), format, files.origin(format));
    }

    /** Runs Dremio's CTAS into a new folder, and gives its summary. The query is planned only if it is needed. */
    public Rows create(
            LakeCatalog target,
            List<String> path,
            Statement.CreateTableAs statement,
            Supplier<ExportQuery> query,
            ExportDefaults defaults,
            LakeContext context) {
        FileCatalog catalog = FileCatalog.of(target);
        Map<String, Object> options = statement.lake().storeAs().isEmpty()
                ? Map.of(FormatOptions.TYPE, Objects.requireNonNullElse(catalog.defaultFormat(), defaults.format()))
                : StorageOptions.of(statement.lake().storeAs());
        try {
            return IcebergCreator.isAskedFor(options)
                    ? new IcebergCreator(places, catalog, path, context).create(statement, query)
                    : new FolderWriter(places, catalog, context, statement).create(path, options, query, defaults);
        } catch (TarnException failure) {
            // An Iceberg table that another statement has just made, or that this one meant to be a plain folder.
            if (failure.code() == ErrorCode.TABLE_EXISTS
                    && statement.ifNotExists()
                    && icebergFolder(target, path, context).state() == IcebergFolder.State.TABLE) {
                return ExportSummary.alreadyExists(statement.name().toString());
            }
            throw failure;
        }
    }

    /** Makes an empty Iceberg table. */
    public void createIceberg(
            LakeCatalog target, List<String> path, Statement.CreateTable statement, LakeContext context) {
        new IcebergCreator(places, FileCatalog.of(target), path, context).create(statement);
    }

    /** Where an Iceberg table of this name would be. */
    public IcebergFolder icebergFolder(LakeCatalog source, List<String> path, LakeContext context) {
        return IcebergCreator.folder(places, FileCatalog.of(source), path, context);
    }

    /** Deletes a folder or an Iceberg table that Tarn wrote. */
    public void drop(LakeCatalog source, List<String> path, boolean ifExists, LakeContext context) {
        FileCatalog.of(source).requireWritable("drop");
        IcebergFolder iceberg = icebergFolder(source, path, context);
        if (iceberg.state() == IcebergFolder.State.OTHER) {
            FolderRemoval.drop(places, FileCatalog.of(source), path, ifExists, context);
        } else {
            new TableRemoval(iceberg).run();
        }
    }

    /** What Doris's statements name by a path. */
    public DorisFiles dorisFiles(Snapshot snapshot, LakeContext context) {
        return new DorisFiles(
                places,
                name -> FileCatalog.of(requireCatalog(snapshot, name)),
                readers(context),
                context,
                catalog.directory());
    }

    /** For files that are added at a place beside those of any other statement. */
    public Reservation reserveForAdding(LakePlace place) {
        return places.reserve(place, Reservation.Kind.ADD).orElseThrow();
    }

    /** Tells the files, by identity, that unfinished statements have stored or have yet to delete. */
    public Predicate<String> hiddenFiles() {
        return places.folders().hidden();
    }

    /** The local copies of remote files. */
    public FileCache cache() {
        return cache;
    }

    /** A directory for this process's temporary files. Whoever makes one there deletes it. */
    public Path scratchFolder() {
        return places.scratchFolder();
    }

    public Scratch scratch() {
        return scratch;
    }

    public FileReaders readers(LakeContext context) {
        return new FileReaders(context.engine(), scratch, context.zone());
    }

    private static FileFormat evidentFormat(FileSet files) {
        String type = files.evidentType("Name one file, or state the format with TABLE(name(type => …)).");
        return FormatOptions.forReading(
                type.equals("text")
                        ? Map.of(FormatOptions.TYPE, type, "extractHeader", true)
                        : Map.of(FormatOptions.TYPE, type));
    }

    private LakeCatalog builtIn() {
        return FileCatalog.builtIn(catalog.directory());
    }

    @Override
    public void close() {
        scratch.close();
    }
}
