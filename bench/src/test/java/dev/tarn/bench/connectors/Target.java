package dev.tarn.bench.connectors;

import com.google.common.io.Closer;
import dev.tarn.catalog.LoadRecord;
import dev.tarn.console.Console;
import dev.tarn.http.HttpServer;
import dev.tarn.http.HttpSettings;
import dev.tarn.mysql.MysqlServer;
import dev.tarn.mysql.MysqlSettings;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The Tarn that a connector writes to: a database {@code shop}, and a user who may only load into it. */
final class Target implements AutoCloseable {
    static final String USER = "loader";
    static final String PASSWORD = "secret";

    private final Path data;
    private Closer parts;
    private Session session;
    private int httpPort;
    private int mysqlPort;

    Target(Path data) throws IOException {
        this.data = data;
        start();
        rows("CREATE DATABASE shop");
        rows("CREATE USER %s IDENTIFIED BY '%s'".formatted(USER, PASSWORD));
        rows("GRANT LOAD_PRIV ON shop.* TO " + USER);
    }

    /** After {@link #close}, it has the same ports again. */
    void start() throws IOException {
        parts = Closer.create();
        Warehouse warehouse = Warehouse.open(data);
        parts.register(warehouse::close);
        session = warehouse.session();
        MysqlSettings mysql = new MysqlSettings(64, Duration.ofSeconds(10), Duration.ZERO, null);
        mysqlPort = parts.register(MysqlServer.start(warehouse, loopback(mysqlPort), mysql))
                .port();
        HttpSettings settings = new HttpSettings(64, Duration.ZERO, null, false);
        Console console = parts.register(new Console(warehouse));
        httpPort = parts.register(HttpServer.start(warehouse, loopback(httpPort), settings, () -> 0, console))
                .port();
        warehouse.listening("MySQL", loopback(mysqlPort));
        warehouse.listening("HTTP", loopback(httpPort));
    }

    String httpAddress() {
        return "127.0.0.1:" + httpPort;
    }

    int mysqlPort() {
        return mysqlPort;
    }

    /** As root. Each row has its values' text, with bars between. */
    List<String> rows(String sql) {
        List<String> rows = new ArrayList<>();
        try (Result result = session.execute(sql)) {
            while (result.hasRows() && result.next()) {
                rows.add(IntStream.range(0, result.fields().size())
                        .mapToObj(column -> Objects.requireNonNullElse(result.text(column), "NULL"))
                        .collect(Collectors.joining("|")));
            }
        }
        return rows;
    }

    /** How many loads the catalog has in this state. Only two-phase ones are ever PRECOMMITTED. */
    int loads(LoadRecord.State state) throws SQLException {
        try (Connection catalog = DriverManager.getConnection("jdbc:sqlite:" + data.resolve("catalog.db"));
                Statement statement = catalog.createStatement();
                ResultSet count =
                        statement.executeQuery("SELECT count(*) FROM TARN_LOADS WHERE STATE = '" + state + "'")) {
            count.next();
            return count.getInt(1);
        }
    }

    @Override
    public void close() throws IOException {
        parts.close();
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
