package dev.tarn.metastore;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** A socket as Thrift's transport. Its buffers take no locks, since a list of partitions is millions of small writes. */
final class Wire extends TTransport {
    private static final int BUFFER_BYTES = 32 * 1024;
    private static final int STALL_MILLIS = 300_000;
    /** A list is allocated from its stated length, before any of it has arrived. */
    private static final int LONGEST_LIST = 2_000_000;

    private final Socket socket;
    private final int maxMessageBytes;
    private final TConfiguration configuration = new TConfiguration();
    private final TProtocol protocol;
    private final byte[] in = new byte[BUFFER_BYTES];
    private final byte[] out = new byte[BUFFER_BYTES];
    private int position;
    private int end;
    private int written;
    private long allowed;

    Wire(Socket socket, int maxMessageBytes) throws IOException {
        this.socket = socket;
        this.maxMessageBytes = maxMessageBytes;
        this.allowed = maxMessageBytes;
        this.protocol = new TBinaryProtocol(this, -1, LONGEST_LIST, true, true);
        socket.setTcpNoDelay(true);
        socket.setKeepAlive(true);
        socket.setSoTimeout(STALL_MILLIS);
    }

    TProtocol protocol() {
        return protocol;
    }

    /** Waits for any length of time, as engines keep their connections. False when the client has closed its end. */
    boolean awaitMessage() throws IOException {
        allowed = maxMessageBytes;
        while (true) {
            try {
                return position < end || fill();
            } catch (SocketTimeoutException idle) {
                // Only a message that stops halfway times out.
            }
        }
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws TTransportException {
        try {
            if (position == end && !fill()) {
                throw new TTransportException(TTransportException.END_OF_FILE, "The other side closed the connection");
            }
        } catch (IOException failure) {
            throw new TTransportException(failure);
        }
        int count = Math.min(length, end - position);
        checkReadBytesAvailable(count);
        System.arraycopy(in, position, bytes, offset, count);
        position += count;
        allowed -= count;
        return count;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws TTransportException {
        int done = 0;
        while (length - done > out.length - written) {
            int count = out.length - written;
            System.arraycopy(bytes, offset + done, out, written, count);
            written = out.length;
            done += count;
            flush();
        }
        System.arraycopy(bytes, offset + done, out, written, length - done);
        written += length - done;
    }

    @Override
    public void flush() throws TTransportException {
        try {
            socket.getOutputStream().write(out, 0, written);
            written = 0;
        } catch (IOException failure) {
            throw new TTransportException(failure);
        }
    }

    @Override
    public void checkReadBytesAvailable(long count) throws TTransportException {
        if (count < 0 || count > allowed) {
            throw new TTransportException(
                    TTransportException.MESSAGE_SIZE_LIMIT,
                    "The message is larger than " + maxMessageBytes
                            + " bytes. Send smaller batches, or raise --metastore-max-message.");
        }
    }

    @Override
    public TConfiguration getConfiguration() {
        return configuration;
    }

    @Override
    public void updateKnownMessageSize(long size) {
        // Without frames, no size is known in advance.
    }

    @Override
    public void resetMessageSizeAndConsumedBytes(long size) {
        allowed = maxMessageBytes;
    }

    @Override
    public boolean isOpen() {
        return !socket.isClosed();
    }

    @Override
    public void open() {
        // The socket is connected already.
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException useless) {
            // Every reply has been sent or given up.
        }
    }

    private boolean fill() throws IOException {
        int count = socket.getInputStream().read(in);
        position = 0;
        end = Math.max(0, count);
        return count > 0;
    }
}
