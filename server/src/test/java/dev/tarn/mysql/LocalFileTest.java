package dev.tarn.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LocalFileTest {
    @Test
    void onlyAnEmptyPacketEndsTheFile() throws IOException {
        assertThat(receive("\2\0\0\1ab" + "\1\0\0\2c" + "\0\0\0\3")).isEqualTo("abc");
        assertThatThrownBy(() -> receive("\2\0\0\1ab")).hasMessageContaining("stopped sending");
        assertThatThrownBy(() -> receive("\2\0\0\1a")).hasMessageContaining("stopped sending");
    }

    /** The file that a client gives by sending these bytes and no more. */
    private static String receive(String sent) throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
                Socket server = listener.accept()) {
            Link link = new Link(server);
            LocalFile file = new LocalFile("f", new Packets(link), link, Duration.ofMinutes(1));
            assertThat(client.getInputStream().readNBytes(6)).containsExactly(2, 0, 0, 0, 0xFB, 'f');
            client.getOutputStream().write(sent.getBytes(UTF_8));
            client.shutdownOutput();
            return new String(file.readAllBytes(), UTF_8);
        }
    }
}
