package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A throw-away PostgreSQL on loopback with its usual, durable settings. It ends with this JVM at the latest. */
public final class Postgres implements AutoCloseable {
    private final Process script;
    private final String url;

    /** @param root the project's directory */
    public Postgres(Path root) throws IOException {
        int port = Processes.freePort();
        script = new ProcessBuilder(root.resolve("scripts/postgres").toString(), Integer.toString(port))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String line = script.inputReader(UTF_8).readLine();
        if (line == null) {
            throw new IOException("PostgreSQL did not start");
        }
        url = line;
    }

    /** Makes an empty database, and gives its JDBC URL with the user and the password. */
    public String createDatabase(String name) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        return url.replace("/postgres?", "/" + name + "?");
    }

    @Override
    public void close() throws IOException {
        script.getOutputStream().close();
        script.onExit().join();
    }
}
