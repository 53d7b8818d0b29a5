package dev.tarn.cli;

import com.google.common.base.Throwables;
import com.google.common.io.Closer;
import com.google.common.net.InetAddresses;
import dev.tarn.console.Console;
import dev.tarn.http.HttpServer;
import dev.tarn.metastore.MetastoreServer;
import dev.tarn.metastore.MetastoreSettings;
import dev.tarn.mysql.MysqlServer;
import dev.tarn.mysql.MysqlSettings;
import dev.tarn.session.Warehouse;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.ToIntFunction;

/** One warehouse, with a listener for each protocol. */
final class Server implements AutoCloseable {
    private interface Listener<T> {
        T bind(InetSocketAddress address) throws IOException;
    }

    private final ServerSettings settings;
    private final Closer parts = Closer.create();
    private final Map<String, InetSocketAddress> addresses = new LinkedHashMap<>();
    private final Warehouse warehouse;

    private Server(ServerSettings settings) {
        this.settings = settings;
        this.warehouse = settings.warehouse.openForServer(settings.resources());
        parts.register(warehouse::close);
    }

    /** Returns once every port answers. */
    static Server start(ServerSettings settings) {
        Server server = new Server(settings);
        try {
            server.listen();
            return server;
        } catch (RuntimeException failure) {
            server.close();
            throw failure;
        }
    }

    private void listen() {
        settings.rootPassword.giveIfMissing(warehouse);
        requirePasswords(settings.host, warehouse.usersWithoutPassword());
        MysqlSettings mysql = settings.mysql();
        MysqlServer first = listen(
                "MySQL",
                new InetSocketAddress(settings.host, settings.mysqlPort),
                address -> MysqlServer.start(warehouse, address, mysql),
                MysqlServer::port);
        Console console = parts.register(new Console(warehouse));
        listen(
                "HTTP",
                new InetSocketAddress(settings.host, settings.httpPort),
                address -> HttpServer.start(warehouse, address, settings.http(), first::connectionCount, console),
                HttpServer::port);
        listenAsMetastore(settings.metastore);
    }

    private void listenAsMetastore(MetastoreOptions options) {
        if (options.directory != null) {
            warehouse.hive().locations().setRoot(options.directory);
        }
        if (options.port != null) {
            MetastoreSettings metastore =
                    options.settings(settings.maxConnections, Duration.ofSeconds(settings.stopTimeout));
            listen(
                    "Metastore",
                    new InetSocketAddress(options.host(settings.host, settings.requireTls), options.port),
                    address -> MetastoreServer.start(warehouse, address, metastore),
                    MetastoreServer::port);
        }
    }

    static void requirePasswords(InetAddress host, List<String> open) {
        if (!host.isLoopbackAddress() && !open.isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Tarn will not listen on " + host.getHostAddress() + " while a user has no password: "
                            + String.join(", ", open),
                    "Set it with tarn sql: SET PASSWORD FOR " + open.get(0)
                            + " = PASSWORD('…'). Root's may also come from TARN_ROOT_PASSWORD or --root-password-file.");
        }
    }

    /** Starts one protocol's listener, which stops before the warehouse closes. */
    private <T extends Closeable> T listen(
            String protocol, InetSocketAddress wanted, Listener<T> listener, ToIntFunction<T> boundPort) {
        try {
            T started = parts.register(listener.bind(wanted));
            InetSocketAddress bound = new InetSocketAddress(wanted.getAddress(), boundPort.applyAsInt(started));
            addresses.put(protocol, bound);
            warehouse.listening(protocol, bound);
            return started;
        } catch (IOException failure) {
            throw new TarnException(
                            ErrorCode.INVALID_ARGUMENT,
                            "Cannot listen for " + protocol + " on " + text(wanted) + ": "
                                    + Throwables.getRootCause(failure).getMessage(),
                            "Stop whatever holds the port, or choose another --" + Names.fold(protocol)
                                    + "-port or --host.")
                    .because(failure);
        }
    }

    Warehouse warehouse() {
        return warehouse;
    }

    int port(String protocol) {
        return Objects.requireNonNull(addresses.get(protocol), protocol).getPort();
    }

    /** Such as "MySQL on 127.0.0.1:9030, HTTP on 127.0.0.1:8030". */
    String addresses() {
        StringJoiner all = new StringJoiner(", ");
        addresses.forEach((protocol, address) -> all.add(protocol + " on " + text(address)));
        return all.toString();
    }

    private static String text(InetSocketAddress address) {
        return InetAddresses.toUriString(address.getAddress()) + ":" + address.getPort();
    }

    @Override
    public void close() {
        try {
            parts.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
