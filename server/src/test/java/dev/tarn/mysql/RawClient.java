package dev.tarn.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cli.TestServer;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Sends the packets that no driver would. */
final class RawClient implements AutoCloseable {
    private final Socket socket;
    final byte[] greeting;

    RawClient(TestServer server) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), server.mysqlPort());
        socket.setTcpNoDelay(true);
        greeting = read();
    }

    static RawClient root(TestServer server) throws IOException {
        RawClient client = new RawClient(server);
        int flags = Capability.PROTOCOL_41 | Capability.SECURE_CONNECTION;
        client.send(1, little(38).putInt(flags).put(32, "root".getBytes(UTF_8)).array());
        assertThat(client.reply()).isEqualTo("OK");
        return client;
    }

    static ByteBuffer little(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }

    void send(int sequence, byte[] payload) throws IOException {
        socket.getOutputStream()
                .write(little(4 + payload.length)
                        .putInt(payload.length | sequence << 24)
                        .put(payload)
                        .array());
    }

    void command(int code, byte... rest) throws IOException {
        send(0, little(1 + rest.length).put((byte) code).put(rest).array());
    }

    void query(String sql) throws IOException {
        command(3, sql.getBytes(UTF_8));
    }

    byte[] read() throws IOException {
        byte[] header = socket.getInputStream().readNBytes(4);
        if (header.length < 4) {
            throw new EOFException();
        }
        return socket.getInputStream().readNBytes(little(4).put(header).getInt(0) & Packets.FULL);
    }

    String reply() throws IOException {
        return describe(read());
    }

    /** "OK", "EOF", an error's number and message, or the packet as text. */
    static String describe(byte[] packet) {
        return switch (packet[0] & 0xFF) {
            case 0 -> "OK";
            case 0xFE -> "EOF";
            case 0xFF ->
                little(2).put(packet, 1, 2).getShort(0) + " " + new String(packet, 9, packet.length - 9, UTF_8);
            default -> new String(packet, UTF_8);
        };
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
