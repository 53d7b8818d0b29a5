package dev.tarn.mysql;

import dev.tarn.formats.BulkInput;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;

/** The bytes of a file that the client sends for LOAD DATA LOCAL: packets, up to an empty one. */
final class LocalFile extends BulkInput {
    private static final int REQUEST = 0xFB;

    private final Packets packets;
    private final Link link;
    private final Duration patience;
    private int leftInPacket;
    private boolean continued;
    private boolean ended;
    private boolean broken;

    LocalFile(String name, Packets packets, Link link, Duration patience) throws IOException {
        this.packets = packets;
        this.link = link;
        this.patience = patience;
        packets.begin().oneByte(REQUEST).text(name);
        packets.finish();
        packets.flush();
    }

    @Override
    public synchronized int read(byte[] target, int offset, int length) throws IOException {
        if (broken) {
            throw new IOException("The client stopped sending the file");
        }
        link.expireIn(patience);
        try {
            while (leftInPacket == 0 && !ended) {
                leftInPacket = packets.readHeader();
                ended = leftInPacket == 0 && !continued;
                continued = leftInPacket == Packets.FULL;
            }
            int count = ended ? -1 : packets.readSome(target, offset, Math.min(length, leftInPacket));
            leftInPacket -= Math.max(count, 0);
            return count;
        } catch (IOException failure) {
            broken = true;
            // Not an EOFException, which a reader might take for the end of the file.
            throw new IOException("The client stopped sending the file", failure);
        } finally {
            link.relax();
        }
    }

    /** The client sends the whole file before it reads any reply, even if the load has failed. */
    void drain() throws IOException {
        transferTo(OutputStream.nullOutputStream());
    }
}
