package dev.tarn.lake.iceberg;

import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.storage.LocalPlace;
import dev.tarn.storage.PendingFolder;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A folder that may hold a table, laid out as Iceberg's Hadoop catalog does: the highest {@code
 * metadata/vN.metadata.json} is the table, and whoever creates the next one has committed. Looking at a folder loads
 * none of Iceberg's classes.
 */
public record IcebergFolder(String name, String key, Workspace workspace) {
    static final String METADATA = "metadata";
    static final String DATA = "data";
    private static final String HINT = "version-hint.text";
    private static final Pattern VERSION = Pattern.compile("v(\\d{1,9})(\\.gz)?\\.metadata\\.json(\\.gz)?");
    private static final Pattern CATALOG_VERSION =
            Pattern.compile("\\d+-[-0-9a-f]{36}(\\.gz)?\\.metadata\\.json(\\.gz)?");

    public enum State {
        /** Nothing of Iceberg's. */
        OTHER,
        TABLE,
        /** A CREATE has begun to store files, and has not committed. */
        UNFINISHED,
        /** A DROP has committed, as an empty version, and has not deleted every file yet. */
        DROPPED
    }

    record Version(int number, LakeFiles.Entry file) {
        boolean isDrop() {
            return file.bytes() == 0;
        }
    }

    public State state() {
        List<LakeFiles.Entry> files = metadataFiles();
        List<Version> versions = versions(files);
        if (!versions.isEmpty()) {
            return versions.get(versions.size() - 1).isDrop() ? State.DROPPED : State.TABLE;
        }
        if (files.stream()
                .anyMatch(file -> CATALOG_VERSION.matcher(fileName(file)).matches())) {
            throw TarnException.unsupported(
                    "The Iceberg table '" + name + "', whose current version only its own catalog knows,",
                    null,
                    "A table in a folder needs metadata/vN.metadata.json, as Iceberg's Hadoop catalog writes it.");
        }
        return files.isEmpty() ? State.OTHER : State.UNFINISHED;
    }

    /** Oldest first. */
    List<Version> versions() {
        return versions(metadataFiles());
    }

    /** False if another writer has taken the number. */
    boolean publish(int number, byte[] metadata) {
        if (!workspace.create(versionKey(number), metadata)) {
            return false;
        }
        try {
            workspace.write(hintKey(), Integer.toString(number).getBytes(StandardCharsets.UTF_8));
            if (workspace.place() instanceof LocalPlace local) {
                // Hadoop's checksum of the hint that it wrote last.
                local.delete(List.of(keyOf(METADATA + "/." + HINT + ".crc")));
            }
        } catch (TarnException stale) {
            // The commit stands. Readers that start from the hint go on to look for later versions.
        }
        return true;
    }

    /** Comes before a new table's data files, so that they are never taken for a folder of Parquet files. */
    void markUnfinished() {
        requireUsable();
        workspace.create(hintKey(), new byte[0]);
    }

    /** Refuses a folder that holds something else. An empty one may be that of a CREATE that has only just begun. */
    public void requireUsable() {
        if (!workspace
                        .files()
                        .list(key, file -> file.startsWith(PendingFolder.PREFIX))
                        .isEmpty()
                && state() == State.OTHER) {
            throw new TarnException(
                    ErrorCode.TABLE_EXISTS,
                    "Folder already exists at path: " + location(),
                    "An Iceberg table needs a new folder; choose another name.");
        }
    }

    String versionKey(int number) {
        return keyOf(METADATA + "/v" + number + ".metadata.json");
    }

    String hintKey() {
        return keyOf(METADATA + "/" + HINT);
    }

    String keyOf(String relative) {
        return Keys.join(key, relative);
    }

    String location() {
        return workspace.place().resolve(key).location();
    }

    TarnException replaced() {
        return new TarnException(
                ErrorCode.CONFLICT,
                "The table '" + name + "' was dropped and created again meanwhile",
                "Run the statement again.");
    }

    public TarnException missing() {
        return new TarnException(
                ErrorCode.UNKNOWN_TABLE,
                "The Iceberg table '" + name + "' does not exist",
                "It has been dropped, or its CREATE has not finished. DROP TABLE deletes what is left of it.");
    }

    private List<LakeFiles.Entry> metadataFiles() {
        String folder = keyOf(METADATA);
        return workspace.files().list(folder, file -> !file.equals(HINT) && !file.contains(".metadata.json")).stream()
                .filter(file -> Keys.parent(file.key()).equals(folder))
                .filter(file -> fileName(file).equals(HINT)
                        || VERSION.matcher(fileName(file)).matches()
                        || CATALOG_VERSION.matcher(fileName(file)).matches())
                .toList();
    }

    private static List<Version> versions(List<LakeFiles.Entry> files) {
        List<Version> versions = new ArrayList<>();
        for (LakeFiles.Entry file : files) {
            Matcher version = VERSION.matcher(fileName(file));
            if (version.matches()) {
                versions.add(new Version(Integer.parseInt(version.group(1)), file));
            }
        }
        versions.sort(Comparator.comparingInt(Version::number));
        return versions;
    }

    private static String fileName(LakeFiles.Entry file) {
        return file.key().substring(file.key().lastIndexOf('/') + 1);
    }
}
