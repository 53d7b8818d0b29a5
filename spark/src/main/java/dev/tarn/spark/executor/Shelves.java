package dev.tarn.spark.executor;

import dev.tarn.storage.SharedFolder;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/**
 * Spark's side of a {@link SharedFolder}. A path is opened directly, which leaves no checksum files of Hadoop's beside
 * it. A URL goes through Hadoop, with the cluster's own keys.
 */
public final class Shelves implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String cluster;
    private final Map<String, String> hadoopSettings;
    private transient @Nullable Configuration hadoop;

    interface Content {
        InputStream open() throws IOException;
    }

    /** @param cluster its address, for messages */
    Shelves(String cluster, Map<String, String> hadoopSettings) {
        this.cluster = cluster;
        this.hadoopSettings = Map.copyOf(hadoopSettings);
    }

    void requireOpen(List<String> folders) {
        for (String folder : folders) {
            try {
                if (!exists(folder, SharedFolder.MARKER)) {
                    throw unreachable(folder, "it does not find the folder that Tarn has made there");
                }
            } catch (IOException | UncheckedIOException failure) {
                throw unreachable(folder, failure.toString());
            }
        }
    }

    void put(byte[] content, String name, List<String> folders) {
        put(() -> new ByteArrayInputStream(content), name, folders);
    }

    /** The name must be new. */
    void put(Content content, String name, List<String> folders) {
        requireOpen(folders);
        for (String folder : folders) {
            try (InputStream bytes = content.open()) {
                copy(bytes, folder, name);
                if (!exists(folder, SharedFolder.MARKER)) {
                    delete(folder, name);
                    throw unreachable(folder, "the write has ended");
                }
            } catch (IOException failure) {
                throw unreachable(folder, failure.toString());
            }
        }
    }

    private void copy(InputStream bytes, String folder, String name) throws IOException {
        if (isUrl(folder)) {
            try (OutputStream file = store(folder).create(url(folder, name), true)) {
                bytes.transferTo(file);
            }
            return;
        }
        // On a network disk, only the machine that wrote can flush.
        try (FileChannel file =
                FileChannel.open(Path.of(folder, name), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            bytes.transferTo(Channels.newOutputStream(file));
            file.force(true);
        }
    }

    private boolean exists(String folder, String name) throws IOException {
        try {
            return isUrl(folder) ? store(folder).exists(url(folder, name)) : Files.size(Path.of(folder, name)) >= 0;
        } catch (NoSuchFileException none) {
            return false;
        }
    }

    private void delete(String folder, String name) throws IOException {
        if (isUrl(folder)) {
            store(folder).delete(url(folder, name), false);
        } else {
            Files.deleteIfExists(Path.of(folder, name));
        }
    }

    private FileSystem store(String folder) throws IOException {
        if (hadoop == null) {
            hadoop = new Configuration();
            hadoopSettings.forEach(hadoop::set);
        }
        try {
            return url(folder, SharedFolder.MARKER).getFileSystem(hadoop);
        } catch (RuntimeException noLibrary) {
            throw new IOException(noLibrary.getMessage(), noLibrary);
        }
    }

    private static org.apache.hadoop.fs.Path url(String folder, String name) {
        return new org.apache.hadoop.fs.Path(folder + "/" + name);
    }

    private static boolean isUrl(String folder) {
        return folder.startsWith("s3://");
    }

    private TarnException unreachable(String folder, String cause) {
        return new TarnException(
                ErrorCode.SPARK,
                "Spark at " + cluster + " cannot write to " + folder + ": "
                        + cause.lines().findFirst().orElse(""),
                "Nothing was written. Its driver and executors must reach the same storage as Tarn, at that address.");
    }
}
