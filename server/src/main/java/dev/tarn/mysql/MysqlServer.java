package dev.tarn.mysql;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.engine.LargeStack;
import dev.tarn.session.Warehouse;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The MySQL port: a thread that accepts clients, a thread for each of them, and one that watches them all. */
public final class MysqlServer implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(MysqlServer.class);
    private static final Duration TICK = Duration.ofMillis(50);
    private static final Duration TIME_TO_CANCEL = Duration.ofSeconds(10);
    private static final int BACKLOG = 1024;

    private final Warehouse warehouse;
    private final MysqlSettings settings;
    private final ServerSocket listener = new ServerSocket();
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
    private final LongAdder commands = new LongAdder();
    private final long started = System.nanoTime();
    private final Thread acceptor = daemon(this::accept, "tarn-mysql");
    private volatile boolean watching = true;

    private MysqlServer(Warehouse warehouse, MysqlSettings settings) throws IOException {
        this.warehouse = warehouse;
        this.settings = settings;
    }

    public static MysqlServer start(Warehouse warehouse, InetSocketAddress address, MysqlSettings settings)
            throws IOException {
        MysqlServer server = new MysqlServer(warehouse, settings);
        try {
            server.listener.setReuseAddress(true);
            server.listener.bind(address, BACKLOG);
        } catch (IOException failure) {
            server.listener.close();
            throw failure;
        }
        server.acceptor.start();
        daemon(server::watch, "tarn-mysql-watcher").start();
        return server;
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Clients that are connected, whether or not they have logged in. */
    public int connectionCount() {
        return connections.size();
    }

    Warehouse warehouse() {
        return warehouse;
    }

    MysqlSettings settings() {
        return settings;
    }

    void countCommand() {
        commands.increment();
    }

    String statistics() {
        long seconds = Duration.ofNanos(System.nanoTime() - started).toSeconds();
        return "Uptime: " + seconds + "  Threads: " + connectionCount() + "  Questions: " + commands.sum();
    }

    private static Thread daemon(Runnable work, String name) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                admit(listener.accept());
            } catch (IOException | OutOfMemoryError failure) {
                if (!listener.isClosed()) {
                    LOG.warn("Cannot take a MySQL client: {}", failure.toString());
                    Uninterruptibles.sleepUninterruptibly(TICK);
                }
            }
        }
    }

    private void admit(Socket socket) throws IOException {
        Connection connection = null;
        try {
            connection = new Connection(this, new Link(socket));
            if (connections.size() >= settings.maxConnections()) {
                connection.turnAway(new TarnException(
                        ErrorCode.TOO_MANY_CONNECTIONS,
                        "Too many connections: the limit is " + settings.maxConnections(),
                        "Close some, or raise --max-connections."));
                return;
            }
            connections.add(connection);
            new LargeStack(connection::serve).start();
        } catch (IOException | OutOfMemoryError failure) {
            if (connection != null) {
                forget(connection);
            }
            socket.close();
            throw failure;
        }
    }

    void forget(Connection connection) {
        connections.remove(connection);
    }

    private void watch() {
        while (watching) {
            try {
                connections.forEach(Connection::watch);
            } catch (RuntimeException | OutOfMemoryError failure) {
                LOG.warn("Cannot check on a MySQL client", failure);
            }
            Uninterruptibles.sleepUninterruptibly(TICK);
        }
    }

    /** Takes no more clients or commands, gives running ones the stop timeout, and then cancels them. */
    @Override
    public void close() throws IOException {
        listener.close();
        Uninterruptibles.joinUninterruptibly(acceptor);
        connections.forEach(Connection::endWhenIdle);
        awaitConnections(settings.stopTimeout());
        connections.forEach(Connection::end);
        awaitConnections(TIME_TO_CANCEL);
        watching = false;
    }

    private void awaitConnections(Duration most) {
        long end = System.nanoTime() + most.toNanos();
        while (!connections.isEmpty() && end - System.nanoTime() > 0) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
        }
    }
}
