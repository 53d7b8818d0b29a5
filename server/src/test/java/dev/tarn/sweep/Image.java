package dev.tarn.sweep;

import com.google.common.collect.Maps;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.engine.SpillFolders;
import dev.tarn.storage.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All that a new process would find. Content that has not changed between two images is the same array, so equal
 * images are quick to tell.
 *
 * @param files by relative path, with {@link #FOLDER} for a folder
 * @param objects those in S3, by key
 */
@SuppressWarnings("ArrayRecordComponent")
record Image(SortedMap<String, byte[]> files, Map<String, byte[]> objects) {
    static final byte[] FOLDER = new byte[0];

    private static final String DEAD_PROCESS = "/spill/1-";

    /** Puts the files in the place of all that the directory holds, as those of a process that has ended. */
    void restore(Path root) throws IOException {
        MoreFiles.deleteDirectoryContents(root, RecursiveDeleteOption.ALLOW_INSECURE);
        String own = "/spill/" + SpillFolders.OWNER + "-";
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path path = root.resolve(file.getKey().replace(own, DEAD_PROCESS));
            if (file.getValue() == FOLDER) {
                Files.createDirectories(path);
            } else {
                Files.write(path, file.getValue());
            }
        }
    }

    Image without(String folder) {
        return new Image(new TreeMap<>(Maps.filterKeys(files, path -> !Keys.within(folder, path))), objects);
    }
}
