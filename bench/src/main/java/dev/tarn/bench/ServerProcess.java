package dev.tarn.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code ./tarn serve} on a new warehouse, on loopback and free ports. */
final class ServerProcess implements AutoCloseable {
    private final Path data;
    private final Process process;
    private final String readyLine;

    ServerProcess(Lab lab, long memoryBytes, String... flags) throws IOException {
        data = lab.newFolder();
        List<String> command = new ArrayList<>(List.of(
                lab.project().resolve("tarn").toString(),
                "serve",
                "--data=" + data,
                "--host=127.0.0.1",
                "--mysql-port=0",
                "--http-port=0",
                "--memory-limit=" + (memoryBytes >> 20) + "MB"));
        command.addAll(List.of(flags));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        readyLine = String.valueOf(process.inputReader(UTF_8).readLine());
    }

    /** The host and port of "MySQL" or "HTTP". */
    String address(String protocol) {
        Matcher address = Pattern.compile(protocol + " on ([0-9.:]+)").matcher(readyLine);
        if (!address.find()) {
            throw new IllegalStateException("The server does not listen for " + protocol + ": " + readyLine);
        }
        return address.group(1);
    }

    /** With the result cache off. */
    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:mariadb://" + address("MySQL")
                + "/default?user=root&useServerPrepStmts=true&initSql=SET enable_sql_cache = false");
    }

    Database database() throws SQLException {
        return new JdbcDatabase(connect());
    }

    Path data() {
        return data;
    }

    String streamLoadUrl(String table) {
        return "http://" + address("HTTP") + "/api/default/" + table + "/_stream_load";
    }

    /** Runs a statement on a connection of its own, and gives its rows of whole numbers. */
    List<List<Long>> execute(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            List<List<Long>> rows = new ArrayList<>();
            ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
            while (result != null && result.next()) {
                List<Long> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getLong(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    /** The most memory that it has had resident, in bytes. Outside Linux, what it has now. */
    long peakMemory() throws InterruptedException {
        return Processes.residentKilobytes(process.pid()) << 10;
    }

    @Override
    public void close() {
        process.destroy();
        int status = process.onExit().join().exitValue();
        if (status != 0) {
            throw new IllegalStateException("The server stopped with status " + status);
        }
    }
}
