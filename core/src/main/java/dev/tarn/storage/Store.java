package dev.tarn.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One backend's files. Paths are relative and use '/'. A file never changes, unless a whole copy takes the place of a
 * damaged one. A failure is an IOException or a TarnException.
 */
public interface Store {
    /** The bytes of the disk that the store is on. */
    record Space(long free, long total) {}

    /** @param connection the properties of an {@link S3Connection} */
    static Store inS3(String url, Map<String, String> connection) {
        return new S3Store(S3Place.of(url, S3Connection.of(connection)));
    }

    /** The path or URL by which other programs find the file. The empty path is the store itself. */
    String address(String path);

    /** Where the engine can write and read the file or folder in place. Empty if the store is remote. */
    Optional<Path> localPath(String path);

    /** Makes the folder and those above it. It never makes the store's root. */
    void createFolder(String path) throws IOException;

    /** Makes the files that were written at their local paths durable, with their names. */
    void persist(List<String> paths) throws IOException;

    /** Copies local files in, by path, durably and over any others. Nobody sees a part of one. */
    void put(Map<String, Path> sources) throws IOException;

    /** Copies a file out, over the target. It fails with NoSuchFileException if there is none. */
    void get(String path, Path target) throws IOException;

    /** Writes a small file, which is durable after {@link #persist}. */
    void write(String path, byte[] content) throws IOException;

    /** A small file's content, if there is one. */
    Optional<byte[]> read(String path) throws IOException;

    /** The paths of the files at any depth below the folder, in order. */
    List<String> list(String folder) throws IOException;

    /** The names of the files and folders directly in the folder, in order. */
    List<String> names(String folder) throws IOException;

    /** Deletes those of the files and empty folders that exist, and unfinished copies of them, durably. A folder comes after its files. */
    void delete(Collection<String> paths) throws IOException;

    /** Deletes the folder with all that it holds, durably. */
    void deleteFolder(String path) throws IOException;

    /** Deletes the folders, from this one down, below which there is no file, durably. */
    void deleteEmptyFolders(String path) throws IOException;

    /** Empty if there is no known limit. */
    Optional<Space> space();
}
