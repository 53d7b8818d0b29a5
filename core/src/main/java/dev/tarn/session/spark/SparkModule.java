package dev.tarn.session.spark;

import dev.tarn.storage.Disk;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Loads the Spark module at its first use: from the class path, or else from the folder {@code spark} beside Tarn's jars. */
public final class SparkModule implements AutoCloseable {
    private @Nullable SparkEngine engine;

    public synchronized SparkEngine engine() {
        if (engine == null) {
            engine = find(SparkModule.class.getClassLoader())
                    .or(() -> find(loaderOf(folder())))
                    .orElseThrow(() -> new TarnException(
                            ErrorCode.SPARK,
                            "The Spark module is not installed in " + folder(),
                            "Add it as docs/spark.md says, or SET engine = 'local'."));
        }
        return engine;
    }

    private static Optional<SparkEngine> find(ClassLoader loader) {
        return ServiceLoader.load(SparkEngine.class, loader).findFirst();
    }

    private static Path folder() {
        try {
            URL jar = SparkModule.class.getProtectionDomain().getCodeSource().getLocation();
            return Path.of(jar.toURI()).resolveSibling("spark");
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static ClassLoader loaderOf(Path folder) {
        List<URL> jars = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
                for (Path jar : files) {
                    jars.add(jar.toUri().toURL());
                }
            } catch (IOException failure) {
                throw Disk.failure("read " + folder, failure);
            }
        }
        return new URLClassLoader("spark", jars.toArray(URL[]::new), SparkModule.class.getClassLoader());
    }

    @Override
    public synchronized void close() {
        if (engine != null) {
            engine.close();
        }
    }
}
