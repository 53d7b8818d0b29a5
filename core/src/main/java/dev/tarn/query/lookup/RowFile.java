package dev.tarn.query.lookup;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.hash.Hashing;
import dev.tarn.catalog.ValueCodec;
import dev.tarn.types.Rows;
import dev.tarn.types.Values;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A data file's rows in small blocks, of which one read finds a key. The first key of each block stays in memory. */
final class RowFile implements Closeable {
    /** What each block costs in memory, with a short key. */
    static final int HEAP_BYTES_PER_BLOCK = 64;

    static final int ROWS_PER_BLOCK = 64;

    /** Beyond this, the engine is the faster way. */
    private static final int MOST_BLOCKS_PER_KEY = 16;

    /** Each look-up holds a whole block in memory. */
    private static final int MOST_BLOCK_BYTES = 1 << 20;

    interface Finder {
        void found(long position, List<@Nullable Object> row);
    }

    @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
    private record Block(byte[] firstKey, long offset, int length, int checksum) {}

    private final FileChannel channel;
    private final int keyCount;
    private final List<Block> blocks = new ArrayList<>();
    private long rows;
    private long bytes;
    private long heapBytes;

    private RowFile(FileChannel channel, int keyCount) {
        this.channel = channel;
        this.keyCount = keyCount;
    }

    /** The bytes that a file may take. */
    record Room(long disk, long heap) {}

    /**
     * Empty if the rows are not in the order of their first {@code keyCount} columns, are too wide, or outgrow the room.
     * The file goes when it is closed.
     */
    static Optional<RowFile> write(Path path, Rows rows, int keyCount, Room room) throws IOException {
        RowFile file = new RowFile(FileChannel.open(path, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE), keyCount);
        boolean whole = false;
        try {
            whole = file.fill(rows, room);
            return whole ? Optional.of(file) : Optional.empty();
        } finally {
            if (!whole) {
                file.close();
            }
        }
    }

    long rows() {
        return rows;
    }

    long bytes() {
        return bytes;
    }

    long heapBytes() {
        return heapBytes;
    }

    /** Gives each row that has this key. False if they are too many, and it has given none. */
    boolean find(List<Object> key, Finder finder) throws IOException {
        int after = countBelow(
                blocks.size(),
                block -> compare(ValueCodec.decode(blocks.get(block).firstKey()), key) < 0);
        int first = Math.max(0, after - 1);
        while (after < blocks.size()
                && compare(ValueCodec.decode(blocks.get(after).firstKey()), key) == 0) {
            if (++after - first > MOST_BLOCKS_PER_KEY) {
                return false;
            }
        }
        for (int block = first; block < after; block++) {
            List<@Nullable Object> encoded = read(blocks.get(block));
            IntFunction<List<@Nullable Object>> rows =
                    index -> ValueCodec.decode((byte[]) Objects.requireNonNull(encoded.get(index)));
            for (int row = countBelow(encoded.size(), index -> compare(rows.apply(index), key) < 0);
                    row < encoded.size();
                    row++) {
                List<@Nullable Object> values = rows.apply(row);
                if (compare(values, key) != 0) {
                    break;
                }
                finder.found((long) block * ROWS_PER_BLOCK + row, values);
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private boolean fill(Rows rows, Room room) throws IOException {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
        // Rows are encoded one by one, so that a search decodes only those that it looks at.
        List<byte[]> block = new ArrayList<>();
        long blockBytes = 0;
        List<@Nullable Object> last = null;
        while (rows.next()) {
            List<@Nullable Object> row = new ArrayList<>(rows.fields().size());
            for (int column = 0; column < rows.fields().size(); column++) {
                row.add(rows.get(column));
            }
            byte[] encoded = ValueCodec.encode(row);
            blockBytes += encoded.length;
            if ((last != null && compare(last, row) > 0)
                    || blockBytes > Math.min(MOST_BLOCK_BYTES, room.disk() - bytes)
                    || heapBytes > room.heap()) {
                return false;
            }
            last = row;
            block.add(encoded);
            if (block.size() == ROWS_PER_BLOCK) {
                append(block, out);
                blockBytes = 0;
            }
        }
        if (!block.isEmpty()) {
            append(block, out);
        }
        out.flush();
        return true;
    }

    private void append(List<byte[]> rows, OutputStream out) throws IOException {
        byte[] encoded = ValueCodec.encode(rows);
        byte[] firstKey = ValueCodec.encode(ValueCodec.decode(rows.get(0)).subList(0, keyCount));
        blocks.add(new Block(firstKey, bytes, encoded.length, checksum(encoded)));
        out.write(encoded);
        bytes += encoded.length;
        heapBytes += HEAP_BYTES_PER_BLOCK + firstKey.length;
        this.rows += rows.size();
        rows.clear();
    }

    private List<@Nullable Object> read(Block block) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(block.length());
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, block.offset() + buffer.position()) < 0) {
                throw new EOFException();
            }
        }
        if (checksum(buffer.array()) != block.checksum()) {
            throw new IOException("A block of a row file is damaged");
        }
        return ValueCodec.decode(buffer.array());
    }

    private int compare(List<?> row, List<?> key) {
        return Values.compareTuples(row.subList(0, keyCount), key.subList(0, keyCount));
    }

    /** How many of the indexes pass a test that holds up to some index, and for none after. */
    private static int countBelow(int size, IntPredicate below) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (below.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static int checksum(byte[] bytes) {
        return Hashing.crc32c().hashBytes(bytes).asInt();
    }
}
