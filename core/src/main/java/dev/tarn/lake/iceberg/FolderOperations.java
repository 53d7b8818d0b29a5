package dev.tarn.lake.iceberg;

import com.google.common.collect.Iterables;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/** Loads and swaps the metadata of a table in a folder. Iceberg's own loop retries a swap that another writer won. */
final class FolderOperations implements TableOperations {
    private final IcebergFolder folder;
    private final TableIo io;
    private @Nullable TableMetadata current;
    private int version;

    FolderOperations(IcebergFolder folder, TableIo io) {
        this.folder = folder;
        this.io = io;
    }

    @Override
    @SuppressWarnings("NullAway") // Iceberg takes null for a table that does not exist yet.
    public TableMetadata current() {
        return current;
    }

    @Override
    public TableMetadata refresh() {
        IcebergFolder.Version newest = Iterables.getLast(folder.versions(), null);
        if (newest == null || newest.isDrop()) {
            if (current != null || newest != null) {
                throw folder.missing();
            }
            return current();
        }
        TableMetadata loaded = TableMetadataParser.read(io.input(newest.file()));
        if (current != null && !Objects.equals(current.uuid(), loaded.uuid())) {
            throw folder.replaced();
        }
        if (newest.number() != version) {
            io.expect(loaded.location());
            current = loaded;
            version = newest.number();
        }
        return current();
    }

    @Override
    public void commit(@Nullable TableMetadata base, TableMetadata metadata) {
        if (metadata.equals(base)) {
            return;
        }
        folder.workspace().engine().checkNotCancelled();
        if (base == null && folder.state() == IcebergFolder.State.OTHER) {
            // A DROP has taken the mark of the unfinished table away, and its files too.
            throw folder.missing();
        }
        if (!Objects.equals(base, refresh())
                || !publish(TableMetadataParser.toJson(metadata).getBytes(StandardCharsets.UTF_8))) {
            throw new CommitFailedException("Another writer has changed the table");
        }
        version++;
        current = TableMetadata.buildFrom(metadata)
                .discardChanges()
                .withMetadataLocation(io.locationOf(folder.versionKey(version)))
                .build();
    }

    private boolean publish(byte[] metadata) {
        try {
            return folder.publish(version + 1, metadata);
        } catch (RuntimeException failure) {
            // The file may be there all the same, so nothing that it names may be deleted.
            throw new CommitStateUnknownException(failure);
        }
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return io.locationOf(folder.keyOf(IcebergFolder.METADATA + "/" + fileName));
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(folder.location(), Map.of());
    }
}
