package dev.tarn.metastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import dev.tarn.scenario.CatalogKind;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_all_databases_args;
import org.apache.thrift.TBase;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TTransportException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetastorePortTest {
    @TempDir
    Path data;

    @Test
    void servesTheCallsThatHiveHasRemoved() throws TException {
        try (TestMetastore metastore = new TestMetastore(CatalogKind.SQLITE, data)) {
            metastore.client.create_table(TestMetastore.table("default", "t"));
            TProtocol protocol = metastore.client.getOutputProtocol();
            send(protocol, "shutdown", new get_all_databases_args());
            send(protocol, "get_table", new GetTableRequest("default", "t"));

            assertThat(protocol.readMessageBegin().name).isEqualTo("get_table");
            assertThat(protocol.readFieldBegin().id).isZero();
            Table table = new Table();
            table.read(protocol);
            assertThat(protocol.readFieldBegin().type).isEqualTo(TType.STOP);
            assertThat(table).isEqualTo(metastore.get("default", "t"));

            send(protocol, "get_table", new GetTableRequest("default", "none"));
            protocol.readMessageBegin();
            assertThat(protocol.readFieldBegin().id)
                    .as("NoSuchObjectException's field")
                    .isEqualTo((short) 2);
        }
    }

    @Test
    void isTheOnlyMetastoreThatATableMayName() throws TException {
        try (TestMetastore metastore = new TestMetastore(CatalogKind.SQLITE, data)) {
            int port = metastore.server.metastorePort();
            String link =
                    "CREATE EXTERNAL TABLE %s ENGINE = hive PROPERTIES ('table' = 't', 'hive.metastore.uris' = '%s')";
            metastore.server.sql(
                    "CREATE TABLE t (id INT) ENGINE = hive",
                    link.formatted("a", "thrift://127.0.0.1:" + port),
                    link.formatted("b", "thrift://127.0.0.2:" + port + ", thrift://localhost:" + port));

            for (String other : List.of("thrift://127.0.0.2:" + port, "thrift://127.0.0.1:" + (port + 1), "")) {
                assertThatThrownBy(() -> metastore.server.sql(link.formatted("c", other)))
                        .hasMessageContaining("hive.metastore.uris other than");
            }
            assertThat(metastore.client.get_all_tables("default")).containsExactly("a", "b", "t");
        }
    }

    @Test
    void endsOnlyTheConnectionThatSendsTooMuchOrNonsense() throws Exception {
        try (TestMetastore metastore = new TestMetastore(CatalogKind.SQLITE, data, "--metastore-max-message=1")) {
            ThriftHiveMetastore.Client large = metastore.connect();
            TProtocol protocol = large.getOutputProtocol();
            protocol.writeMessageBegin(new TMessage("get_database", TMessageType.CALL, 0));
            protocol.writeFieldBegin(new TField("name", TType.STRING, (short) 1));
            protocol.writeI32(2_000_000);
            protocol.getTransport().flush();
            assertThatThrownBy(large::recv_get_database).hasMessageContaining("--metastore-max-message");

            try (Socket browser = new Socket(InetAddress.getLoopbackAddress(), metastore.server.metastorePort())) {
                browser.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
                assertThat(browser.getInputStream().read()).isEqualTo(-1);
            }
            for (int i = 0; i < 3; i++) {
                assertThat(metastore.client.get_databases("d".repeat(600_000))).isEmpty();
            }
        }
    }

    @Test
    void turnsAwayClientsOverTheLimit() throws TException {
        try (TestMetastore metastore = new TestMetastore(CatalogKind.SQLITE, data, "--max-connections=1")) {
            assertThatThrownBy(() -> metastore.connect().get_all_databases()).isInstanceOf(TTransportException.class);
            assertThat(metastore.client.get_all_databases()).containsExactly("default");
        }
    }

    @Test
    void admitsOnlyThisMachineAndTheNamedNetworks() {
        List<Network> trusted = Stream.of("10.1.0.0/17", "192.0.2.7", "2001:db8::/32")
                .map(Network::parse)
                .toList();
        MetastoreSettings settings = new MetastoreSettings("root", trusted, 1, 1, -1, Duration.ZERO);
        assertThat(Stream.of(
                                "127.0.0.1",
                                "::1",
                                "10.1.127.255",
                                "10.1.128.0",
                                "192.0.2.7",
                                "192.0.2.6",
                                "2001:db8:1::1",
                                "2001:db9::")
                        .filter(address -> settings.admits(InetAddresses.forString(address))))
                .containsExactly("127.0.0.1", "::1", "10.1.127.255", "192.0.2.7", "2001:db8:1::1");
        assertThatThrownBy(() -> Network.parse("10.0.0.0/33")).hasMessageContaining("not a network");
    }

    private static void send(TProtocol protocol, String call, TBase<?, ?> arguments) throws TException {
        protocol.writeMessageBegin(new TMessage(call, TMessageType.CALL, 0));
        arguments.write(protocol);
        protocol.getTransport().flush();
    }
}
