package dev.tarn.bench;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Another system's jars, which Maven fetches on first use from a pom of their own. They run only in child processes. */
public final class Peer {
    private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";

    private final List<String> files;

    /** @param project the project's directory, whose target folder remembers the class path */
    public Peer(Path project, Path pom) throws IOException, InterruptedException {
        String key = Hashing.sha256().hashBytes(Files.readAllBytes(pom)).toString();
        Path saved = Files.createDirectories(project.resolve("target/peers"))
                .resolve(key)
                .toAbsolutePath();
        if (!Files.exists(saved) || !read(saved).stream().map(Path::of).allMatch(Files::exists)) {
            Processes.output(
                    new ProcessBuilder("mvn", "-B", "-q", "-f", pom.toString(), PLUGIN, "-Dmdep.outputFile=" + saved));
        }
        files = read(saved);
    }

    /** The command that runs this JVM's Java. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Its jars, after these folders. */
    public String classPath(Path... first) {
        return Stream.concat(
                        Stream.of(first).map(Path::toString), files.stream().filter(file -> file.endsWith(".jar")))
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** The one of its files whose name has this ending. */
    Path file(String ending) {
        return Path.of(
                files.stream().filter(file -> file.endsWith(ending)).findAny().orElseThrow());
    }

    private static List<String> read(Path saved) throws IOException {
        return Splitter.on(File.pathSeparator)
                .splitToList(Files.readString(saved).strip());
    }
}
