package dev.tarn.catalog;

import dev.tarn.storage.OwnFiles;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Paths within a backend. They are made of ids, so any table name is safe and a rename moves nothing. */
public final class Layout {
    static final String TABLES = OwnFiles.DATA;

    private static final Pattern MANIFEST = Pattern.compile(TABLES + "/\\d{1,18}/replicas-\\p{XDigit}+\\.txt");

    private Layout() {}

    public static String table(long tableId) {
        return TABLES + "/" + tableId;
    }

    static String manifest(long tableId, long number) {
        return table(tableId) + "/replicas-" + Long.toHexString(number) + ".txt";
    }

    public static boolean isManifest(String path) {
        return MANIFEST.matcher(path).matches();
    }

    /** The table in whose directory a path lies. */
    static long tableOf(String path) {
        return Long.parseLong(path.split("/", -1)[1]);
    }

    /** The write's folder in which a path lies, if it does. */
    public static Optional<String> folderOf(String path) {
        List<String> names = List.of(path.split("/", -1));
        return names.size() > 3 ? Optional.of(String.join("/", names.subList(0, 3))) : Optional.empty();
    }

    static String folder(long tableId, long folderId) {
        return table(tableId) + "/" + Long.toHexString(folderId);
    }
}
