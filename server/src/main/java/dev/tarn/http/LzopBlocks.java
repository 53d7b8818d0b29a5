package dev.tarn.http;

import io.airlift.compress.lzo.LzoDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;

/** The files of the lzop program, one after another: a header, blocks with their checksums, and a length of 0. */
final class LzopBlocks extends BlockStream {
    private static final byte[] MAGIC = HexFormat.of().parseHex("894c5a4f000d0a1a0a");
    private static final int OLDEST_VERSION = 0x0940;
    // The header's flags.
    private static final int CONTENT_ADLER = 0x1;
    private static final int PACKED_ADLER = 0x2;
    private static final int CONTENT_CRC = 0x100;
    private static final int PACKED_CRC = 0x200;
    private static final int EXTRA_FIELD_OR_FILTER = 0x40 | 0x800;

    private int flags;
    private boolean inFile;

    LzopBlocks(InputStream packed) throws IOException {
        super(packed, new LzoDecompressor());
        readHeader();
    }

    @Override
    ByteBuffer nextBlock() throws IOException {
        if (!inFile) {
            readHeader();
        }
        int length = packed.readInt();
        inFile = length != 0;
        if (!inFile) {
            return ByteBuffer.allocate(0);
        }
        int packedLength = packed.readInt();
        int adler = has(CONTENT_ADLER) ? packed.readInt() : 0;
        int crc = has(CONTENT_CRC) ? packed.readInt() : 0;
        // A block that would not shrink is stored as it is.
        boolean compressed = packedLength < length;
        if (compressed) {
            packed.skipNBytes((long) Integer.BYTES * Integer.bitCount(flags & (PACKED_ADLER | PACKED_CRC)));
        }
        ByteBuffer content =
                compressed ? unpack(readBytes(packedLength), length) : ByteBuffer.wrap(readBytes(packedLength));
        if (content.remaining() != length
                || (has(CONTENT_ADLER) && sum(new Adler32(), content) != adler)
                || (has(CONTENT_CRC) && sum(new CRC32(), content) != crc)) {
            throw new IOException("a block does not match its length or checksum");
        }
        return content;
    }

    @Override
    boolean isWhole() {
        return !inFile;
    }

    private void readHeader() throws IOException {
        if (!Arrays.equals(packed.readNBytes(MAGIC.length), MAGIC) || packed.readUnsignedShort() < OLDEST_VERSION) {
            throw new IOException("it is not a file of lzop 0.94 or later");
        }
        // Two more versions, the method and the level. One decompressor reads every method.
        packed.skipNBytes(6);
        flags = packed.readInt();
        if (has(EXTRA_FIELD_OR_FILTER)) {
            throw new IOException("it was made with lzop's --filter, or has an extra field");
        }
        // The file's mode and time, then its name and the header's checksum.
        packed.skipNBytes(12);
        packed.skipNBytes(packed.readUnsignedByte() + (long) Integer.BYTES);
        inFile = true;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    private static int sum(Checksum checksum, ByteBuffer content) {
        checksum.update(content.duplicate());
        return (int) checksum.getValue();
    }
}
