package dev.tarn.metastore;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;

/**
 * @param user whose privileges decide which of Tarn's own tables callers see
 * @param trusted the networks that may connect, besides this machine
 * @param maxPartitions the most that one request may fetch; negative for any number
 */
public record MetastoreSettings(
        String user,
        List<Network> trusted,
        int maxConnections,
        int maxMessageBytes,
        int maxPartitions,
        Duration stopTimeout) {
    boolean admits(InetAddress client) {
        return client.isLoopbackAddress() || trusted.stream().anyMatch(network -> network.contains(client));
    }
}
