package dev.tarn.session.statements;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.tarn.session.access.Login;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Doris's properties that choose a metastore. Tarn asks no other, and its own may have another table of the same name. */
final class StatedMetastore {
    private static final Pattern URI = Pattern.compile("(?i)thrift://\\[?([^/\\[\\]]+)]?:(\\d{1,5})/?");
    private static final List<String> TYPES = List.of("hive_catalog", "hive", "hms");

    private StatedMetastore() {}

    /** Takes them out of the properties, and refuses those that mean anything but this server's Thrift port. */
    static void check(Map<String, String> properties, StatementContext context) {
        Optional<InetSocketAddress> own =
                context.session().activity().processes().listener("Metastore");
        for (String prefix : List.of("", "iceberg.")) {
            String uris = properties.remove(prefix + "hive.metastore.uris");
            // Several addresses are servers of one metastore.
            if (uris != null
                    && Splitter.on(',')
                            .trimResults()
                            .splitToStream(uris)
                            .noneMatch(uri -> own.isPresent() && leadsTo(uri, own.get()))) {
                throw TarnException.unsupported(
                        "A " + prefix
                                + "hive.metastore.uris other than the IP address and --metastore-port of this server",
                        null,
                        "Leave it out to use Tarn's own metastore, or first copy the other in with ./tarn import-metastore.");
            }
            String type = properties.remove(prefix + "catalog.type");
            if (type != null && !TYPES.contains(Names.fold(type))) {
                throw TarnException.unsupported(
                        "The " + prefix + "catalog.type '" + type + "'", null, "Use HIVE_CATALOG.");
            }
            // It chooses the version of a client, and Tarn uses none.
            properties.remove(prefix + "hive.version");
        }
    }

    /** No name is looked up, so a statement cannot make the server ask the network. */
    private static boolean leadsTo(String uri, InetSocketAddress own) {
        Matcher parts = URI.matcher(uri);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) != own.getPort()) {
            return false;
        }
        String host = parts.group(1).equalsIgnoreCase("localhost") ? Login.LOOPBACK : parts.group(1);
        if (!InetAddresses.isInetAddress(host)) {
            return false;
        }
        InetAddress stated = InetAddresses.forString(host);
        try {
            return stated.equals(own.getAddress())
                    || (own.getAddress().isAnyLocalAddress() && NetworkInterface.getByInetAddress(stated) != null);
        } catch (SocketException unknown) {
            return false;
        }
    }
}
