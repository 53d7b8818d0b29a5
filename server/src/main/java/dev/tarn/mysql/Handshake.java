package dev.tarn.mysql;

import static dev.tarn.mysql.Capability.has;

import dev.tarn.session.Credential;
import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The greeting, the start of TLS, and the login by {@code mysql_native_password}. */
final class Handshake {
    // Drivers choose their queries by this number, and Doris gives the same.
    private static final String VERSION = "5.7.99";
    private static final String PLUGIN = "mysql_native_password";
    private static final int PROTOCOL = 10;
    private static final int AUTOCOMMIT = 2;
    private static final int SWITCH_PLUGIN = 0xFE;
    private static final int LONGEST_MESSAGE = 1 << 16;
    private static final int FIRST_SEED_BYTES = 8;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Who the client says it is. The database and the plugin may be empty. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Request(String user, byte[] answer, String database, String plugin) {}

    private final Warehouse warehouse;
    private final @Nullable Tls tls;
    private final Packets packets;
    private final String address;
    private final long id;
    private final byte[] seed = new byte[20];
    private int capabilities;

    Handshake(Warehouse warehouse, @Nullable Tls tls, Packets packets, Link link) {
        this.warehouse = warehouse;
        this.tls = tls;
        this.packets = packets;
        this.address = link.socket().getInetAddress().getHostAddress();
        this.id = warehouse.reserveSessionId();
        this.capabilities = Capability.OFFERED | (tls == null ? 0 : Capability.SSL);
        // Printable, as some clients read it as text.
        for (int index = 0; index < seed.length; index++) {
            seed[index] = (byte) RANDOM.nextInt('!', '~' + 1);
        }
    }

    /** What both sides speak. */
    int capabilities() {
        return capabilities;
    }

    Request greet() throws IOException {
        sendGreeting();
        Payload response = receive();
        int wanted = readFlags(response);
        if (has(wanted, Capability.SSL)) {
            if (tls == null) {
                throw Payload.malformed("it asks for TLS, which this server does not offer");
            }
            packets.secure(tls);
            response = receive();
            wanted = readFlags(response);
        } else if (tls != null && tls.isRequired()) {
            throw new TarnException(ErrorCode.TLS_REQUIRED, "This server requires TLS", "Turn it on in the client.");
        }
        capabilities &= wanted;
        String user = response.terminatedText();
        byte[] answer = has(capabilities, Capability.LONG_AUTH_DATA)
                ? response.lengthPrefixed()
                : response.bytes(response.oneByte());
        String database = has(capabilities, Capability.CONNECT_WITH_DB) ? response.terminatedText() : "";
        return new Request(user, answer, database, plugin(response));
    }

    Request changeUser(Payload message) {
        String user = message.terminatedText();
        byte[] answer = message.bytes(message.oneByte());
        String database = message.terminatedText();
        // The character set, which is always UTF-8.
        message.bytes(Math.min(2, message.remaining()));
        return new Request(user, answer, database, plugin(message));
    }

    Session logIn(Request request) throws IOException {
        byte[] answer = request.answer();
        if (!request.plugin().isEmpty() && !request.plugin().equals(PLUGIN)) {
            packets.begin()
                    .oneByte(SWITCH_PLUGIN)
                    .text(PLUGIN)
                    .oneByte(0)
                    .bytes(seed)
                    .oneByte(0);
            send();
            answer = packets.read(LONGEST_MESSAGE);
        }
        return warehouse.login(id, request.user(), address, Credential.scramble(seed, answer));
    }

    private String plugin(Payload message) {
        return has(capabilities, Capability.PLUGIN_AUTH) ? message.terminatedText() : "";
    }

    private void sendGreeting() throws IOException {
        packets.begin()
                .oneByte(PROTOCOL)
                .text(VERSION)
                .oneByte(0)
                .fixed(id, 4)
                .bytes(Arrays.copyOf(seed, FIRST_SEED_BYTES))
                .oneByte(0)
                .fixed(capabilities, 2)
                .oneByte(WireType.UTF8_CHARSET)
                .fixed(AUTOCOMMIT, 2)
                .fixed(capabilities >>> 16, 2)
                .oneByte(seed.length + 1)
                .zeros(10)
                .bytes(Arrays.copyOfRange(seed, FIRST_SEED_BYTES, seed.length))
                .oneByte(0)
                .text(PLUGIN)
                .oneByte(0);
        send();
    }

    /** Also passes over the client's packet size, its character set and some padding. */
    private static int readFlags(Payload response) {
        int flags = (int) response.fixed(4);
        if (!has(flags, Capability.PROTOCOL_41) || !has(flags, Capability.SECURE_CONNECTION)) {
            throw TarnException.unsupported("A client older than MySQL 4.1", null, "Upgrade it.");
        }
        response.bytes(4 + 1 + 23);
        return flags;
    }

    private void send() throws IOException {
        packets.finish();
        packets.flush();
    }

    private Payload receive() throws IOException {
        return new Payload(packets.read(LONGEST_MESSAGE));
    }
}
