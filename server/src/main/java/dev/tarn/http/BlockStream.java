package dev.tarn.http;

import dev.tarn.formats.BulkInput;
import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * Unpacks data that comes in blocks with their lengths before them. The library's own streams would allocate whatever
 * those lengths say.
 */
abstract class BlockStream extends BulkInput {
    /** Sixty-four times what lzop and Hadoop write. */
    static final int MOST_BLOCK_BYTES = 16 << 20;

    final DataInputStream packed;
    private final Decompressor decompressor;
    private ByteBuffer block = ByteBuffer.allocate(0);
    private byte[] buffer = new byte[0];

    /** The input must support {@link InputStream#mark}. */
    BlockStream(InputStream packed, Decompressor decompressor) {
        this.packed = new DataInputStream(packed);
        this.decompressor = decompressor;
    }

    /** The next bytes of the content, which may be none. */
    abstract ByteBuffer nextBlock() throws IOException;

    /** Whether the input may end here. */
    abstract boolean isWhole();

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (!block.hasRemaining()) {
            if (isWhole() && isAtEnd()) {
                return -1;
            }
            try {
                block = nextBlock();
            } catch (EOFException early) {
                throw new IOException("it ends inside a compressed block", early);
            }
        }
        int count = Math.min(length, block.remaining());
        block.get(target, offset, count);
        return count;
    }

    byte[] readBytes(int length) throws IOException {
        byte[] bytes = packed.readNBytes(checked(length));
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    /** The result is valid until the next call. */
    ByteBuffer unpack(byte[] bytes, int mostBytes) throws IOException {
        if (buffer.length < checked(mostBytes)) {
            buffer = new byte[mostBytes];
        }
        try {
            return ByteBuffer.wrap(buffer, 0, decompressor.decompress(bytes, 0, bytes.length, buffer, 0, mostBytes));
        } catch (MalformedInputException | IllegalArgumentException damaged) {
            throw new IOException("a compressed block is damaged", damaged);
        }
    }

    private boolean isAtEnd() throws IOException {
        packed.mark(1);
        boolean atEnd = packed.read() < 0;
        packed.reset();
        return atEnd;
    }

    private static int checked(int length) throws IOException {
        if (length < 0 || length > MOST_BLOCK_BYTES) {
            throw new IOException("a block is larger than 16 MB, or compress_type is wrong");
        }
        return length;
    }
}
