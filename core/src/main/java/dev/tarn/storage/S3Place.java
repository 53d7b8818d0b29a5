package dev.tarn.storage;

import com.google.common.base.Utf8;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A prefix on an S3 server.
 *
 * @param path the bucket, then the key; empty for the whole server, where each key starts with a bucket
 */
public record S3Place(S3Connection connection, String path) implements LakePlace {
    private static final String SCHEME = "^(?i)s3[an]?://";
    private static final int LONGEST_KEY = 1024;

    public S3Place {
        String bucket = bucket(path);
        if (!path.isEmpty() && !bucket.matches("[A-Za-z0-9][\\w.-]{1,253}[A-Za-z0-9]")) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    bucket.contains("@") ? "A URL cannot hold keys" : "'" + bucket + "' is not a bucket's name",
                    "Write s3://bucket/folder. A bucket's name has at least three letters, digits, dots and hyphens.");
        }
        if (Utf8.encodedLength(path) - bucket.length() - 1 > LONGEST_KEY || path.indexOf(0) >= 0) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A key in S3 can have neither a NUL character nor over " + LONGEST_KEY + " bytes",
                    "Use shorter names or partition values.");
        }
    }

    public static boolean isUrl(String location) {
        return location.matches("(?s)" + SCHEME + ".*");
    }

    public static S3Place of(String url, S3Connection connection) {
        return new S3Place(connection, Keys.of(List.of(url.replaceFirst(SCHEME, ""))));
    }

    public String bucket() {
        return bucket(path);
    }

    private static String bucket(String path) {
        return path.split("/", 2)[0];
    }

    /** Within the bucket. */
    public String key() {
        return Keys.below(bucket(), path);
    }

    @Override
    public Map<String, String> properties() {
        Map<String, String> properties = connection.properties();
        properties.put(PATH, location());
        return properties;
    }

    @Override
    public S3Place resolve(String key) {
        return new S3Place(connection, Keys.of(List.of(path, key)));
    }

    @Override
    public String location() {
        return "s3://" + path;
    }

    @Override
    public String identity(String location) {
        return connection.endpoint() + "/" + location.replaceFirst(SCHEME, "");
    }

    @Override
    public Optional<String> keyOf(String location) {
        return Optional.of(location)
                .filter(S3Place::isUrl)
                .map(url -> of(url, connection).path())
                .filter(other -> Keys.within(path, other))
                .map(other -> Keys.below(path, other));
    }

    @Override
    public LakeFiles open(FileCache.Lease lease) {
        return S3Files.open(this, lease);
    }

    @Override
    public void delete(Collection<String> keys) {
        S3Files.delete(this, keys);
    }

    /** Deletes every object below this place. */
    public void deleteAll() {
        new S3Store(this).deleteFolder("");
    }

    /** Has the server copy objects, which can have up to 5 GB. The map gives the key of each copy's source. */
    public void copy(Map<String, String> sources, FileCache.Lease lease) {
        S3Files.copy(this, sources, lease::checkNotCancelled);
    }
}
