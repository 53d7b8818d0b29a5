package dev.tarn.lake;

import dev.tarn.catalog.LakeFolders;
import dev.tarn.catalog.WrittenFolder;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.FormatOptions;
import dev.tarn.formats.InputFile;
import dev.tarn.formats.Origin;
import dev.tarn.storage.Disk;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakePlace;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The files that a statement reads, and what the catalog remembers of writing them. */
final class FileSet {
    private record Written(FileFormat format, List<Field> fields) {}

    private record Recorded(Written how, long bytes, int depth) {}

    private static final int MOST_LISTINGS = 20;

    private final List<InputFile> files = new ArrayList<>();
    private final Map<String, Recorded> recorded = new HashMap<>();
    private final Map<InputFile, String> identities = new HashMap<>();
    private final Map<InputFile, String> locations = new HashMap<>();

    /** Lists files at or below the path, leaves out what unfinished statements have written, and fetches the rest. */
    FileSet(Listing listing, List<String> path, Supplier<List<Listing.File>> lister, LakeFolders folders) {
        LakePlace place = listing.catalog().locate(path);
        List<Listing.File> found = settled(place, lister, folders);
        if (found.isEmpty()) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_FILE,
                    "There is no file to read in '" + listing.name(path) + "'",
                    "Names that start with a dot or an underscore are skipped, and so is an unfinished CTAS.");
        }
        List<Path> local =
                listing.store().read(found.stream().map(Listing.File::entry).toList());
        for (Listing.File file : found) {
            String identity = place.identity(file.entry().location());
            // The folder of a bucket that Tarn wrote is no column.
            Recorded record = recorded.get(identity);
            List<String> above = new ArrayList<>(List.of(file.relative().split("/")));
            above.remove(above.size() - 1);
            if (record != null) {
                above.subList(Math.max(0, above.size() - record.depth()), above.size())
                        .removeIf(folder -> !folder.contains("="));
            }
            InputFile input = new InputFile(
                    local.get(files.size()),
                    file.name(),
                    file.entry().bytes(),
                    FileTime.from(file.entry().modified()),
                    PartitionFolders.columns(above));
            files.add(input);
            identities.put(input, identity);
            locations.put(input, file.entry().location());
        }
    }

    /** A listing takes time, and one during which a statement committed may hold a part of its files. */
    private List<Listing.File> settled(LakePlace place, Supplier<List<Listing.File>> lister, LakeFolders folders) {
        for (int attempt = 0; attempt < MOST_LISTINGS; attempt++) {
            LakeFolders.State before = folders.state(place);
            List<Listing.File> listed = lister.get();
            recall(listed, place, folders);
            LakeFolders.State after = folders.state(place);
            if (after.continues(before)) {
                return listed.stream()
                        .filter(file -> !after.hides(place.identity(file.entry().location())))
                        .toList();
            }
        }
        throw new TarnException(
                ErrorCode.CONFLICT,
                "Other statements keep changing the files in " + place.location(),
                "Try again, or read a smaller folder.");
    }

    private void recall(List<Listing.File> listed, LakePlace place, LakeFolders folders) {
        recorded.clear();
        Set<String> asked = new HashSet<>();
        for (Listing.File file : listed) {
            String identity = place.identity(file.entry().location());
            String folder = Keys.parent(identity);
            while (!folder.isEmpty() && !recorded.containsKey(identity) && asked.add(folder)) {
                remember(folder, folders.written(folder));
                folder = Keys.parent(folder);
            }
        }
    }

    private void remember(String folder, Optional<WrittenFolder> record) {
        record.ifPresent(written -> {
            Written how = new Written(FormatOptions.forWriting(written.options()), written.columns());
            for (WrittenFolder.Entry file : written.files()) {
                int depth = file.path().split("/", -1).length - 1;
                recorded.put(Keys.join(folder, file.path()), new Recorded(how, file.bytes(), depth));
            }
        });
    }

    List<InputFile> files() {
        return files;
    }

    Optional<String> location(InputFile file) {
        return Optional.ofNullable(locations.get(file));
    }

    boolean writtenByTarn() {
        return files.stream().allMatch(file -> written(file).isPresent());
    }

    /** The format in which Tarn wrote all the files, if it did and they are unchanged. */
    Optional<FileFormat> writtenFormat() {
        return written().map(Written::format);
    }

    /** For reading as {@code format}. Text has Tarn's types only if it is read just as it was written. */
    Origin origin(FileFormat format) {
        return new Origin(
                writtenByTarn(),
                written()
                        .filter(how -> format instanceof FileFormat.Text
                                ? how.format().equals(format)
                                : how.format().type().equals(format.type()))
                        .map(Written::fields)
                        .orElse(List.of()));
    }

    /** The {@code type} of files whose format the statement does not give. */
    String evidentType(String fix) {
        Optional<Written> whole = written();
        if (whole.isPresent()) {
            return whole.get().format().type();
        }
        InputFile first = files.get(0);
        String type = type(first, fix);
        for (InputFile file : files) {
            Recorded record = recorded.get(identities.get(file));
            // The names of such files do not tell their delimiters, their header or their types.
            if (record != null && !(record.how().format() instanceof FileFormat.Parquet)) {
                throw unclear("'" + file.name() + "' has changed since Tarn wrote it, or lies beside other files", fix);
            }
            if (!type(file, fix).equals(type)) {
                throw unclear("The files '" + first.name() + "' and '" + file.name() + "' differ in format", fix);
            }
        }
        return type;
    }

    private Optional<Written> written() {
        Optional<Written> first = written(files.get(0));
        return files.stream().allMatch(file -> written(file).equals(first)) ? first : Optional.empty();
    }

    private Optional<Written> written(InputFile file) {
        return Optional.ofNullable(recorded.get(identities.get(file)))
                .filter(record -> record.bytes() == file.bytes())
                .map(Recorded::how);
    }

    private static String type(InputFile file, String fix) {
        return FileFormat.typeOf(file.name())
                .or(() -> Optional.of("parquet").filter(parquet -> startsAsParquet(file)))
                .orElseThrow(() -> unclear("The name of '" + file.name() + "' does not tell its format", fix));
    }

    private static boolean startsAsParquet(InputFile file) {
        try (InputStream bytes = Files.newInputStream(file.path())) {
            return new String(bytes.readNBytes(4), StandardCharsets.ISO_8859_1).equals("PAR1");
        } catch (IOException failure) {
            throw Disk.failure("read '" + file.name() + "'", failure);
        }
    }

    private static TarnException unclear(String reason, String fix) {
        return new TarnException(ErrorCode.INVALID_FILE, reason, fix);
    }
}
