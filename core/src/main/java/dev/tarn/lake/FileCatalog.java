package dev.tarn.lake;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.formats.FormatOptions;
import dev.tarn.storage.Keys;
import dev.tarn.storage.LakePlace;
import dev.tarn.storage.LocalPlace;
import dev.tarn.storage.PendingFolder;
import dev.tarn.storage.S3Connection;
import dev.tarn.storage.S3Place;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the properties of a catalog mean.
 *
 * @param defaultFormat for a CTAS without STORE AS; null leaves it to the session
 */
public record FileCatalog(
        String name,
        LakePlace root,
        boolean readOnly,
        @Nullable String defaultFormat) {
    private static final String FILESYSTEM = "filesystem";
    private static final String S3 = "s3";

    // Stored catalogs have positive ids, and the internal one has 0.
    private static final long BUILT_IN_ID = -1;

    private static final String TYPE = "type";
    private static final String READ_ONLY = "read_only";
    private static final String DEFAULT_FORMAT = "default_ctas_format";
    private static final String CREATED = "create_time";
    private static final String COMMENT = "comment";
    private static final List<String> PROPERTIES = List.of(TYPE, LakePlace.PATH, READ_ONLY, DEFAULT_FORMAT, COMMENT);

    /** Checks what CREATE CATALOG says, without asking any server. A relative path is fixed now. */
    public static LakeCatalog define(String name, String comment, Map<String, String> declared, Instant now) {
        Map<String, String> properties = S3Connection.normalized(declared);
        String type = Names.fold(required(properties, TYPE, FILESYSTEM));
        boolean s3 = type.equals(S3);
        if (!s3 && !type.equals(FILESYSTEM)) {
            throw TarnException.unsupported(
                    "The catalog type '" + type + "'", null, "The types are 'filesystem' and 's3'.");
        }
        List<String> known = new ArrayList<>(PROPERTIES);
        known.addAll(s3 ? S3Connection.PROPERTIES : List.of());
        for (String property : properties.keySet()) {
            if (!known.contains(property)) {
                throw new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "Unknown catalog property '" + property + "'",
                        Spelling.suggest(property, known, "The properties are " + known + "."));
            }
        }
        String path = required(properties, LakePlace.PATH, s3 ? "s3://bucket/prefix" : "/srv/lake");
        if (s3 && !S3Place.isUrl(path)) {
            throw invalid(LakePlace.PATH, path, "Give s3://bucket/prefix, or s3:// for all the server's buckets.");
        }
        properties.put(TYPE, type);
        properties.put(CREATED, now.toString());
        properties.put(LakePlace.PATH, s3 ? path : directory(path).toString());
        if (!comment.isEmpty()) {
            properties.put(COMMENT, comment);
        }
        LakeCatalog catalog = new LakeCatalog(name, properties);
        FileCatalog parsed = of(catalog);
        if (parsed.readOnly() && parsed.root() instanceof LocalPlace local && !Files.exists(local.path())) {
            throw invalid(LakePlace.PATH, local.location(), "A read-only catalog needs a directory that exists.");
        }
        return catalog;
    }

    static LakeCatalog builtIn(Path dataDirectory) {
        String path = dataDirectory.resolve(LakeCatalog.BUILT_IN).toString();
        return new LakeCatalog(
                BUILT_IN_ID, LakeCatalog.BUILT_IN, Map.of(TYPE, FILESYSTEM, LakePlace.PATH, path, COMMENT, "Built in"));
    }

    public static FileCatalog of(LakeCatalog catalog) {
        Map<String, String> properties = catalog.properties();
        return new FileCatalog(
                catalog.name(),
                LakePlace.of(properties),
                "true".equals(choice(properties, READ_ONLY, List.of("true", "false"))),
                choice(properties, DEFAULT_FORMAT, FormatOptions.TYPES));
    }

    /** A row of SHOW CATALOGS: Doris's columns, then path, read-only and default format. It touches no disk. */
    public static List<@Nullable Object> describe(LakeCatalog catalog, ZoneId zone) {
        Map<String, String> properties = catalog.properties();
        String created = properties.get(CREATED);
        return Arrays.asList(
                catalog.id(),
                catalog.name(),
                properties.get(TYPE),
                "No",
                created == null
                        ? null
                        : LocalDateTime.ofInstant(Instant.parse(created), zone).withNano(0),
                null,
                properties.getOrDefault(COMMENT, ""),
                null,
                properties.get(LakePlace.PATH),
                Boolean.parseBoolean(properties.get(READ_ONLY)) ? "Yes" : "No",
                choice(properties, DEFAULT_FORMAT, FormatOptions.TYPES));
    }

    public void requireWritable(String verb) {
        if (readOnly) {
            throw new TarnException(
                    ErrorCode.READ_ONLY,
                    "Unable to " + verb + " table. Schema [" + name + "] is immutable for this user",
                    "The catalog is read-only; use another, such as files.");
        }
    }

    /** The place with these names, inside the catalog. */
    public LakePlace locate(List<String> names) {
        LakePlace located = root.resolve(Keys.of(names));
        if (("/" + Keys.below(root.location(), located.location())).contains("/" + PendingFolder.PREFIX)) {
            throw new TarnException(
                    ErrorCode.ACCESS_DENIED,
                    "Names that start with '" + PendingFolder.PREFIX + "' belong to unfinished statements",
                    "Use another name.");
        }
        return located;
    }

    /** The same for a table to make, which can be neither the catalog itself nor a bucket. */
    public LakePlace locateNew(List<String> names) {
        requireWritable("create");
        LakePlace target = locate(names);
        if (target.equals(root)) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT, "The name stands for the catalog itself", "Name a folder inside it.");
        }
        if (target instanceof S3Place s3 && s3.key().isEmpty()) {
            throw new TarnException(
                    ErrorCode.UNSUPPORTED,
                    "Creating buckets is not supported (name: " + s3.bucket() + ")",
                    "Name a folder in a bucket, as in " + name
                            + ".bucket.folder, or put the bucket in the catalog's path.");
        }
        return target;
    }

    /** What messages call a key. */
    String show(String key) {
        return Keys.join(name, key);
    }

    private static Path directory(String typed) {
        try {
            Path path = Path.of(typed).toAbsolutePath().normalize();
            if (!typed.isBlank() && !typed.contains("://") && (Files.isDirectory(path) || !Files.exists(path))) {
                return path;
            }
        } catch (InvalidPathException malformed) {
            throw invalid(LakePlace.PATH, typed, malformed.getReason() + ".").because(malformed);
        }
        throw invalid(LakePlace.PATH, typed, "Give a directory of this machine, such as '/srv/lake'.");
    }

    private static String required(Map<String, String> properties, String name, String example) {
        String value = properties.get(name);
        if (value == null) {
            throw new TarnException(
                    ErrorCode.INVALID_PROPERTY,
                    "The catalog property '" + name + "' is missing",
                    "Add \"" + name + "\" = \"" + example + "\".");
        }
        return value;
    }

    private static @Nullable String choice(Map<String, String> properties, String name, List<String> allowed) {
        String value = properties.get(name);
        if (value != null && !allowed.contains(Names.fold(value))) {
            throw invalid(name, value, "Give one of " + allowed + ".");
        }
        return value == null ? null : Names.fold(value);
    }

    private static TarnException invalid(String name, String value, String fix) {
        return new TarnException(
                ErrorCode.INVALID_PROPERTY, "The catalog property '" + name + "' cannot be '" + value + "'", fix);
    }
}
