package dev.tarn.lake.iceberg;

import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Iceberg's door to a table's files. It reads only within the catalog, and changes only the table's own folder. */
final class TableIo implements FileIO {
    private final IcebergFolder folder;
    private final Workspace workspace;
    private final Map<String, LakeFiles.Entry> found = new ConcurrentHashMap<>();
    private volatile @Nullable String formerLocation;

    TableIo(IcebergFolder folder) {
        this.folder = folder;
        this.workspace = folder.workspace();
    }

    /** A table that was copied or moved here still names its files by where they were. */
    void expect(String statedLocation) {
        boolean here = workspace.place().keyOf(statedLocation).equals(Optional.of(folder.key()));
        formerLocation = here ? null : statedLocation.replaceFirst("/*$", "/");
    }

    boolean hasMoved() {
        return formerLocation != null;
    }

    String locationOf(String key) {
        return Keys.join(workspace.place().location(), key);
    }

    String keyOf(String location) {
        String former = formerLocation;
        if (former != null && location.startsWith(former)) {
            return Keys.of(List.of(folder.key(), location.substring(former.length())));
        }
        return workspace
                .place()
                .keyOf(location)
                .orElseThrow(() -> new TarnException(
                        ErrorCode.ACCESS_DENIED,
                        "The Iceberg table '" + folder.name() + "' names '" + location
                                + "', which is outside its catalog",
                        "Create a catalog whose path holds all the table's files."));
    }

    /** Files that the engine can read, in the same order. */
    List<Path> local(List<? extends ContentFile<?>> files) {
        return workspace
                .files()
                .read(files.stream().map(file -> entry(file.location())).toList());
    }

    private LakeFiles.Entry entry(String location) {
        LakeFiles.Entry entry = found.get(location);
        if (entry == null) {
            entry = workspace
                    .files()
                    .find(keyOf(location))
                    .orElseThrow(() -> new TarnException(
                            ErrorCode.UNKNOWN_FILE,
                            "The file '" + location + "' of the Iceberg table '" + folder.name() + "' is missing",
                            "If its snapshot has just expired, run the statement again."));
            found.put(location, entry);
        }
        return entry;
    }

    InputFile input(LakeFiles.Entry entry) {
        return new Input(entry.location(), () -> entry);
    }

    @Override
    public InputFile newInputFile(String location) {
        return new Input(location, () -> entry(location));
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new Output(location);
    }

    @Override
    public void deleteFile(String location) {
        delete(List.of(location));
    }

    /** Files that were added to the table from elsewhere are not its own, and stay. */
    void delete(Collection<String> locations) {
        workspace
                .place()
                .delete(locations.stream().filter(this::owns).map(this::keyOf).toList());
    }

    boolean owns(String location) {
        return workspace
                .place()
                .keyOf(location)
                .filter(key -> Keys.within(folder.key(), key))
                .isPresent();
    }

    private final class Input implements InputFile {
        private final String location;
        private final Supplier<LakeFiles.Entry> entry;

        Input(String location, Supplier<LakeFiles.Entry> entry) {
            this.location = location;
            this.entry = entry;
        }

        @Override
        public long getLength() {
            return entry.get().bytes();
        }

        @Override
        public SeekableInputStream newStream() {
            return org.apache.iceberg.Files.localInput(
                            workspace.files().read(entry.get()).toFile())
                    .newStream();
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public boolean exists() {
            return workspace.files().find(keyOf(location)).isPresent();
        }
    }

    /** Only manifests and their lists come this way, and they are small. Their names are never used twice. */
    private final class Output implements OutputFile {
        private final String location;

        Output(String location) {
            this.location = location;
        }

        @Override
        public PositionOutputStream create() {
            return new BufferedFile(content -> workspace.write(keyOf(location), content));
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return create();
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public InputFile toInputFile() {
            return newInputFile(location);
        }
    }

    private static final class BufferedFile extends PositionOutputStream {
        private final ByteArrayOutputStream content = new ByteArrayOutputStream();
        private final Consumer<byte[]> store;
        private boolean closed;

        BufferedFile(Consumer<byte[]> store) {
            this.store = store;
        }

        @Override
        public long getPos() {
            return content.size();
        }

        @Override
        public void write(int value) {
            content.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            content.write(bytes, offset, length);
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                store.accept(content.toByteArray());
            }
        }
    }
}
