package dev.tarn.cli;

import com.google.common.primitives.Ints;
import dev.tarn.http.HttpSettings;
import dev.tarn.mysql.MysqlSettings;
import dev.tarn.mysql.Tls;
import dev.tarn.session.Settings;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Every setting of a server, declared once as a flag. {@link SettingSources} fills those that no flag gives. */
final class ServerSettings {
    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Option(names = SettingSources.CONFIG, paramLabel = "FILE", description = "A file of settings.")
    @Nullable
    Path config;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            defaultValue = "127.0.0.1",
            description = "Where to listen. Beyond loopback, every user needs a password. Default: 127.0.0.1")
    InetAddress host = InetAddress.getLoopbackAddress();

    @Mixin
    RootPassword rootPassword = new RootPassword();

    @Option(
            names = "--mysql-port",
            paramLabel = "PORT",
            converter = Port.class,
            description = "The MySQL port; 0 takes a free one. Default: ${DEFAULT-VALUE}")
    int mysqlPort = 9030;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            converter = Port.class,
            description = "The HTTP port; 0 takes a free one. Default: ${DEFAULT-VALUE}")
    int httpPort = 8030;

    @Option(
            names = "--max-connections",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most clients at once, on each port. Default: ${DEFAULT-VALUE}")
    int maxConnections = 1024;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Positive.class,
            description = "The threads that queries and loads share. Default: one for each core")
    int threads = Settings.defaults().threads();

    @Option(
            names = "--max-running-queries",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most statements that run at once. Default: two for each core, and at least 8")
    int runningQueries = Settings.defaults().runningQueries();

    @Option(
            names = "--max-waiting-queries",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most statements that wait for their turn. Default: ${DEFAULT-VALUE}")
    int waitingQueries = Settings.defaults().waitingQueries();

    @Option(
            names = "--login-timeout",
            paramLabel = "SECONDS",
            converter = Positive.class,
            description = "The time that a MySQL client has to log in. Default: ${DEFAULT-VALUE}")
    int loginTimeout = 10;

    @Option(
            names = "--stop-timeout",
            paramLabel = "SECONDS",
            converter = Positive.class,
            description = "The time that running statements get on a stop. Default: ${DEFAULT-VALUE}")
    int stopTimeout = 5;

    @Option(names = "--tls-certificate", paramLabel = "FILE", description = "A PEM chain, for TLS on both ports.")
    @Nullable
    Path tlsCertificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's PEM private key.")
    @Nullable
    Path tlsKey;

    @Option(names = "--require-tls", description = "Refuse clients that do not use TLS.")
    boolean requireTls;

    @Mixin
    MetastoreOptions metastore = new MetastoreOptions();

    Settings resources() {
        return Settings.defaults().withThreads(threads).withQueryQueue(runningQueries, waitingQueries);
    }

    MysqlSettings mysql() {
        return new MysqlSettings(
                maxConnections, Duration.ofSeconds(loginTimeout), Duration.ofSeconds(stopTimeout), tls());
    }

    HttpSettings http() {
        Tls tls = tls();
        return new HttpSettings(
                maxConnections, Duration.ofSeconds(stopTimeout), tls == null ? null : tls.context(), requireTls);
    }

    private @Nullable Tls tls() {
        if (tlsCertificate != null && tlsKey != null) {
            return Tls.fromPem(tlsCertificate, tlsKey, requireTls);
        }
        if (tlsCertificate != null || tlsKey != null || requireTls) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "TLS needs a certificate and its key",
                    "Give both --tls-certificate and --tls-key.");
        }
        return null;
    }

    private static int between(String text, int least, int most) {
        Integer number = Ints.tryParse(text);
        if (number == null || number < least || number > most) {
            throw new TypeConversionException("'" + text + "' is not a number from " + least + " to " + most + ".");
        }
        return number;
    }

    static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return between(text, 0, 65_535);
        }
    }

    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return between(text, 1, 1_000_000);
        }
    }
}
