package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class MetastoreOptionsTest {
    private static final InetAddress EVERYWHERE = InetAddresses.forString("0.0.0.0");

    @Test
    void thePortLeavesLoopbackOnlyForNamedNetworks() {
        MetastoreOptions trusting = parse("--metastore-trust=192.0.2.0/24,2001:db8::/32");
        assertThat(parse().port).isNull();
        assertThat(parse().host(EVERYWHERE, false).isLoopbackAddress()).isTrue();
        assertThat(trusting.host(EVERYWHERE, false)).isEqualTo(EVERYWHERE);
        assertThatThrownBy(() -> trusting.host(EVERYWHERE, true)).hasMessageContaining("no TLS");
        assertThatThrownBy(() -> trusting.host(InetAddress.getLoopbackAddress(), false))
                .hasMessageContaining("--host");
        assertThatThrownBy(() -> parse("--metastore-trust=office")).hasMessageContaining("'office' is not a network");
    }

    private static MetastoreOptions parse(String... flags) {
        return CommandLine.populateCommand(new MetastoreOptions(), flags);
    }
}
