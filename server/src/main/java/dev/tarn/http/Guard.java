package dev.tarn.http;

import com.google.common.net.InetAddresses;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;

/**
 * Keeps the pages in a user's browser away from the server. Another site's request has a foreign Origin; one from a
 * site whose name has been pointed at loopback has a foreign Host.
 */
record Guard(boolean loopback, boolean tlsRequired) {
    Optional<String> objection(Request request) {
        if (tlsRequired && !request.getConnectionMetaData().isSecure()) {
            return Optional.of("This server takes only HTTPS.");
        }
        if (loopback && !isLoopback(Request.getServerName(request))) {
            return Optional.of("The Host is foreign. A server on loopback answers only to localhost or its address.");
        }
        String host = request.getHeaders().get(HttpHeader.HOST);
        for (String origin : request.getHeaders().getValuesList(HttpHeader.ORIGIN)) {
            if (!origin.equalsIgnoreCase("http://" + host) && !origin.equalsIgnoreCase("https://" + host)) {
                return Optional.of("The Origin is foreign. Pages of other sites may not call this server.");
            }
        }
        return Optional.empty();
    }

    /** No name is looked up. */
    static boolean isLoopback(String host) {
        return host.equalsIgnoreCase("localhost")
                || (InetAddresses.isUriInetAddress(host)
                        && InetAddresses.forUriString(host).isLoopbackAddress());
    }
}
