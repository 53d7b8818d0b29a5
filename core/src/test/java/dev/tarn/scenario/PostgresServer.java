package dev.tarn.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A real PostgreSQL on loopback, run by scripts/postgres. It ends with this JVM at the latest. */
public final class PostgresServer implements AutoCloseable {
    private static final Supplier<PostgresServer> SHARED = Suppliers.memoize(PostgresServer::new);

    private final Process script;
    private final BufferedReader answers;
    private final String url;

    public PostgresServer() {
        try {
            script = new ProcessBuilder("../scripts/postgres", freePort(), "fsync=off", "max_connections=300")
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        answers = script.inputReader(UTF_8);
        url = await("jdbc:");
    }

    /** One for all the tests that do not stop it. */
    public static PostgresServer shared() {
        return SHARED.get();
    }

    /** With the user and the password. */
    public String url() {
        return url;
    }

    /** The URL of a schema that belongs to this data directory, and is empty at first. */
    public String urlFor(Path data) {
        String schema =
                "w" + Hashing.murmur3_128().hashString(data.toAbsolutePath().toString(), UTF_8);
        query(url, "CREATE SCHEMA IF NOT EXISTS " + schema);
        return url + "&currentSchema=" + schema;
    }

    /** Stops it without a checkpoint or a word to its clients. */
    public void crash() {
        order("crash");
    }

    public void start() {
        order("start");
    }

    /** Runs SQL on any database, and returns the first column of its rows. */
    public static List<String> query(String url, String sql) {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    @Override
    public void close() throws IOException {
        script.getOutputStream().close();
        script.onExit().join();
    }

    private void order(String line) {
        new PrintStream(script.getOutputStream(), true, UTF_8).println(line);
        await("done");
    }

    private String await(String start) {
        List<String> said = new ArrayList<>();
        return answers.lines()
                .filter(line -> said.add(line) && line.startsWith(start))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("PostgreSQL failed: " + String.join("\n", said)));
    }

    private static String freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return Integer.toString(socket.getLocalPort());
        }
    }
}
