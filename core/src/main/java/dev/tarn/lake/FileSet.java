package dev.tarn.lake;

import dev.tarn.catalog.LakeFolders;
import dev.tarn.catalog.WrittenFolder;
import dev.tarn.formats.FileFormat;
import dev.tarn.formats.FormatOptions;
import dev.tarn.formats.InputFile;
import dev.tarn.formats.Origin;
import dev.tarn.storage.Disk;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Field;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The files that a statement reads, and what the catalog remembers of writing them. */
final class FileSet {
    private record Written(FileFormat format, List<Field> fields) {}

    private record Recorded(Written how, long bytes) {}

    private final List<InputFile> files;
    private final Map<Path, Recorded> recorded = new HashMap<>();

    /** Leaves out what unfinished statements have written. */
    FileSet(String name, List<InputFile> listed, LakeFolders folders) {
        // Asked after the listing, so that a folder published during it is either committed or left out.
        List<Path> reserved = folders.reserved();
        files = listed.stream()
                .filter(file -> reserved.stream().noneMatch(file.path()::startsWith))
                .toList();
        if (files.isEmpty()) {
            throw new TarnException(
                    ErrorCode.UNKNOWN_FILE,
                    "There is no file to read in '" + name + "'",
                    "Names that start with a dot or an underscore are skipped, and so is an unfinished CTAS.");
        }
        Set<Path> asked = new HashSet<>();
        for (InputFile file : files) {
            Path folder = file.path().getParent();
            while (folder != null && !recorded.containsKey(file.path()) && asked.add(folder)) {
                remember(folder, folders.written(folder));
                folder = folder.getParent();
            }
        }
    }

    private void remember(Path folder, Optional<WrittenFolder> record) {
        record.ifPresent(written -> {
            Written how = new Written(FormatOptions.forWriting(written.options()), written.columns());
            written.files().forEach(file -> recorded.put(folder.resolve(file.path()), new Recorded(how, file.bytes())));
        });
    }

    List<InputFile> files() {
        return files;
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
            Recorded record = recorded.get(file.path());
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
        return Optional.ofNullable(recorded.get(file.path()))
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
