package dev.tarn.bench;

import com.google.common.base.Splitter;
import com.google.common.xml.XmlEscapers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Hive's own metastore in a child process, on loopback and an empty PostgreSQL database. */
public final class RealMetastore implements AutoCloseable {
    private static final String SCHEMA = "/hive-schema-4.0.0.postgres.sql";
    private static final String CLASSES = "org.apache.hadoop.hive.metastore.";
    private static final Duration LONGEST_START = Duration.ofMinutes(2);

    private final int port;
    private final Process process;
    private final Thread atExit;

    /** @param home an empty folder, for its settings, its log and its warehouse */
    public RealMetastore(Path project, Path home, String jdbcUrl)
            throws IOException, InterruptedException, SQLException {
        Peer hive = peer(project);
        try (Connection connection = DriverManager.getConnection(jdbcUrl);
                Statement statement = connection.createStatement()) {
            statement.execute(schema(hive));
        }
        port = Processes.freePort();
        Files.writeString(home.resolve("metastore-site.xml"), settings(home, jdbcUrl));
        Path log = home.resolve("metastore.log");
        process = new ProcessBuilder(
                        Peer.java(),
                        "-Xmx1g",
                        "-Dlog4j2.level=WARN",
                        "-cp",
                        hive.classPath(home),
                        CLASSES + "HiveMetaStore")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        atExit = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(atExit);
        awaitPort(log);
    }

    public static Peer peer(Path project) throws IOException, InterruptedException {
        return new Peer(project, project.resolve("bench/src/peers/hive/pom.xml"));
    }

    public int port() {
        return port;
    }

    long pid() {
        return process.pid();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        Runtime.getRuntime().removeShutdownHook(atExit);
    }

    private String settings(Path home, String jdbcUrl) {
        Map<String, String> login =
                Splitter.on('&').withKeyValueSeparator('=').split(jdbcUrl.substring(jdbcUrl.indexOf('?') + 1));
        Map<String, String> settings = new TreeMap<>();
        settings.put("javax.jdo.option.ConnectionURL", jdbcUrl);
        settings.put("javax.jdo.option.ConnectionDriverName", "org.postgresql.Driver");
        settings.put("javax.jdo.option.ConnectionUserName", login.get("user"));
        settings.put("javax.jdo.option.ConnectionPassword", login.get("password"));
        settings.put("metastore.thrift.bind.host", "127.0.0.1");
        settings.put("metastore.thrift.port", Integer.toString(port));
        settings.put("metastore.warehouse.dir", "file:" + home.resolve("warehouse"));
        // The defaults of the next four need the rest of Hive, or turn managed tables into external ones.
        settings.put("metastore.expression.proxy", CLASSES + "DefaultPartitionExpressionProxy");
        settings.put("metastore.task.threads.always", CLASSES + "events.EventCleanerTask");
        settings.put("metastore.task.threads.remote", CLASSES + "events.EventCleanerTask");
        settings.put("metastore.metadata.transformer.class", " ");
        StringBuilder xml = new StringBuilder("<configuration>\n");
        settings.forEach((name, value) -> xml.append("<property><name>%s</name><value>%s</value></property>%n"
                .formatted(name, XmlEscapers.xmlContentEscaper().escape(value))));
        return xml.append("</configuration>\n").toString();
    }

    private void awaitPort(Path log) throws IOException, InterruptedException {
        long end = System.nanoTime() + LONGEST_START.toNanos();
        while (!process.waitFor(100, TimeUnit.MILLISECONDS) && end - System.nanoTime() > 0) {
            try {
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                return;
            } catch (IOException notYet) {
                // It opens the port last.
            }
        }
        close();
        throw new IOException("Hive's metastore did not start:\n" + Files.readString(log));
    }

    private static String schema(Peer hive) throws IOException {
        try (TarArchiveInputStream archive =
                new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(hive.file(".tar.gz")), 1 << 16))) {
            for (TarArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                if (entry.getName().endsWith(SCHEMA)) {
                    return new String(archive.readAllBytes(), StandardCharsets.UTF_8);
                }
            }
        }
        throw new IOException("Hive's archive lacks " + SCHEMA);
    }
}
