package dev.tarn.lake.iceberg;

import dev.tarn.storage.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** A local directory whose files Iceberg knows by the locations that they will have. */
final class ViewFolder implements FileIO {
    private static final long serialVersionUID = 1L;

    private final Path local;
    private final String location;
    private final Set<Path> written = ConcurrentHashMap.newKeySet();

    ViewFolder(Path local, String location) {
        this.local = local;
        this.location = location;
    }

    String location() {
        return location;
    }

    String locationOf(String name) {
        return location + "/" + name;
    }

    /** All that were written, starting with this one. */
    List<Path> files(String first) {
        return Stream.concat(Stream.of(local.resolve(first)), written.stream().filter(Files::exists))
                .distinct()
                .toList();
    }

    @Override
    public InputFile newInputFile(String file) {
        return new File(file, pathOf(file));
    }

    @Override
    public OutputFile newOutputFile(String file) {
        written.add(pathOf(file));
        return new File(file, pathOf(file));
    }

    @Override
    public void deleteFile(String file) {
        try {
            Files.deleteIfExists(pathOf(file));
        } catch (IOException failure) {
            throw Disk.failure("delete " + pathOf(file), failure);
        }
    }

    private Path pathOf(String file) {
        return local.resolve(file.substring(file.lastIndexOf('/') + 1));
    }

    private record File(String location, Path path) implements InputFile, OutputFile {
        @Override
        public long getLength() {
            return path.toFile().length();
        }

        @Override
        public SeekableInputStream newStream() {
            return org.apache.iceberg.Files.localInput(path.toFile()).newStream();
        }

        @Override
        public boolean exists() {
            return Files.exists(path);
        }

        @Override
        public PositionOutputStream create() {
            return org.apache.iceberg.Files.localOutput(path.toFile()).create();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return org.apache.iceberg.Files.localOutput(path.toFile()).createOrOverwrite();
        }

        @Override
        public InputFile toInputFile() {
            return this;
        }
    }
}
