package dev.tarn.mysql;

import com.google.common.primitives.Bytes;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Frames messages as numbered packets. A message of 16 MB or more takes several, the last of them not full. */
final class Packets {
    static final int FULL = 0xFF_FFFF;

    private static final int HEADER = 4;
    private static final int SEND_BYTES = 1 << 16;

    private final Link link;
    private final Output output = new Output();
    private final byte[] header = new byte[HEADER];
    private InputStream in;
    private OutputStream out;
    private @Nullable Duration writeTimeout;
    private int sequence;
    private int finished;

    Packets(Link link) throws IOException {
        this.link = link;
        this.in = link.input();
        this.out = link.socket().getOutputStream();
    }

    void secure(Tls tls) throws IOException {
        Socket secured = tls.accept(link.socket(), in);
        in = secured.getInputStream();
        out = secured.getOutputStream();
    }

    /** How long a client may take no bytes. Until this is set, writing leaves the link's deadline as it is. */
    void writeTimeout(Duration time) {
        writeTimeout = time;
    }

    /** Each command starts the numbering anew. */
    void restart() {
        sequence = 0;
    }

    /** The next message. One above the limit is passed over, so that the client can be told. */
    byte[] read(long limit) throws IOException {
        List<byte[]> parts = new ArrayList<>(1);
        long size = 0;
        int length;
        do {
            length = readHeader();
            size += length;
            if (size > limit) {
                parts.clear();
                in.skipNBytes(length);
            } else {
                parts.add(readBytes(length));
            }
        } while (length == FULL);
        if (size > limit) {
            throw tooLarge(size, limit);
        }
        return parts.size() == 1 ? parts.get(0) : Bytes.concat(parts.toArray(byte[][]::new));
    }

    static TarnException tooLarge(long size, long limit) {
        return new TarnException(
                ErrorCode.PACKET_TOO_LARGE,
                "Got a packet of " + size + " bytes, above the limit of " + limit,
                "Send less at once, or load a file. The limit is max_allowed_packet, and at most a 128th of "
                        + "--memory-limit.");
    }

    /** The length of the next packet, whose bytes the caller must then take. */
    int readHeader() throws IOException {
        if (in.readNBytes(header, 0, HEADER) < HEADER) {
            throw new EOFException();
        }
        if (header[3] != (byte) sequence++) {
            throw new ProtocolException("Packets out of order");
        }
        return (header[0] & 0xFF) | (header[1] & 0xFF) << 8 | (header[2] & 0xFF) << 16;
    }

    /** Memory grows with the bytes that really come, whatever length was announced. */
    byte[] readBytes(int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    int readSome(byte[] target, int offset, int length) throws IOException {
        int count = in.read(target, offset, length);
        if (count < 0) {
            throw new EOFException();
        }
        return count;
    }

    /** Starts a message, and forgets one that was begun and not finished. */
    Output begin() {
        output.cutTo(finished);
        return output.zeros(HEADER);
    }

    void finish() throws IOException {
        int length = output.size() - finished - HEADER;
        int at = finished;
        while (length >= FULL) {
            output.overwrite(at, FULL | sequence++ << 24, HEADER);
            send(at == finished ? 0 : at, at + HEADER + FULL);
            // The next header takes the place of bytes that have gone.
            at += FULL;
            length -= FULL;
        }
        output.overwrite(at, length | sequence++ << 24, HEADER);
        if (at != finished || output.size() >= SEND_BYTES) {
            send(at == finished ? 0 : at, output.size());
            output.cutTo(0);
        }
        finished = output.size();
    }

    void flush() throws IOException {
        send(0, finished);
        output.release();
        finished = 0;
    }

    private void send(int from, int to) throws IOException {
        for (int at = from; at < to; at += 2 * SEND_BYTES) {
            if (writeTimeout != null) {
                link.expireIn(writeTimeout);
            }
            out.write(output.array(), at, Math.min(2 * SEND_BYTES, to - at));
        }
        if (writeTimeout != null) {
            link.relax();
        }
    }
}
