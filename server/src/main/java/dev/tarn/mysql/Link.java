package dev.tarn.mysql;

import dev.tarn.formats.BulkInput;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A client's socket, below TLS. Its connection's thread blocks on it, while the server's watcher keeps the time. */
final class Link {
    private static final int BUFFER_BYTES = 8192;
    private static final long NEVER = Long.MAX_VALUE;

    private final Socket socket;
    private final InputStream source;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final Lock reading = new ReentrantLock();
    private final long opened = System.nanoTime();
    private int start;
    private int end;
    private volatile long deadline = NEVER;

    Link(Socket socket) throws IOException {
        this.socket = socket;
        this.source = socket.getInputStream();
        socket.setTcpNoDelay(true);
        socket.setKeepAlive(true);
    }

    Socket socket() {
        return socket;
    }

    InputStream input() {
        return new Input();
    }

    /** The link is cut unless {@link #relax} or another deadline comes within this time. */
    void expireIn(Duration time) {
        deadline = System.nanoTime() - opened + time.toNanos();
    }

    void relax() {
        deadline = NEVER;
    }

    boolean isExpired() {
        return System.nanoTime() - opened > deadline;
    }

    /** Whether the client has gone. What it has sent meanwhile is kept for the next read. */
    boolean isDropped() {
        if (!reading.tryLock()) {
            return socket.isClosed();
        }
        try {
            System.arraycopy(buffer, start, buffer, 0, end - start);
            end -= start;
            start = 0;
            return end < buffer.length && !fillBriefly();
        } catch (IOException broken) {
            return true;
        } finally {
            reading.unlock();
        }
    }

    private boolean fillBriefly() throws IOException {
        socket.setSoTimeout(1);
        try {
            return fill();
        } catch (SocketTimeoutException silent) {
            return true;
        } finally {
            socket.setSoTimeout(0);
        }
    }

    private boolean fill() throws IOException {
        int count = source.read(buffer, end, buffer.length - end);
        end += Math.max(count, 0);
        return count >= 0;
    }

    /** Never blocks, and wakes a thread that is reading or writing. */
    void cut() {
        try {
            socket.close();
        } catch (IOException alreadyBroken) {
            // It is as closed as it can be.
        }
    }

    private final class Input extends BulkInput {

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            reading.lock();
            try {
                if (start == end && length > 0) {
                    if (length >= buffer.length) {
                        return source.read(target, offset, length);
                    }
                    start = 0;
                    end = 0;
                    if (!fill()) {
                        return -1;
                    }
                }
                int count = Math.min(length, end - start);
                System.arraycopy(buffer, start, target, offset, count);
                start += count;
                return count;
            } finally {
                reading.unlock();
            }
        }
    }
}
