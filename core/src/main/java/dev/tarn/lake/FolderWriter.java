package dev.tarn.lake;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.catalog.LakeFolders;
import dev.tarn.catalog.Reservation;
import dev.tarn.catalog.WrittenFolder;
import dev.tarn.engine.EngineConnection;
import dev.tarn.formats.Export;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.FileWriters;
import dev.tarn.formats.FormatOptions;
import dev.tarn.formats.RowSource;
import dev.tarn.storage.Disk;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs Dremio's CTAS: the folder appears whole, or not at all. */
final class FolderWriter {
    private static final int LONGEST_FOLDER_NAME = 255;

    private final LakeFolders folders;
    private final FileSystemCatalog catalog;
    private final EngineConnection engine;

    FolderWriter(LakeFolders folders, FileSystemCatalog catalog, EngineConnection engine) {
        this.folders = folders;
        this.catalog = catalog;
        this.engine = engine;
    }

    Rows create(List<String> path, Statement.CreateTableAs statement, Supplier<RowSource> query) {
        ExportPlanner.checkClauses(statement);
        Map<String, Object> options = statement.lake().storeAs().isEmpty()
                ? Map.of(FormatOptions.TYPE, catalog.defaultFormat())
                : StorageOptions.of(statement.lake().storeAs());
        FileFormat format = FormatOptions.forWriting(options);
        Path target = target(path);
        if (statement.ifNotExists() && isTable(target)) {
            return ExportSummary.alreadyExists(statement.name().toString());
        }
        Export export = ExportPlanner.plan(statement, query.get(), format);
        Optional<Reservation> reserved = folders.reserve(target);
        if (reserved.isEmpty()) {
            return taken(target, statement);
        }
        try (Reservation reservation = reserved.get()) {
            return write(export, options, reservation, target);
        } catch (IOException failure) {
            throw Disk.failure("write " + target, failure);
        }
    }

    private Path target(List<String> path) {
        catalog.requireWritable("create");
        Path root = catalog.root().root();
        Path target = catalog.locate(path);
        if (target.equals(root)) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, "The name stands for the catalog itself", "Name a folder inside it.");
        }
        for (Path above = target.getParent(); above != null && above.startsWith(root); above = above.getParent()) {
            if (isTable(above) || Files.isRegularFile(above)) {
                throw new TarnException(
                        ErrorCode.TABLE_EXISTS,
                        "Cannot create a table inside " + above + ", which is a table itself",
                        "Choose a name beside it.");
            }
        }
        return target;
    }

    /** Whether the folder holds a file that Tarn wrote. It may have been emptied, and used for something else. */
    private boolean isTable(Path folder) {
        return folders.written(folder).stream()
                .flatMap(written -> written.files().stream())
                .anyMatch(file -> Files.exists(folder.resolve(file.path())));
    }

    private Rows taken(Path target, Statement.CreateTableAs statement) {
        // In this order, a statement that commits meanwhile is seen by one check or the other.
        boolean busy =
                folders.reserved().stream().anyMatch(other -> other.startsWith(target) || target.startsWith(other));
        boolean table = isTable(target);
        if (table && statement.ifNotExists()) {
            return ExportSummary.alreadyExists(statement.name().toString());
        }
        if (!table && !busy && Files.exists(target)) {
            throw new TarnException(
                    ErrorCode.TABLE_EXISTS,
                    "Folder already exists at path: " + target,
                    "Tarn writes only new folders; choose another name.");
        }
        throw new TarnException(
                ErrorCode.TABLE_EXISTS,
                "A table or view with given name [" + statement.name() + "] already exists",
                table ? "Choose another name, or drop it first." : "Another statement is writing it now.");
    }

    private Rows write(Export export, Map<String, Object> options, Reservation reservation, Path target)
            throws IOException {
        Path unnamed = Files.createDirectory(reservation.path().resolve(".unnamed"));
        List<Export.File> files = new ArrayList<>(FileWriters.write(engine, export, unnamed));
        files.sort(Comparator.comparing(file -> file.partition().toString()));
        List<WrittenFolder.Entry> entries = new ArrayList<>();
        List<List<?>> summary = new ArrayList<>();
        for (Export.File file : files) {
            String folder = folder(export, file);
            String name = folder + ExportSummary.FRAGMENT + "_" + entries.size() + "."
                    + export.format().extension();
            Files.createDirectories(reservation.path().resolve(folder));
            long bytes = Files.size(Files.move(file.path(), reservation.path().resolve(name)));
            entries.add(new WrittenFolder.Entry(name, bytes, file.rows()));
            summary.add(ExportSummary.row(file, target.resolve(name).toString(), bytes, export.format()));
        }
        MoreFiles.deleteRecursively(unnamed, RecursiveDeleteOption.ALLOW_INSECURE);
        engine.checkNotCancelled();
        reservation.publish(new WrittenFolder(entries, options, export.rows().fields()));
        return ExportSummary.of(summary);
    }

    private static String folder(Export export, Export.File file) {
        StringBuilder folder = new StringBuilder();
        for (int i = 0; i < file.partition().size(); i++) {
            String column =
                    export.rows().fields().get(export.partitionBy().get(i)).name();
            String name = PartitionFolders.name(column, file.partition().get(i));
            if (Utf8.encodedLength(name) > LONGEST_FOLDER_NAME) {
                throw new TarnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The partition folder '" + Ascii.truncate(name, 60, "...") + "' would have a name of over "
                                + LONGEST_FOLDER_NAME + " bytes",
                        "Partition by a shorter value.");
            }
            folder.append(name).append('/');
        }
        return folder.toString();
    }
}
