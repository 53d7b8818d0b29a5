package dev.tarn.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One backend's files. Paths are relative and use '/'. Files never change, and nothing is renamed. */
public interface Store {
    /** Where the engine writes the file or folder, and where it reads it. */
    Path localPath(String path);

    /** Makes the folder and those above it, durably. */
    void createFolder(String path) throws IOException;

    /** Makes the files that were written at their local paths durable, with their names. */
    void persist(List<String> paths) throws IOException;

    /** Deletes the file or empty folder, if there is one. A folder that holds anything stays. */
    void delete(String path) throws IOException;

    /** Deletes the folder with all that it holds, durably. */
    void deleteFolder(String path) throws IOException;
}
