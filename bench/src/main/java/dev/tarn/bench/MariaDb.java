package dev.tarn.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A throw-away MariaDB on loopback, with InnoDB, durable commits and as much memory as the others get. */
final class MariaDb implements AutoCloseable {
    private static final Path DEBIAN_SERVER = Path.of("/usr/sbin/mariadbd");
    private static final String DATABASE = "bench";

    private final Process process;
    private final String url;

    MariaDb(Lab lab) throws IOException, InterruptedException {
        Path folder = lab.newFolder();
        List<String> common = List.of(
                "--no-defaults", "--datadir=" + folder.resolve("data"), "--user=" + System.getProperty("user.name"));
        Processes.output(
                command("mariadb-install-db", common, "--auth-root-authentication-method=normal", "--skip-test-db"));
        int port = Processes.freePort();
        Path log = folder.resolve("log");
        process = command(
                        Files.exists(DEBIAN_SERVER) ? DEBIAN_SERVER.toString() : "mariadbd",
                        common,
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--socket=",
                        "--character-set-server=utf8mb4",
                        "--innodb-buffer-pool-size=" + Lab.MEMORY_BYTES,
                        "--innodb-log-file-size=1G",
                        "--innodb-flush-log-at-trx-commit=1")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        url = "jdbc:mariadb://127.0.0.1:" + port + "/" + DATABASE
                + "?user=root&useServerPrepStmts=true&createDatabaseIfNotExist=true";
        while (!Files.readString(log).contains("ready for connections")) {
            if (process.waitFor(100, TimeUnit.MILLISECONDS)) {
                throw new IOException("MariaDB did not start:\n" + Files.readString(log));
            }
        }
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static ProcessBuilder command(String program, List<String> common, String... options) {
        ProcessBuilder command = new ProcessBuilder(program);
        command.command().addAll(common);
        command.command().addAll(List.of(options));
        return command;
    }
}
