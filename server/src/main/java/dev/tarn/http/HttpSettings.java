package dev.tarn.http;

import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * @param stopTimeout how long running requests may go on when the server closes
 * @param tls with it, the one port takes HTTPS, and plain HTTP too unless {@code tlsRequired}
 */
public record HttpSettings(
        int maxConnections, Duration stopTimeout, @Nullable SSLContext tls, boolean tlsRequired) {}
