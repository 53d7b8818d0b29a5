package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code tarn serve} as a process of its own, on loopback and free ports. Closing it kills it. */
final class ChildServer implements AutoCloseable {
    private final Process process;
    private final Supplier<String> url = Suppliers.memoize(this::awaitUrl);

    ChildServer(Path data, Map<String, String> environment) throws IOException {
        ProcessBuilder server = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + data.getParent(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--data=" + data,
                "--mysql-port=0",
                "--http-port=0");
        server.environment().putAll(environment);
        process = server.redirectError(Path.of(data + ".log").toFile()).start();
    }

    /** Runs a statement on a connection of its own. */
    void run(String sql) throws SQLException {
        number(sql);
    }

    /** The first value of a SELECT. */
    long number(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url.get());
                Statement statement = connection.createStatement()) {
            boolean hasNumber = statement.execute(sql)
                    && sql.startsWith("SELECT")
                    && statement.getResultSet().next();
            return hasNumber ? statement.getResultSet().getLong(1) : 0;
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private String awaitUrl() {
        String ready = process.inputReader().lines().findFirst().orElse("The server did not start");
        Matcher address = Pattern.compile("MySQL on ([0-9.:]+)").matcher(ready);
        assertThat(address.find()).as(ready).isTrue();
        return "jdbc:mariadb://" + address.group(1) + "/default?user=root";
    }
}
