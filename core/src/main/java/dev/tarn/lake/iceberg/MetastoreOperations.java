package dev.tarn.lake.iceberg;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Loads and swaps the metadata of a table whose current version the metastore names, as Iceberg's Hive catalog does.
 * Iceberg's own loop retries a swap that another writer won.
 */
public final class MetastoreOperations implements TableOperations {
    private static final Pattern NUMBERED = Pattern.compile("(?s).*/(\\d{1,9})-[^/]*");

    /** The table's row in the metastore. */
    public interface Pointer {
        /** The location of the current metadata; empty if there is no such table. */
        Optional<String> get();

        void requireWritable();

        /**
         * Names other metadata, unless the row has moved on from {@code expected}. Null expects no table, and makes it.
         * A failure with COMMIT_UNKNOWN may have made the change, and any other has not.
         */
        boolean swap(@Nullable String expected, String location, TableMetadata metadata);
    }

    private final IcebergFolder folder;
    private final TableIo io;
    private final Pointer pointer;
    private @Nullable TableMetadata current;
    private boolean loaded;

    /** @param folder where the table's new files go */
    public MetastoreOperations(IcebergFolder folder, Pointer pointer) {
        this.folder = folder;
        this.io = new TableIo(folder);
        this.pointer = pointer;
    }

    /** Where a new table is to be. */
    public String location() {
        return folder.location();
    }

    /** Null if there is no such table. */
    @Override
    @SuppressWarnings("NullAway") // Iceberg takes null for a table that does not exist yet.
    public TableMetadata current() {
        return loaded ? current : refresh();
    }

    @Override
    public TableMetadata refresh() {
        String location = pointer.get().orElse(null);
        if (location == null && current != null) {
            throw folder.missing();
        }
        if (location != null && (current == null || !location.equals(current.metadataFileLocation()))) {
            TableMetadata newest = TableMetadataParser.read(io, location);
            if (current != null && !Objects.equals(current.uuid(), newest.uuid())) {
                throw folder.replaced();
            }
            current = newest;
        }
        loaded = true;
        return current();
    }

    @Override
    public void commit(@Nullable TableMetadata base, TableMetadata metadata) {
        if (metadata.equals(base)) {
            return;
        }
        folder.workspace().engine().checkNotCancelled();
        pointer.requireWritable();
        if (!io.owns(metadata.location())) {
            throw TarnException.unsupported(
                    "Moving the Iceberg table '" + folder.name() + "' to '" + metadata.location() + "'",
                    null,
                    "Copy it into a new table.");
        }
        String expected = base == null ? null : base.metadataFileLocation();
        String location = metadataFileLocation(
                String.format(Locale.ROOT, "%05d-%s.metadata.json", number(expected) + 1, UUID.randomUUID()));
        TableMetadataParser.overwrite(metadata, io.newOutputFile(location));
        try {
            if (!pointer.swap(expected, location, metadata)) {
                throw new CommitFailedException("Another writer has changed the table");
            }
        } catch (TarnException | CommitFailedException failure) {
            if (failure instanceof TarnException known && known.code() == ErrorCode.COMMIT_UNKNOWN) {
                throw new CommitStateUnknownException(failure);
            }
            io.deleteFile(location);
            throw failure;
        }
        current = TableMetadata.buildFrom(metadata)
                .discardChanges()
                .withMetadataLocation(location)
                .build();
        loaded = true;
    }

    /** Makes a new row for a table whose metadata exists. */
    public void register(String location) {
        TableMetadata metadata = Failures.translate(folder.name(), () -> TableMetadataParser.read(io, location));
        // The row takes the metadata's word for its folder, and only this one is known to be the user's to take.
        if (!io.owns(metadata.location())) {
            throw new TarnException(
                    ErrorCode.ACCESS_DENIED,
                    "The metadata in '" + folder.location() + "' is that of a table in '" + metadata.location() + "'",
                    "Name the metadata in the table's own folder. A copied table still uses the original's files.");
        }
        if (!Failures.translate(folder.name(), () -> pointer.swap(null, location, metadata))) {
            throw TableCreation.exists(folder.name());
        }
    }

    @Override
    public FileIO io() {
        return io;
    }

    TableIo files() {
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

    IcebergFolder folder() {
        return folder;
    }

    private static int number(@Nullable String location) {
        Matcher numbered = NUMBERED.matcher(String.valueOf(location));
        return numbered.matches() ? Integer.parseInt(numbered.group(1)) : -1;
    }
}
