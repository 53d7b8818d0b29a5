package dev.tarn.lake;

import dev.tarn.catalog.LakeFolders;
import dev.tarn.catalog.Reservation;
import dev.tarn.engine.EngineSql;
import dev.tarn.formats.DorisFormats;
import dev.tarn.formats.DorisProperties;
import dev.tarn.formats.Export;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.FileWriters;
import dev.tarn.formats.RowSource;
import dev.tarn.storage.Disk;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.PendingFolder;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/** Writes rows as Doris does: files called {@code <prefix><id>_<n>.<extension>}, beside whatever is there. */
public final class PrefixWriter {
    public static final String DELETE_EXISTING = "delete_existing_files";
    public static final String MARKER = "success_file_name";

    /** @param url the files' common start, and a star */
    public record Outcome(int files, long rows, long bytes, String url) {}

    private final Places places;
    private final LakeContext context;
    private final FileAddress address;
    private final DorisFormats.Output output;
    private final boolean deleteExisting;
    private final Optional<String> marker;

    PrefixWriter(
            Places places,
            LakeContext context,
            FileAddress address,
            DorisFormats.Output output,
            DorisProperties properties) {
        this.places = places;
        this.context = context;
        this.address = address;
        this.output = output;
        deleteExisting = properties.flag(DELETE_EXISTING);
        marker = properties.text(MARKER).map(name -> address.rest() + name);
        if (marker.filter(name -> !name.matches("[^/\\x00]*[^/.\\x00]")).isPresent()) {
            throw DorisProperties.invalid(MARKER, "a file's name, without a slash");
        }
        address.catalog().requireWritable("write");
        address.catalog().locate(List.of(address.folder(), address.rest() + "_"));
        marker.ifPresent(name -> address.catalog().locate(List.of(address.folder(), name)));
    }

    public Outcome write(RowSource rows, Position position) {
        LakePlace folder = address.place();
        LakeFiles store = folder.open(context.lease());
        // A wrong bucket or key shows before the query has run.
        store.exists("");
        Export export =
                new Export(prepared(rows, position), output.format(), List.of(), List.of(), List.of(), output.layout());
        String start = address.rest() + UUID.randomUUID().toString().replace("-", "") + "_";
        try (Reservation reservation =
                places.reserve(folder, Reservation.Kind.ADD).orElseThrow()) {
            Path unnamed = Files.createDirectory(reservation.path().resolve(PendingFolder.PREFIX));
            List<String> names = new ArrayList<>();
            long count = 0;
            long bytes = 0;
            for (Export.File file : FileWriters.write(context.engine(), export, unnamed, folder)) {
                String name = start + names.size() + "." + output.format().extension() + (output.gzip() ? ".gz" : "");
                names.add(name);
                bytes += finish(file.path(), reservation.path().resolve(name));
                count += file.rows();
            }
            context.engine().checkNotCancelled();
            reservation.publish(names, deleteExisting ? existing(folder, store) : List.of(), context.lease());
            if (marker.isPresent()) {
                reservation.deleteRetired();
                writeMarker(store, marker.get());
            }
            return new Outcome(names.size(), count, bytes, Keys.join(folder.location(), start) + "*");
        } catch (IOException failure) {
            throw Disk.failure("write in " + folder.location(), failure);
        }
    }

    /** Doris writes a BOOLEAN in text as a number, and text without a header can have any column names. */
    private RowSource prepared(RowSource rows, Position position) {
        if (!(output.format() instanceof FileFormat.Text text)) {
            return new RowSource(
                    rows.sql(), ExportPlanner.named(rows.fields(), List.of(), position), rows.estimatedRows());
        }
        List<Field> fields = new ArrayList<>();
        StringJoiner values = new StringJoiner(", ");
        for (Field field : rows.fields()) {
            String column = RowSource.column(fields.size());
            boolean truth = field.type().equals(DataType.BOOLEAN);
            values.add((truth ? EngineSql.typed(column, DataType.TINYINT) : column) + " AS " + column);
            fields.add(new Field(text.header() ? field.name() : column, truth ? DataType.TINYINT : field.type()));
        }
        return new RowSource(
                "SELECT " + values + " FROM (" + rows.sql() + ")",
                ExportPlanner.named(fields, List.of(), position),
                rows.estimatedRows());
    }

    private long finish(Path written, Path named) throws IOException {
        if (!output.gzip()) {
            return Files.size(Files.move(written, named));
        }
        context.engine().checkNotCancelled();
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(named), 1 << 16)) {
            Files.copy(written, packed);
        }
        Files.delete(written);
        return Files.size(named);
    }

    /** Doris empties the whole folder. Here only what starts with the prefix goes, and nothing in folders below. */
    private List<String> existing(LakePlace folder, LakeFiles store) {
        List<LakeFiles.Entry> listed = store.list("", name -> !name.startsWith(address.rest()) || name.startsWith("."));
        LakeFolders.State state = places.folders().state(folder);
        return listed.stream()
                .filter(file -> !file.key().contains("/") && !state.hides(folder.identity(file.location())))
                .map(LakeFiles.Entry::key)
                .toList();
    }

    /** Other programs take it to mean that the folder is ready, so it comes after the last deletion too. */
    private void writeMarker(LakeFiles store, String name) throws IOException {
        Path empty = Files.createFile(
                places.scratchFolder().resolve(UUID.randomUUID().toString()));
        try {
            store.write(name, empty);
        } catch (TarnException failure) {
            throw new TarnException(
                            failure.code(),
                            "The files are complete, but their marker is missing: " + failure.getMessage(),
                            "")
                    .because(failure);
        } finally {
            Files.deleteIfExists(empty);
        }
    }
}
