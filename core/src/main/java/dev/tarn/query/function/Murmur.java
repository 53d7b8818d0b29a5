package dev.tarn.query.function;

import com.google.common.hash.Hashing;

/** The MurmurHash variants and seeds with which Doris hashes text and fills sketches. */
final class Murmur {
    static final int SEED = 104_729;
    private static final long HLL_SEED = 0xadc83b19L;

    private static final long FIRST_FACTOR = 0x87c37b91114253d5L;
    private static final long SECOND_FACTOR = 0x4cf5ad432745937fL;

    private Murmur() {}

    static long forBitmap(byte[] bytes) {
        return Integer.toUnsignedLong(narrow(bytes, SEED));
    }

    static int narrow(byte[] bytes, int seed) {
        return Hashing.murmur3_32_fixed(seed).hashBytes(bytes).asInt();
    }

    static long forWideBitmap(byte[] bytes) {
        return wide(bytes, 0);
    }

    /** One lane of the 128-bit MurmurHash3, fed eight bytes at a time. */
    static long wide(byte[] bytes, long seed) {
        long hash = seed;
        for (int at = 0; at < bytes.length; at += Long.BYTES) {
            hash ^= Long.rotateLeft(word(bytes, at) * FIRST_FACTOR, 31) * SECOND_FACTOR;
            if (at + Long.BYTES <= bytes.length) {
                hash = Long.rotateLeft(hash, 27) * 5 + 0x52dce729;
            }
        }
        return finished(hash ^ bytes.length);
    }

    /** The first half of the 128-bit MurmurHash3. The libraries take only 32 bits of a seed. */
    static long firstHalf(byte[] bytes, long seed) {
        long first = seed;
        long second = seed;
        for (int at = 0; at < bytes.length; at += 2 * Long.BYTES) {
            boolean whole = at + 2 * Long.BYTES <= bytes.length;
            first ^= Long.rotateLeft(word(bytes, at) * FIRST_FACTOR, 31) * SECOND_FACTOR;
            first = whole ? (Long.rotateLeft(first, 27) + second) * 5 + 0x52dce729 : first;
            second ^= Long.rotateLeft(word(bytes, at + Long.BYTES) * SECOND_FACTOR, 33) * FIRST_FACTOR;
            second = whole ? (Long.rotateLeft(second, 31) + first) * 5 + 0x38495ab5 : second;
        }
        long sum = (first ^ bytes.length) + (second ^ bytes.length);
        return finished(sum) + finished(sum + (second ^ bytes.length));
    }

    private static long finished(long hash) {
        return shifted(shifted(shifted(hash, 33) * 0xff51afd7ed558ccdL, 33) * 0xc4ceb9fe1a85ec53L, 33);
    }

    /** MurmurHash64A. */
    static long forHll(byte[] bytes) {
        long factor = 0xc6a4a7935bd1e995L;
        long hash = HLL_SEED ^ (bytes.length * factor);
        for (int at = 0; at < bytes.length; at += Long.BYTES) {
            long word = word(bytes, at);
            hash ^= at + Long.BYTES <= bytes.length ? shifted(word * factor, 47) * factor : word;
            hash *= factor;
        }
        return shifted(shifted(hash, 47) * factor, 47);
    }

    private static long shifted(long value, int bits) {
        return value ^ (value >>> bits);
    }

    /** Up to eight bytes, lowest first. */
    private static long word(byte[] bytes, int start) {
        long word = 0;
        for (int at = Math.min(start + Long.BYTES, bytes.length) - 1; at >= start; at--) {
            word = word << Byte.SIZE | Byte.toUnsignedLong(bytes[at]);
        }
        return word;
    }
}
