package dev.tarn.storage;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A directory or an S3 prefix outside the warehouse. It need not exist. */
public sealed interface LakePlace permits LocalPlace, S3Place {
    String PATH = "path";

    /** The inverse of {@link #properties}. */
    static LakePlace of(Map<String, String> properties) {
        String path = Objects.requireNonNull(properties.get(PATH));
        return S3Place.isUrl(path) ? S3Place.of(path, S3Connection.of(properties)) : new LocalPlace(Path.of(path));
    }

    /** They may hold secrets. */
    Map<String, String> properties();

    /** The place with this key below this one. It fails if the key would lead outside. */
    LakePlace resolve(String key);

    /** The real path, or the URL: {@code s3://bucket/key}. */
    String location();

    /** Tells a location below this place from the same location on another server. */
    String identity(String location);

    default String identity() {
        return identity(location());
    }

    /** The key of a location that a file names, such as Iceberg's metadata; empty if it lies elsewhere. */
    Optional<String> keyOf(String location);

    LakeFiles open(FileCache.Lease lease);

    /** {@link LakeFiles#delete} outside any statement, and so never cancelled. */
    void delete(Collection<String> keys);
}
