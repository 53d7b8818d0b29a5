package dev.tarn.cli;

import dev.tarn.metastore.MetastoreSettings;
import dev.tarn.metastore.Network;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The settings of the Hive Metastore port. */
final class MetastoreOptions {
    private static final int MEGABYTE = 1 << 20;

    @Option(
            names = "--metastore-port",
            paramLabel = "PORT",
            converter = ServerSettings.Port.class,
            description = "A port for Hive Metastore clients, such as 9083. Default: none")
    @Nullable
    Integer port;

    @Option(
            names = "--metastore-warehouse",
            paramLabel = "DIR",
            description =
                    "The directory of Hive's managed tables, remembered once given. Default: hive, in the data directory")
    @Nullable
    Path directory;

    @Option(
            names = "--metastore-trust",
            paramLabel = "NETWORKS",
            split = ",",
            converter = NetworkConverter.class,
            description =
                    "The networks that may use that port without a login, such as 10.0.0.0/8. Default: only this machine")
    List<Network> trusted = new ArrayList<>();

    @Option(
            names = "--metastore-user",
            paramLabel = "NAME",
            description = "The user whose readable tables that port shows. Default: ${DEFAULT-VALUE}")
    String user = "root";

    @Option(
            names = "--metastore-max-partitions",
            paramLabel = "N",
            converter = ServerSettings.Positive.class,
            description = "The most partitions that one request may fetch. Default: no limit")
    @Nullable
    Integer maxPartitions;

    @Option(
            names = "--metastore-max-message",
            paramLabel = "MEGABYTES",
            converter = ServerSettings.Positive.class,
            description = "The largest request on that port. Default: ${DEFAULT-VALUE}")
    int maxMessage = 100;

    /** The port follows the server's other ports beyond loopback only for trusted networks. */
    InetAddress host(InetAddress serverHost, boolean requireTls) {
        if (!trusted.isEmpty() && requireTls) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The metastore port has no TLS, so --metastore-trust would go against --require-tls",
                    "Leave out one of them.");
        }
        if (!trusted.isEmpty() && serverHost.isLoopbackAddress()) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "--metastore-trust names networks, but the server listens only on " + serverHost.getHostAddress(),
                    "Give a --host that they can reach.");
        }
        return trusted.isEmpty() && !serverHost.isLoopbackAddress() ? InetAddress.getLoopbackAddress() : serverHost;
    }

    MetastoreSettings settings(int maxConnections, Duration stopTimeout) {
        int maxBytes = (int) Math.min((long) maxMessage * MEGABYTE, Integer.MAX_VALUE);
        return new MetastoreSettings(
                user,
                List.copyOf(trusted),
                maxConnections,
                maxBytes,
                maxPartitions == null ? -1 : maxPartitions,
                stopTimeout);
    }

    static final class NetworkConverter implements ITypeConverter<Network> {
        @Override
        public Network convert(String text) {
            try {
                return Network.parse(text);
            } catch (IllegalArgumentException malformed) {
                throw new TypeConversionException(malformed.getMessage());
            }
        }
    }
}
