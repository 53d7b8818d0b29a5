package dev.tarn.lake;

import dev.tarn.catalog.LakeCatalog;
import dev.tarn.formats.FormatOptions;
import dev.tarn.storage.ConfinedDirectory;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the properties of a file system catalog mean. */
public record FileSystemCatalog(String name, Path path, boolean readOnly, String defaultFormat, String comment) {
    public static final String KIND = "filesystem";
    static final String WORK_PREFIX = ".tarn-";

    private static final String TYPE = "type";
    private static final String PATH = "path";
    private static final String READ_ONLY = "read_only";
    private static final String DEFAULT_FORMAT = "default_ctas_format";
    private static final String COMMENT = "comment";
    private static final List<String> PROPERTIES = List.of(TYPE, PATH, READ_ONLY, DEFAULT_FORMAT, COMMENT);

    /** Checks what CREATE CATALOG says. A relative path is fixed now, against the working directory. */
    public static LakeCatalog define(String name, String comment, Map<String, String> declared) {
        String type = required(declared, TYPE, KIND);
        if (!Names.same(type, KIND)) {
            throw TarnException.unsupported("The catalog type '" + type + "'", null, "The type is 'filesystem'.");
        }
        for (String property : declared.keySet()) {
            if (!PROPERTIES.contains(property)) {
                throw new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "Unknown catalog property '" + property + "'",
                        Spelling.suggest(property, PROPERTIES, "The properties are " + PROPERTIES + "."));
            }
        }
        Map<String, String> properties = new HashMap<>(declared);
        properties.put(PATH, directory(required(declared, PATH, "/srv/lake")).toString());
        if (!comment.isEmpty()) {
            properties.put(COMMENT, comment);
        }
        LakeCatalog catalog = new LakeCatalog(name, properties);
        FileSystemCatalog parsed = of(catalog);
        if (parsed.readOnly() && !Files.exists(parsed.path())) {
            throw invalid(PATH, parsed.path().toString(), "A read-only catalog needs a directory that exists.");
        }
        return catalog;
    }

    static LakeCatalog builtIn(Path dataDirectory) {
        String path = dataDirectory.resolve(LakeCatalog.BUILT_IN).toString();
        return new LakeCatalog(LakeCatalog.BUILT_IN, Map.of(TYPE, KIND, PATH, path, COMMENT, "Built in"));
    }

    public static FileSystemCatalog of(LakeCatalog catalog) {
        Map<String, String> properties = catalog.properties();
        return new FileSystemCatalog(
                catalog.name(),
                Path.of(Objects.requireNonNull(properties.get(PATH))),
                choice(properties, READ_ONLY, "false", List.of("true", "false")).equals("true"),
                choice(properties, DEFAULT_FORMAT, "parquet", FormatOptions.TYPES),
                properties.getOrDefault(COMMENT, ""));
    }

    void requireWritable(String verb) {
        if (readOnly) {
            throw new TarnException(
                    ErrorCode.READ_ONLY,
                    "Unable to " + verb + " table. Schema [" + name + "] is immutable for this user",
                    "The catalog is read-only; use another, such as files.");
        }
    }

    ConfinedDirectory root() {
        return new ConfinedDirectory(path);
    }

    /** The real path for these names, inside the catalog. */
    Path locate(List<String> names) {
        ConfinedDirectory root = root();
        Path located = root.resolve(names);
        for (Path part : root.root().relativize(located)) {
            if (part.toString().startsWith(WORK_PREFIX)) {
                throw new TarnException(
                        ErrorCode.ACCESS_DENIED,
                        "Names that start with '" + WORK_PREFIX + "' belong to unfinished statements",
                        "Use another name.");
            }
        }
        return located;
    }

    private static Path directory(String typed) {
        try {
            Path path = Path.of(typed).toAbsolutePath().normalize();
            if (!typed.isBlank() && !typed.contains("://") && (Files.isDirectory(path) || !Files.exists(path))) {
                return path;
            }
        } catch (InvalidPathException malformed) {
            throw invalid(PATH, typed, malformed.getReason() + ".").because(malformed);
        }
        throw invalid(PATH, typed, "Give a directory of this machine, such as '/srv/lake'.");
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

    private static String choice(Map<String, String> properties, String name, String otherwise, List<String> allowed) {
        String value = properties.getOrDefault(name, otherwise);
        if (!allowed.contains(Names.fold(value))) {
            throw invalid(name, value, "Give one of " + allowed + ".");
        }
        return Names.fold(value);
    }

    private static TarnException invalid(String name, String value, String fix) {
        return new TarnException(
                ErrorCode.INVALID_PROPERTY, "The catalog property '" + name + "' cannot be '" + value + "'", fix);
    }
}
