package dev.tarn.schema;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A Bloom filter in pages. All the bits of a hash lie in one page, so a look-up reads only that. A page's first byte
 * says how many bits each hash sets. This is part of the storage format.
 */
public final class BloomPages {
    /** A filter of this many hashes in the most bytes is wrong one time in seven. One of more is not worth keeping. */
    private static final int MOST_HASHES = 1 << 21;

    private static final int MOST_BYTES = 1 << 20;
    private static final int PAGE_BYTES = 8_000;
    private static final int MOST_PROBES = 13;

    private final FileFilter filter;
    /** An open hash table, in which 0 marks a free slot. */
    private long[] slots = new long[256];

    private int count;
    private boolean hasZero;

    public BloomPages(FileFilter filter) {
        this.filter = filter;
    }

    public void add(long hash) {
        if (hash == 0) {
            hasZero = true;
        } else if (!isFull() && put(slots, hash) && ++count > slots.length / 2 && !isFull()) {
            long[] wider = new long[slots.length * 2];
            stored().forEach(held -> put(wider, held));
            slots = wider;
        }
    }

    /** Whether it has given up, and will let every hash through. */
    public boolean isFull() {
        return count > MOST_HASHES;
    }

    public List<byte[]> pages() {
        if (isFull()) {
            return List.of(new byte[] {0, 0});
        }
        double wanted = -count * Math.log(filter.rate()) / Math.pow(Math.log(2), 2) / Byte.SIZE;
        int bytes = (int) Math.min(MOST_BYTES, Math.max(filter.leastBytes(), Math.ceil(wanted)));
        long probes = Math.round(Math.log(2) * bytes * Byte.SIZE / Math.max(1, count));
        int pageCount = (bytes + PAGE_BYTES - 1) / PAGE_BYTES;
        byte[][] pages = new byte[pageCount][1 + (bytes + pageCount - 1) / pageCount];
        for (byte[] page : pages) {
            page[0] = (byte) Math.max(1, Math.min(probes, MOST_PROBES));
        }
        LongStream.concat(stored(), hasZero ? LongStream.of(0) : LongStream.empty())
                .forEach(hash -> set(pages[pageOf(hash, pageCount)], hash));
        return List.of(pages);
    }

    public static int pageOf(long hash, int pages) {
        return scaled(hash, pages);
    }

    /** False only if the hash was never added. The page must be the one that {@link #pageOf} names. */
    public static boolean mayHold(byte[] page, long hash) {
        for (int probe = 0; probe < page[0]; probe++) {
            int bit = bitOf(page, hash, probe);
            if ((page[bit >>> 3] & (1 << (bit & 7))) == 0) {
                return false;
            }
        }
        return true;
    }

    private static void set(byte[] page, long hash) {
        for (int probe = 0; probe < page[0]; probe++) {
            int bit = bitOf(page, hash, probe);
            page[bit >>> 3] |= (byte) (1 << (bit & 7));
        }
    }

    private static int bitOf(byte[] page, long hash, int probe) {
        return Byte.SIZE + scaled(ValueHash.mix(hash + probe), (page.length - 1) * Byte.SIZE);
    }

    /** The upper half of the hash, as a number below the limit. */
    private static int scaled(long hash, int limit) {
        return (int) (((hash >>> Integer.SIZE) * limit) >>> Integer.SIZE);
    }

    private LongStream stored() {
        return Arrays.stream(slots).filter(hash -> hash != 0);
    }

    /** Says whether the hash is new. */
    private static boolean put(long[] table, long hash) {
        int slot = (int) hash & (table.length - 1);
        while (table[slot] != 0 && table[slot] != hash) {
            slot = (slot + 1) & (table.length - 1);
        }
        boolean free = table[slot] == 0;
        table[slot] = hash;
        return free;
    }
}
