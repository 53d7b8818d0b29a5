package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code tarn serve} as a process of its own, on loopback and free ports. Closing it kills it with SIGKILL. The property
 * {@code tarn.launcher} names another launcher than this checkout's, such as a release's.
 */
public final class ChildServer implements AutoCloseable {
    private final ProcessBuilder command;
    private final Path data;
    private final Path log;
    private final Process process;
    private final Supplier<String> readyLine = Suppliers.memoize(this::awaitReady);

    public ChildServer(Path data, Map<String, String> environment) throws IOException {
        this(List.of(), data, Path.of(data + ".log"), environment);
    }

    /** @param wrapper a command that runs the one after it, in its own place */
    public ChildServer(List<String> wrapper, Path data, Path log, Map<String, String> environment) throws IOException {
        this.data = data;
        this.log = log;
        this.command = new ProcessBuilder(new ArrayList<>(wrapper));
        command.command()
                .add(Path.of(System.getProperty("tarn.launcher", "../tarn"))
                        .toRealPath()
                        .toString());
        command.environment().put("TARN_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        command.environment().putAll(environment);
        process = tarn("serve", "--mysql-port=0", "--http-port=0")
                .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    /** The host and port of "MySQL" or "HTTP". It waits until the server is ready. */
    public String address(String protocol) {
        Matcher address = Pattern.compile(protocol + " on ([0-9.:]+)").matcher(readyLine.get());
        assertThat(address.find()).as(this::log).isTrue();
        return address.group(1);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:mariadb://" + address("MySQL") + "/default?user=root");
    }

    /** Runs a statement on a connection of its own. */
    public void run(String sql) throws SQLException {
        number(sql);
    }

    /** The first value of a SELECT. */
    public long number(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            boolean hasNumber = statement.execute(sql)
                    && sql.startsWith("SELECT")
                    && statement.getResultSet().next();
            return hasNumber ? statement.getResultSet().getLong(1) : 0;
        }
    }

    /** Runs another command of Tarn's on the same warehouse. It must succeed. */
    public String command(String name, String... arguments) throws IOException, InterruptedException {
        Process other = tarn(name, arguments).redirectErrorStream(true).start();
        String output = new String(other.getInputStream().readAllBytes(), UTF_8);
        assertThat(other.waitFor()).as(output).isZero();
        return output;
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    /** The standard error of every server that has had this log. */
    public String log() {
        try {
            return Files.readString(log);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private ProcessBuilder tarn(String name, String... arguments) {
        ProcessBuilder tarn = new ProcessBuilder(new ArrayList<>(command.command()));
        tarn.command().addAll(List.of(name, "--data=" + data));
        tarn.command().addAll(List.of(arguments));
        tarn.environment().putAll(command.environment());
        return tarn;
    }

    private String awaitReady() {
        return process.inputReader(UTF_8).lines().findFirst().orElse("");
    }
}
