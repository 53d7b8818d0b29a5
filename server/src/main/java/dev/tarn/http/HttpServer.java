package dev.tarn.http;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.session.Warehouse;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.IntSupplier;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Listens for HTTP, and gives each request a thread. */
public final class HttpServer implements Closeable {
    private static final int MOST_HEADER_BYTES = 1 << 17;
    private static final int INPUT_BUFFER_BYTES = 1 << 16;
    private static final int OWN_THREADS = 8;
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(2);

    private final Server jetty;
    private final ServerConnector connector;
    private final Router router;
    private final GracefulHandler requests;
    private final Duration stopTimeout;

    private HttpServer(
            Warehouse warehouse,
            InetSocketAddress address,
            HttpSettings settings,
            IntSupplier mysqlClients,
            Pages pages) {
        QueuedThreadPool threads = new QueuedThreadPool(settings.maxConnections() + OWN_THREADS, 2);
        threads.setName("tarn-http");
        threads.setReservedThreads(0);
        jetty = new Server(threads);
        connector = new ServerConnector(jetty, 1, 1, protocols(settings));
        connector.setHost(address.getAddress().getHostAddress());
        connector.setPort(address.getPort());
        connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
        connector.setAcceptQueueSize(settings.maxConnections());
        connector.setShutdownIdleTimeout(settings.stopTimeout().toMillis());
        jetty.addConnector(connector);
        jetty.addBean(new NetworkConnectionLimit(settings.maxConnections(), connector));
        Metrics metrics = new Metrics(
                warehouse, mysqlClients, () -> connector.getConnectedEndPoints().size());
        router = new Router(
                warehouse, new Guard(address.getAddress().isLoopbackAddress(), settings.tlsRequired()), metrics, pages);
        requests = new GracefulHandler(router);
        jetty.setHandler(requests);
        stopTimeout = settings.stopTimeout();
    }

    /** {@code mysqlClients} counts the other port's connections, for the metrics. */
    public static HttpServer start(
            Warehouse warehouse,
            InetSocketAddress address,
            HttpSettings settings,
            IntSupplier mysqlClients,
            Pages pages)
            throws IOException {
        HttpServer server = new HttpServer(warehouse, address, settings, mysqlClients, pages);
        try {
            server.jetty.start();
            return server;
        } catch (Exception failure) {
            server.close();
            throw new IOException(failure);
        }
    }

    public int port() {
        return connector.getLocalPort();
    }

    /** Refuses new requests, lets the running ones finish for a while, and then cancels them. */
    @Override
    public void close() throws IOException {
        if (!awaitRequests()) {
            router.cancelAll();
            awaitRequests();
        }
        try {
            jetty.stop();
        } catch (Exception failure) {
            throw new IOException(failure);
        }
    }

    private boolean awaitRequests() {
        try {
            Uninterruptibles.getUninterruptibly(requests.shutdown(), stopTimeout);
            return true;
        } catch (ExecutionException | TimeoutException stillRunning) {
            return false;
        }
    }

    private static ConnectionFactory[] protocols(HttpSettings settings) {
        HttpConfiguration configuration = new HttpConfiguration();
        configuration.setSendServerVersion(false);
        configuration.setRequestHeaderSize(MOST_HEADER_BYTES);
        configuration.setInputBufferSize(INPUT_BUFFER_BYTES);
        configuration.setHeaderCacheCaseSensitive(true);
        // Iceberg's clients join a namespace's levels with %1F, and a table's name may hold a slash. A path is split
        // before it is decoded, and no part of it ever names a file.
        configuration.setUriCompliance(UriCompliance.DEFAULT.with(
                "ICEBERG",
                UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS,
                UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR,
                UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING));
        // Connectors reach the server by address, which its certificate need not name.
        configuration.addCustomizer(new SecureRequestCustomizer(false));
        HttpConnectionFactory http = new HttpConnectionFactory(configuration);
        if (settings.tls() == null) {
            return new ConnectionFactory[] {http};
        }
        SslContextFactory.Server tls = new SslContextFactory.Server();
        tls.setSslContext(settings.tls());
        tls.setIncludeProtocols("TLSv1.3", "TLSv1.2");
        SslConnectionFactory secured = new SslConnectionFactory(tls, HttpVersion.HTTP_1_1.asString());
        return new ConnectionFactory[] {new DetectorConnectionFactory(secured), http};
    }
}
