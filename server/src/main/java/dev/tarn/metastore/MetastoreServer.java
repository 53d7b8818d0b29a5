package dev.tarn.metastore;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.catalog.hive.Hive;
import dev.tarn.engine.LargeStack;
import dev.tarn.session.Warehouse;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TProtocolException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Thrift port: a thread that accepts clients, and a thread for each of them. */
public final class MetastoreServer implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(MetastoreServer.class);
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final int BACKLOG = 1024;

    private final MetastoreSettings settings;
    private final Calls calls;
    private final ServerSocket listener;
    private final Map<Socket, Thread> clients = new ConcurrentHashMap<>();
    private final Thread acceptor = new Thread(this::accept, "tarn-metastore");

    private MetastoreServer(MetastoreSettings settings, Calls calls) throws IOException {
        this.settings = settings;
        this.calls = calls;
        this.listener = new ServerSocket();
    }

    public static MetastoreServer start(Warehouse warehouse, InetSocketAddress address, MetastoreSettings settings)
            throws IOException {
        MetastoreServer server = new MetastoreServer(settings, calls(warehouse, settings));
        try {
            server.listener.setReuseAddress(true);
            server.listener.bind(address, BACKLOG);
        } catch (IOException failure) {
            server.listener.close();
            throw failure;
        }
        server.acceptor.setDaemon(true);
        server.acceptor.start();
        return server;
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Takes no more clients or calls, and gives running ones the stop timeout. */
    @Override
    public void close() throws IOException {
        listener.close();
        Uninterruptibles.joinUninterruptibly(acceptor);
        for (Socket client : clients.keySet()) {
            try {
                client.shutdownInput();
            } catch (IOException gone) {
                // It has left already.
            }
        }
        long end = System.nanoTime() + settings.stopTimeout().toNanos();
        clients.values()
                .forEach(thread -> Uninterruptibles.joinUninterruptibly(
                        thread, Duration.ofNanos(Math.max(1, end - System.nanoTime()))));
        for (Socket client : clients.keySet()) {
            client.close();
        }
    }

    private static Calls calls(Warehouse warehouse, MetastoreSettings settings) {
        Hive hive = warehouse.hive();
        // In case a process died between a drop and its deletions.
        hive.deleteDropped();
        VisibleTables tables = new VisibleTables(warehouse, settings.user());
        Calls calls = new Calls();
        new DatabaseCalls(hive).register(calls);
        new TableReads(hive, tables).register(calls);
        new TableWrites(hive).register(calls);
        new PartitionReads(hive, settings.maxPartitions()).register(calls);
        new PartitionWrites(hive).register(calls);
        new PartitionDrops(hive).register(calls);
        new FunctionCalls(hive.functions()).register(calls);
        new StatisticsCalls(hive, tables).register(calls);
        new RoleCalls(hive.roles()).register(calls);
        new PrivilegeCalls(hive).register(calls);
        new LockCalls(hive.locks()).register(calls);
        SessionCalls.register(calls, hive.id(), settings);
        return calls;
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                admit(listener.accept());
            } catch (IOException | OutOfMemoryError failure) {
                if (!listener.isClosed()) {
                    LOG.warn("Cannot take a metastore client: {}", failure.toString());
                    Uninterruptibles.sleepUninterruptibly(PAUSE);
                }
            }
        }
    }

    /** Thrift has no greeting in which to say why a client is turned away, so the log does. */
    private void admit(Socket socket) throws IOException {
        String client = socket.getInetAddress().getHostAddress();
        if (!settings.admits(socket.getInetAddress())) {
            LOG.warn("Turned away the metastore client {}: it is not in --metastore-trust", client);
            socket.close();
        } else if (clients.size() >= settings.maxConnections()) {
            LOG.warn("Turned away the metastore client {}: --max-connections is {}", client, settings.maxConnections());
            socket.close();
        } else {
            start(socket);
        }
    }

    private void start(Socket socket) throws IOException {
        try {
            Thread thread = new LargeStack(() -> serve(socket));
            clients.put(socket, thread);
            thread.start();
        } catch (OutOfMemoryError noThread) {
            clients.remove(socket);
            socket.close();
            throw noThread;
        }
    }

    private void serve(Socket socket) {
        try (Wire wire = new Wire(socket, settings.maxMessageBytes())) {
            while (wire.awaitMessage()) {
                calls.serveOne(wire.protocol());
            }
        } catch (TProtocolException failure) {
            LOG.warn(
                    "Closed the metastore client {}: {} (the port speaks Thrift's binary protocol, without frames or SASL)",
                    socket.getInetAddress().getHostAddress(),
                    failure.getMessage());
        } catch (IOException | TException gone) {
            LOG.debug("A metastore client has left", gone);
        } finally {
            clients.remove(socket);
        }
    }
}
