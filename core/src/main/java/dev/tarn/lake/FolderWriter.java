package dev.tarn.lake;

import dev.tarn.catalog.Reservation;
import dev.tarn.catalog.WrittenFolder;
import dev.tarn.formats.Export;
import dev.tarn.formats.ExportCluster;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.FormatOptions;
import dev.tarn.storage.Disk;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.LocalPlace;
import dev.tarn.storage.PendingFolder;
import dev.tarn.storage.S3Place;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs Dremio's CTAS: the folder appears whole, or not at all. */
final class FolderWriter {
    private final Places places;
    private final FileCatalog catalog;
    private final LakeContext context;
    private final Statement.CreateTableAs statement;

    FolderWriter(Places places, FileCatalog catalog, LakeContext context, Statement.CreateTableAs statement) {
        this.places = places;
        this.catalog = catalog;
        this.context = context;
        this.statement = statement;
    }

    Rows create(List<String> path, Map<String, Object> options, Supplier<ExportQuery> query, ExportDefaults defaults) {
        ExportPlanner.checkClauses(statement);
        FileFormat format = FormatOptions.forWriting(options);
        LakePlace target = target(path);
        boolean table = isTable(target);
        if (table && !statement.orReplace()) {
            return taken(target, false);
        }
        ExportQuery source = query.get();
        Export export = ExportPlanner.plan(statement, source.rows(), format, defaults);
        Optional<Reservation> reserved = places.reserve(target, table ? Reservation.Kind.CHANGE : Reservation.Kind.NEW);
        if (reserved.isEmpty()) {
            return taken(target, places.folders().isReserved(target));
        }
        try (Reservation reservation = reserved.get()) {
            if (!table && exists(target)) {
                return taken(target, false);
            }
            return write(export, source.cluster(), options, reservation, target, table);
        } catch (IOException failure) {
            throw Disk.failure("write " + target.location(), failure);
        }
    }

    private LakePlace target(List<String> path) {
        LakePlace target = catalog.locateNew(path);
        String key = Keys.below(catalog.root().location(), target.location());
        do {
            key = Keys.parent(key);
            LakePlace above = catalog.root().resolve(key);
            if (isTable(above) || (above instanceof LocalPlace local && Files.isRegularFile(local.path()))) {
                throw insideTable(above);
            }
        } while (!key.isEmpty());
        return target;
    }

    /** Whether the folder holds a file that Tarn wrote. It may have been emptied, and used for something else. */
    private boolean isTable(LakePlace folder) {
        Set<String> written = places.folders().written(folder.identity()).stream()
                .flatMap(record -> record.files().stream())
                .map(WrittenFolder.Entry::path)
                .collect(Collectors.toSet());
        return !written.isEmpty()
                && folder.open(context.lease()).list("", name -> name.startsWith(".")).stream()
                        .anyMatch(file -> written.contains(file.key()));
    }

    private boolean exists(LakePlace target) {
        try {
            return target.open(context.lease()).exists("");
        } catch (TarnException failure) {
            if (failure.code() == ErrorCode.UNKNOWN_BUCKET && target instanceof S3Place s3) {
                throw new TarnException(
                        ErrorCode.UNKNOWN_BUCKET,
                        "Cannot create the table because '" + s3.bucket() + "' bucket does not exist",
                        "Create the bucket first; Tarn creates none.");
            }
            throw failure;
        }
    }

    /** Whether it is busy is asked first, so that a statement that commits meanwhile is seen one way or the other. */
    private Rows taken(LakePlace target, boolean busy) {
        boolean table = isTable(target);
        if (table && statement.ifNotExists()) {
            return ExportSummary.alreadyExists(statement.name().toString());
        }
        if (!table && !busy && exists(target)) {
            throw folderExists(target);
        }
        throw new TarnException(
                ErrorCode.TABLE_EXISTS,
                "A table or view with given name [" + statement.name() + "] already exists",
                table && !busy
                        ? "Choose another name, or write CREATE OR REPLACE TABLE."
                        : "Another statement is writing it now.");
    }

    static TarnException insideTable(LakePlace table) {
        return new TarnException(
                ErrorCode.TABLE_EXISTS,
                "Cannot create a table inside " + table.location() + ", which is a table itself",
                "Choose a name beside it.");
    }

    private static TarnException folderExists(LakePlace target) {
        return new TarnException(
                ErrorCode.TABLE_EXISTS,
                "Folder already exists at path: " + target.location(),
                "Tarn writes only new folders, and replaces only its own; choose another name.");
    }

    private Rows write(
            Export export,
            @Nullable ExportCluster cluster,
            Map<String, Object> options,
            Reservation reservation,
            LakePlace target,
            boolean replaces)
            throws IOException {
        Optional<WrittenFolder> old = replaces ? places.folders().written(target.identity()) : Optional.empty();
        List<String> retired = replaces
                ? FolderRemoval.ownFiles(
                        old,
                        target.open(context.lease()),
                        "replace",
                        statement.name().toString())
                : List.of();
        NewFolderFiles written = new NewFolderFiles(reservation, target, context);
        List<NewFolderFiles.File> files = cluster == null
                ? written.writeHere(export)
                : written.writeOn(cluster, export, statement.lake().singleWriter());
        files.sort(Comparator.comparing(file -> file.partition().toString()));
        String fragment = old.map(FolderWriter::nextGeneration).orElse(0L) + "_0";
        List<WrittenFolder.Entry> entries = new ArrayList<>();
        List<List<?>> summary = new ArrayList<>();
        for (NewFolderFiles.File file : files) {
            String name = PartitionFolders.of(export, file.partition()) + fragment + "_" + entries.size() + "."
                    + export.format().extension();
            file.naming().name(name);
            entries.add(new WrittenFolder.Entry(name, file.bytes(), file.rows()));
            summary.add(ExportSummary.row(export, file, fragment, Keys.join(target.location(), name)));
        }
        written.finish();
        context.engine().checkNotCancelled();
        // S3 would silently write over what another program has put there during the query.
        if (!replaces && target instanceof S3Place && holdsOthers(target)) {
            throw folderExists(target);
        }
        reservation.publish(new WrittenFolder(entries, options, export.rows().fields()), retired, context.lease());
        return ExportSummary.of(summary);
    }

    private boolean holdsOthers(LakePlace target) {
        return !target.open(context.lease())
                .list("", name -> name.startsWith(PendingFolder.PREFIX))
                .isEmpty();
    }

    /** New files lie beside the old ones until the commit, so their names start with the next number. */
    private static long nextGeneration(WrittenFolder old) {
        String first = old.files().get(0).path();
        String name = Keys.below(Keys.parent(first), first);
        return Long.parseLong(name.substring(0, name.indexOf('_'))) + 1;
    }
}
