package dev.tarn.bench;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Spark Connect server with Iceberg and two executor processes, all on loopback. */
public final class SparkCluster implements AutoCloseable {
    private static final int EXECUTORS = 2;
    private static final Duration LONGEST_START = Duration.ofMinutes(3);
    private static final int POLL_MILLIS = 100;
    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.io",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "sun.nio.ch",
            "sun.nio.cs",
            "sun.util.calendar");

    /** Hadoop's S3 client would otherwise look for this machine's own. */
    private static final Map<String, String> ONLY_GIVEN_KEYS = Map.of(
            "spark.hadoop.fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider");

    /** @param options for each JVM */
    public record Size(int coresEach, int megabytesEach, List<String> options) {
        /** Tests end too soon to repay the optimising compiler. */
        public static final Size SMALL = new Size(
                1, 1024, List.of("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m", "-XX:+UseSerialGC"));
    }

    private final Path home;
    private final int port;
    private final Process server;
    private final Thread atExit = new Thread(this::stop);

    /**
     * @param home an empty directory for all that Spark writes of its own
     * @param port 0 for any that is free
     */
    public SparkCluster(Path project, Path home, int port, Size size, Map<String, String> settings)
            throws IOException, InterruptedException {
        this.home = home.toAbsolutePath();
        this.port = port == 0 ? Processes.freePort() : port;
        Path peers = project.resolve("bench/src/peers").toAbsolutePath();
        linkJars(new Peer(project, peers.resolve("spark-connect/pom.xml")));
        List<String> options = new ArrayList<>(size.options());
        options.add("-Dlog4j2.configurationFile=" + peers.resolve("spark/log4j2.properties"));
        options.add("-Djava.io.tmpdir=" + this.home);

        List<String> command = new ArrayList<>(List.of(Peer.java(), "-Xmx" + size.megabytesEach() + "m"));
        command.addAll(options);
        command.addAll(openedPackages());
        Stream.of(ONLY_GIVEN_KEYS, settings(size, options), settings)
                .forEach(each -> each.forEach((name, value) -> command.add("-D" + name + "=" + value)));
        command.addAll(
                List.of("-cp", this.home + "/jars/*", "org.apache.spark.sql.connect.service.SparkConnectServer"));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log().toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", this.home.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME", "127.0.0.1",
                        "JAVA_HOME", System.getProperty("java.home")));
        server = builder.start();
        Runtime.getRuntime().addShutdownHook(atExit);
        awaitStart();
    }

    /** The options without which Spark cannot run on Java 17. */
    public static List<String> openedPackages() {
        return OPENED.stream()
                .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
                .toList();
    }

    public String url() {
        return "sc://127.0.0.1:" + port;
    }

    /** Those that run now. The cluster replaces one that ends. */
    public List<ProcessHandle> executors() {
        return server.children()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .toList();
    }

    /** The master and the workers of this kind of cluster run inside the server, and start a process for each executor. */
    private Map<String, String> settings(Size size, List<String> options) {
        return Map.of(
                "spark.master",
                "local-cluster[%d,%d,%d]".formatted(EXECUTORS, size.coresEach(), size.megabytesEach()),
                "spark.executor.memory",
                size.megabytesEach() + "m",
                "spark.executor.extraJavaOptions",
                options.stream().collect(Collectors.joining("\" \"", "\"", "\"")),
                "spark.connect.grpc.binding.address",
                "127.0.0.1",
                "spark.connect.grpc.binding.port",
                Integer.toString(port),
                "spark.driver.host",
                "127.0.0.1",
                "spark.ui.enabled",
                "false",
                "spark.master.rest.enabled",
                "false",
                "spark.locality.wait",
                "0",
                "spark.sql.shuffle.partitions",
                Integer.toString(EXECUTORS * size.coresEach()));
    }

    /** A worker starts its executors from the jars of a Spark installation. */
    private void linkJars(Peer peer) throws IOException {
        Path jars = Files.createDirectory(home.resolve("jars"));
        Files.createFile(home.resolve("RELEASE"));
        for (String file : Splitter.on(File.pathSeparator).split(peer.classPath())) {
            Path jar = Path.of(file);
            Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
        }
    }

    private void awaitStart() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(LONGEST_START);
        while (executors().size() < EXECUTORS || !isListening()) {
            if (server.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)
                    || Instant.now().isAfter(deadline)) {
                close();
                throw new IllegalStateException("Spark did not start. Its log:\n" + Files.readString(log()));
            }
        }
    }

    private boolean isListening() {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    private Path log() {
        return home.resolve("server.log");
    }

    private void stop() {
        List<ProcessHandle> executors = server.descendants().toList();
        server.destroyForcibly().onExit().join();
        executors.forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(atExit);
        stop();
        // JUnit would warn of each link while it deletes a test's folder.
        Stream.of(Objects.requireNonNull(home.resolve("jars").toFile().listFiles()))
                .forEach(File::delete);
    }
}
