package dev.tarn.lake.hive;

import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.storage.LakePlace;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.function.Predicate;

/** A location, as a key in one of the places that Tarn may reach. */
record Folder(LakePlace root, LakeFiles files, String key, boolean writable) {
    /** Hadoop's hidden names, such as _SUCCESS, _temporary and .hive-staging, and a copy that is under way. */
    static boolean isHidden(String name) {
        return name.startsWith("_") || name.startsWith(".") || name.endsWith("._COPYING_");
    }

    Folder below(String relative) {
        return new Folder(root, files, Keys.of(List.of(key, relative)), writable);
    }

    boolean exists() {
        return files.exists(key);
    }

    /** The files that hold rows, or the file that the location itself names. */
    List<LakeFiles.Entry> dataFiles(boolean deep) {
        return files.list(key, Folder::isHidden).stream()
                .filter(file -> file.bytes() > 0 && (deep || !relative(file).contains("/")))
                .toList();
    }

    /** With its links followed. */
    LakePlace place() {
        return root.resolve(key);
    }

    /** Those of its files that no unfinished statement hides. A file that is a link goes by its own name too. */
    List<LakeFiles.Entry> visible(List<LakeFiles.Entry> listed, Predicate<String> hidden) {
        String identity = listed.isEmpty() ? "" : place().identity();
        return listed.stream()
                .filter(file -> !hidden.test(root.identity(file.location()))
                        && !hidden.test(Keys.join(identity, relative(file))))
                .toList();
    }

    String relative(LakeFiles.Entry file) {
        return Keys.below(key, file.key());
    }

    void requireWritable(Object table) {
        if (!writable) {
            throw new TarnException(
                    ErrorCode.READ_ONLY,
                    "The table " + table + " lies in a read-only catalog",
                    "Write to another table.");
        }
    }
}
