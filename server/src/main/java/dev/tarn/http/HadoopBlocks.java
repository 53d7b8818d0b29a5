package dev.tarn.http;

import io.airlift.compress.Decompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Hadoop's framing: the length of a block's content, then that content in compressed chunks, each after its length. */
final class HadoopBlocks extends BlockStream {
    private long bytesLeftInBlock;

    HadoopBlocks(InputStream packed, Decompressor decompressor) {
        super(packed, decompressor);
    }

    @Override
    ByteBuffer nextBlock() throws IOException {
        if (isWhole()) {
            bytesLeftInBlock = Integer.toUnsignedLong(packed.readInt());
            return ByteBuffer.allocate(0);
        }
        ByteBuffer chunk = unpack(readBytes(packed.readInt()), (int) Math.min(bytesLeftInBlock, MOST_BLOCK_BYTES));
        bytesLeftInBlock -= chunk.remaining();
        return chunk;
    }

    @Override
    boolean isWhole() {
        return bytesLeftInBlock == 0;
    }
}
