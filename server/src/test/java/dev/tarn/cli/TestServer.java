package dev.tarn.cli;

import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/** A whole server in this process, on loopback and free ports. */
public final class TestServer implements AutoCloseable {
    private final Server server;

    /** The flags are those of {@code tarn serve}. */
    public TestServer(Path data, String... flags) {
        List<String> arguments = new ArrayList<>(List.of("--data=" + data, "--mysql-port=0", "--http-port=0"));
        arguments.addAll(List.of(flags));
        ServerSettings settings = new ServerSettings();
        new CommandLine(settings).setOverwrittenOptionsAllowed(true).parseArgs(arguments.toArray(String[]::new));
        server = Server.start(settings);
    }

    public Warehouse warehouse() {
        return server.warehouse();
    }

    public int mysqlPort() {
        return server.port("MySQL");
    }

    /** It is open only with {@code --metastore-port=0}. */
    public int metastorePort() {
        return server.port("Metastore");
    }

    public int httpPort() {
        return server.port("HTTP");
    }

    /** Runs the statements as root, in one session beside the ports, and gives the last one's rows. */
    public List<List<Object>> sql(String... statements) {
        try (Session session = warehouse().session()) {
            List<List<Object>> rows = List.of();
            for (String statement : statements) {
                rows = session.execute(statement).toList();
            }
            return rows;
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
