package dev.tarn.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.cli.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProtocolTest extends WithServer {
    private static final int PING = 0x0E;
    private static final int PREPARE = 0x16;
    private static final int EXECUTE = 0x17;

    private static void assertClosed(RawClient client) {
        assertThatThrownBy(client::read).isInstanceOf(IOException.class);
    }

    @Test
    void aBadCommandGetsAnErrorAndTheConnectionGoesOn() throws IOException {
        try (RawClient client = RawClient.root(server)) {
            client.command(0x7F);
            assertThat(client.reply()).startsWith("1047 ");
            client.query(" ");
            assertThat(client.reply()).startsWith("1065 ");
            client.query("/* nothing */");
            assertThat(client.reply()).isEqualTo("OK");
            client.command(3, (byte) '\'', (byte) 0xE9, (byte) '\'');
            assertThat(client.reply()).startsWith("1300 ");
            client.query("SELECT ?");
            assertThat(client.reply()).startsWith("1064 ").contains("has no value");
            client.command(EXECUTE, new byte[9]);
            assertThat(client.reply()).startsWith("1243 ");
            client.command(EXECUTE);
            assertThat(client.reply()).startsWith("1835 ");
            client.command(0x0D);
            assertThat(client.reply()).isEqualTo("EOF");
            client.command(0x09);
            assertThat(client.reply()).startsWith("Uptime: ");
        }
    }

    @Test
    void preparingChecksNamesAndTheCountOfParameters() throws IOException {
        try (RawClient client = RawClient.root(server)) {
            client.command(PREPARE, ("SELECT 1 IN (?" + ",?".repeat(65_535) + ")").getBytes(UTF_8));
            assertThat(client.reply()).startsWith("1390 ");
            client.command(PREPARE, "SELECT * FROM nowhere WHERE k = ?".getBytes(UTF_8));
            assertThat(client.reply()).startsWith("1146 ");
            client.command(PREPARE, "CREATE VIEW v AS SELECT ?".getBytes(UTF_8));
            assertThat(client.reply()).startsWith("1235 ");
        }
    }

    @Test
    void aResetForgetsVariablesAndPreparedStatements() throws IOException {
        byte[] executeFirst = RawClient.little(9).putInt(1).array();
        try (RawClient client = RawClient.root(server)) {
            client.command(PREPARE, "SET sql_mode = 'NO_BACKSLASH_ESCAPES'".getBytes(UTF_8));
            client.read();
            client.command(EXECUTE, executeFirst);
            assertThat(client.read()).as("OK, with the mode's flag").containsExactly(0, 0, 0, 2, 2, 0, 0);
            client.command(0x1F);
            assertThat(client.read()).containsExactly(0, 0, 0, 2, 0, 0, 0);
            client.command(EXECUTE, executeFirst);
            assertThat(client.reply()).startsWith("1243 ");
        }
    }

    @Test
    void listsATablesFields() throws IOException {
        server.sql("CREATE TABLE `a b` (first INT, second DATE)");
        try (RawClient client = RawClient.root(server)) {
            client.command(0x04, "a b\0".getBytes(UTF_8));
            assertThat(client.reply()).contains("first");
            assertThat(client.reply()).contains("second");
            assertThat(client.reply()).isEqualTo("EOF");
        }
    }

    @Test
    void aPacketAboveTheLimitIsRefused() throws IOException {
        server.sql("SET GLOBAL max_allowed_packet = 2048");
        try (RawClient client = RawClient.root(server)) {
            client.query("SELECT '" + "x".repeat(2048) + "'");
            assertThat(client.reply()).startsWith("1153 ").contains("2048");
            assertClosed(client);
        } finally {
            server.sql("SET GLOBAL max_allowed_packet = DEFAULT");
        }
    }

    @Test
    void theHandshakeIsBoundedInSizeAndTime(@TempDir Path data) throws IOException {
        try (TestServer strict = new TestServer(data, "--login-timeout=1");
                RawClient silent = new RawClient(strict);
                RawClient wordy = new RawClient(server);
                RawClient curt = new RawClient(server)) {
            wordy.send(1, new byte[100_000]);
            assertThat(wordy.reply()).startsWith("1153 ");
            curt.send(1, new byte[2]);
            assertThat(curt.reply()).startsWith("1835 ");
            assertClosed(silent);
        }
    }

    @Test
    void anIdleClientAndOneThatTakesNoRowsAreCutOff() throws Exception {
        try (RawClient idle = RawClient.root(server);
                RawClient stalled = RawClient.root(server)) {
            idle.query("SET wait_timeout = 1");
            assertThat(idle.reply()).isEqualTo("OK");
            stalled.query("SET net_write_timeout = 1");
            assertThat(stalled.reply()).isEqualTo("OK");
            stalled.query("SELECT number AS stalled FROM numbers('number' = '9000000000')");
            stalled.read();
            awaitProcesses(server, "AS stalled", 0);
            assertClosed(idle);
        }
    }

    @Test
    void aDroppedClientStopsItsQuery() throws Exception {
        try (RawClient client = RawClient.root(server)) {
            client.query(ENDLESS);
            awaitEndless(server, 1);
            client.command(Commands.QUIT);
        }
        awaitEndless(server, 0);
    }

    @Test
    void killTakesTheNumberInTheGreetingAndKeepsWhatWasSentAhead() throws Exception {
        try (RawClient client = RawClient.root(server)) {
            int id = RawClient.little(4).put(client.greeting, 8, 4).getInt(0);
            client.query(ENDLESS);
            client.command(PING);
            awaitEndless(server, 1);
            server.sql("KILL QUERY " + id);
            assertThat(client.reply()).startsWith("1317 ");
            assertThat(client.reply()).isEqualTo("OK");
            server.sql("KILL " + id);
            assertClosed(client);
        }
    }

    @Test
    void connectionsAreLimitedAndAStopCancelsWhatOutlastsItsTimeout(@TempDir Path data) throws Exception {
        TestServer small = new TestServer(data, "--max-connections=1", "--stop-timeout=1");
        try (RawClient first = RawClient.root(small)) {
            try (small;
                    RawClient second = new RawClient(small)) {
                assertThat(RawClient.describe(second.greeting)).startsWith("1040 ");
                first.query(ENDLESS);
                awaitEndless(small, 1);
            }
            assertClosed(first);
        }
    }
}
