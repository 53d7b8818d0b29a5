package dev.tarn.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tarn.fuzz.Campaign;
import dev.tarn.fuzz.Fuzzer;
import dev.tarn.syntax.StatementTemplate;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.ErrorCode;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.util.HexFormat;
import java.util.List;

/** Mutations of MySQL's packets. Logins and commands go through the port; most parameters straight to their decoder. */
class PacketFuzzTest extends Fuzzer {
    private static final int STATISTICS = 0x09;
    private static final int COMMANDS_PER_CONNECTION = 200;
    private static final int PARAMETERS = 2;
    private static final String PREPARED = "SELECT ?, concat(?, s) FROM t";

    /** A type's code, and a value of it. */
    private static final List<String> VALUES = List.of(
            "0100 7f",
            "0280 ffff",
            "0300 00000080",
            "0880 ffffffffffffffff",
            "0400 0000c07f",
            "0500 000000000000f07f",
            "0600 ",
            "f600 072d312e35652b39",
            "0a00 04e807021d",
            "0c00 0b0f270c1f173b3b3f420f00",
            "0b00 0c0122000000163b3b01000000",
            "fd00 0361275c",
            "fc00 fc0200ff00",
            "f500 027b7d");

    @Override
    protected int allInputs() {
        return 270_000;
    }

    @Override
    protected List<String> stages() {
        return List.of("logins", "logged in", "commands", "commands done", "parameters", "parameters decoded");
    }

    @Override
    protected void fuzz(int inputs) throws IOException {
        server.sql("CREATE TABLE t AS SELECT 'a' AS s");
        StatementTemplate template = new StatementTemplate(PREPARED, SqlMode.DEFAULT);
        while (campaign.inputs() < inputs) {
            for (int i = 0; i < 40; i++) {
                logIn(noise.mutate(login()));
            }
            converse();
            for (int i = 0; i < 500; i++) {
                decode(noise.mutate(parameters()), template);
            }
        }
    }

    private void logIn(byte[] packet) {
        int sequence = noise.oneIn(20) ? noise.below(256) : 1;
        attempt("logins", packet, () -> {
            try (RawClient client = new RawClient(server)) {
                client.send(sequence, packet);
                byte[] reply = client.read();
                if (RawClient.describe(reply).equals("EOF")) {
                    // The server asks for another way to log in.
                    client.send(3, new byte[0]);
                    reply = client.read();
                }
                if (!isRefusal(reply)) {
                    campaign.reached("logged in");
                }
            } catch (EOFException | SocketException closed) {
                assertThat(sequence).as("a login in order gets an answer").isNotEqualTo(1);
            }
        });
    }

    private void converse() throws IOException {
        try (RawClient client = new RawClient(server)) {
            client.send(1, login());
            assertThat(client.reply()).isEqualTo("OK");
            assertThat(isDone(client, command(0x16, PREPARED))).isTrue();
            for (int i = 0; i < COMMANDS_PER_CONNECTION; i++) {
                byte[] packet = noise.mutate(command());
                if (!endsConnection(packet) && staysInside(new String(packet, ISO_8859_1))) {
                    attempt("commands", packet, () -> {
                        if (isDone(client, packet)) {
                            campaign.reached("commands done");
                        }
                    });
                }
            }
            byte[] change =
                    noise.mutate(command(Commands.CHANGE_USER, USER + "\0\0default\0!\0mysql_native_password\0"));
            if (change.length > 0 && change[0] == Commands.CHANGE_USER) {
                attempt("commands", change, () -> {
                    client.send(0, change);
                    isRefusal(client.read());
                });
            }
        }
    }

    /** A KILL may hit the connection itself. */
    private static boolean endsConnection(byte[] packet) {
        return packet.length == 0
                || List.of(Commands.QUIT, Commands.CHANGE_USER, STATISTICS, 0x0C)
                        .contains((int) packet[0]);
    }

    /** A command may have any number of replies. The one to a second command marks their end. */
    private static boolean isDone(RawClient client, byte[] packet) throws IOException {
        client.send(0, packet);
        client.command(STATISTICS);
        boolean done = true;
        for (byte[] reply = client.read(); !new String(reply, UTF_8).startsWith("Uptime: "); reply = client.read()) {
            done &= !isRefusal(reply);
        }
        return done;
    }

    private static boolean isRefusal(byte[] reply) {
        boolean error = reply[0] == (byte) 0xFF;
        if (error && RawClient.describe(reply).startsWith(ErrorCode.INTERNAL.number() + " ")) {
            throw new AssertionError(RawClient.describe(reply));
        }
        return error;
    }

    private void decode(byte[] packet, StatementTemplate template) {
        attempt("parameters", packet, () -> {
            List<Object> values = new Parameters(PARAMETERS).read(new Payload(packet));
            campaign.reached("parameters decoded");
            template.with(values);
        });
    }

    private void attempt(String kind, byte[] packet, Campaign.Work work) {
        campaign.reached(kind);
        campaign.attempt(kind + " " + HexFormat.of().formatHex(packet), work);
    }

    private static byte[] login() {
        return Bytes.concat(
                RawClient.little(32)
                        .putInt(Capability.OFFERED & ~Capability.LOCAL_FILES)
                        .array(),
                (USER + "\0\0default\0mysql_native_password\0").getBytes(UTF_8));
    }

    private byte[] command() {
        return switch (noise.below(12)) {
            case 0 -> command(0x02, "internal.default");
            case 1 -> command(0x03, "SELECT 'a;' /* ; */; SET @v = 1");
            case 2 -> command(0x04, "t\0%");
            case 3 -> command(0x16, PREPARED);
            case 4 -> command(0x18, "\1\0\0\0\1\0piece");
            case 5 -> command(noise.pick(List.of(0x19, 0x1A, 0x1B)), "\2\0\0\0");
            case 6 -> noise.bytes(1 + noise.below(12));
            default -> Bytes.concat(command(0x17, "\1\0\0\0\0\1\0\0\0"), parameters());
        };
    }

    private static byte[] command(int code, String rest) {
        return ((char) code + rest).getBytes(UTF_8);
    }

    /** No NULLs, then the types, then the values. */
    private byte[] parameters() {
        String first = noise.pick(VALUES);
        String second = noise.pick(VALUES);
        return HexFormat.of()
                .parseHex("0001" + first.substring(0, 4) + second.substring(0, 4) + first.substring(5)
                        + second.substring(5));
    }
}
