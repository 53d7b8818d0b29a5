package dev.tarn.lake;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.formats.DorisFormats;
import dev.tarn.formats.DorisProperties;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.FileReaders;
import dev.tarn.formats.FileTable;
import dev.tarn.formats.Origin;
import dev.tarn.formats.RowSource;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LocalPlace;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The files that INTO OUTFILE, EXPORT, s3() and local() name by their paths. The caller checks who may. */
public final class DorisFiles {
    private final Places places;
    private final Function<String, FileCatalog> catalogs;
    private final FileReaders readers;
    private final LakeContext context;
    private final Path dataDirectory;

    DorisFiles(
            Places places,
            Function<String, FileCatalog> catalogs,
            FileReaders readers,
            LakeContext context,
            Path dataDirectory) {
        this.places = places;
        this.catalogs = catalogs;
        this.readers = readers;
        this.context = context;
        this.dataDirectory = dataDirectory;
    }

    /** Checks all the properties that are left, and touches no file yet. */
    public PrefixWriter writer(String path, String format, String separator, DorisProperties properties) {
        FileAddress address = address(path, false, properties);
        PrefixWriter writer = new PrefixWriter(
                places, context, address, DorisFormats.forWriting(format, properties, separator), properties);
        properties.refuseTheRest();
        return writer;
    }

    /** The files' own columns, and then those of {@code path_partition_keys}. */
    public RowSource read(String path, DorisProperties properties) {
        FileAddress address = address(path, true, properties);
        String name = properties.required("format", "csv");
        FileFormat format = DorisFormats.forReading(name, properties);
        List<String> keys = properties.list("path_partition_keys");
        // A file's name tells its compression, and a packed file under another name is refused as it is read.
        properties.text("compress_type");
        properties.refuseTheRest();
        Listing listing = new Listing(address.catalog(), context);
        FileSet files = new FileSet(
                listing,
                List.of(address.folder()),
                () -> Wildcards.find(listing, address).stream()
                        .map(file -> new Listing.File(
                                file.entry(), file.name(), file.entry().location()))
                        .toList(),
                places.folders());
        FileTable table = readers.read(files.files(), format, files.origin(format));
        List<Field> own = table.rows().fields().subList(0, table.fileColumns());
        if (format instanceof FileFormat.Text text) {
            boolean types = Names.same(name, DorisFormats.WITH_TYPES);
            // A row of empty strings is a row.
            table = readers.read(files.files(), types ? below(text) : text, new Origin(true, List.of()));
            own = text.header() ? own : numbered(own);
        }
        return project(table.rows(), own, keys);
    }

    /** The rows under the lines with the names and the types. */
    private static FileFormat.Text below(FileFormat.Text text) {
        int skipped = Objects.requireNonNullElse(text.skipLines(), 0) + 2;
        return new FileFormat.Text(text.extension(), text.dialect(), skipped, false, false, false, text.cleaning());
    }

    private static List<Field> numbered(List<Field> fields) {
        return IntStream.range(0, fields.size())
                .mapToObj(i -> new Field("c" + (i + 1), fields.get(i).type()))
                .toList();
    }

    private static RowSource project(RowSource rows, List<Field> own, List<String> keys) {
        List<Field> fields = new ArrayList<>(own);
        StringJoiner values = new StringJoiner(", ");
        IntStream.range(0, own.size()).mapToObj(RowSource::column).forEach(values::add);
        List<String> names =
                rows.fields().stream().map(field -> Names.fold(field.name())).toList();
        for (String key : keys) {
            int index = names.lastIndexOf(Names.fold(key));
            if (index < 0) {
                throw new TarnException(
                        ErrorCode.UNKNOWN_COLUMN,
                        "No folder of the files is called " + key + "=…",
                        "Check path_partition_keys.");
            }
            if (index >= own.size()) {
                values.add(RowSource.column(index) + " AS " + RowSource.column(fields.size()));
                fields.add(rows.fields().get(index));
            }
        }
        return new RowSource("SELECT " + values + " FROM (" + rows.sql() + ")", fields, rows.estimatedRows());
    }

    private FileAddress address(String path, boolean patterns, DorisProperties properties) {
        FileAddress address = FileAddress.parse(path, patterns, properties, catalogs);
        String location = address.place().location();
        String data = new LocalPlace(dataDirectory).location();
        if (Keys.within(data, location) && !Keys.within(Keys.join(data, LakeCatalog.BUILT_IN), location)) {
            throw new TarnException(
                    ErrorCode.ACCESS_DENIED,
                    location + " holds the warehouse's own files",
                    "Use a folder outside the data directory, or @files/.");
        }
        return address;
    }
}
