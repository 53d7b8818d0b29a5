package dev.tarn.query.function;

import com.google.common.primitives.UnsignedLong;
import java.math.BigInteger;

/** The 64-bit Mersenne Twister, from which Doris draws its seeded random numbers. Words are made as they are needed. */
final class Twister {
    private static final int WORDS = 312;
    private static final int MIDDLE = 156;

    private final long[] state = new long[WORDS];
    private int at;

    Twister(long seed) {
        state[0] = seed;
        for (int i = 1; i < WORDS; i++) {
            state[i] = 6364136223846793005L * (state[i - 1] ^ (state[i - 1] >>> 62)) + i;
        }
    }

    /** From 0 up to 1. */
    double fraction() {
        return Math.min(Math.scalb(UnsignedLong.fromLongBits(next()).doubleValue(), -Long.SIZE), Math.nextDown(1.0));
    }

    /** From {@code low} to {@code high}. */
    long between(long low, long high) {
        BigInteger choices =
                BigInteger.valueOf(high).subtract(BigInteger.valueOf(low)).add(BigInteger.ONE);
        return low
                + UnsignedLong.fromLongBits(next())
                        .bigIntegerValue()
                        .multiply(choices)
                        .shiftRight(Long.SIZE)
                        .longValue();
    }

    private long next() {
        long joined = (state[at] & -1L << 31) | (state[(at + 1) % WORDS] & Integer.MAX_VALUE);
        long draw = state[(at + MIDDLE) % WORDS] ^ (joined >>> 1) ^ ((joined & 1) * 0xB5026F5AA96619E9L);
        state[at] = draw;
        at = (at + 1) % WORDS;
        draw ^= (draw >>> 29) & 0x5555555555555555L;
        draw ^= (draw << 17) & 0x71D67FFFEDA60000L;
        draw ^= (draw << 37) & 0xFFF7EEE000000000L;
        return draw ^ (draw >>> 43);
    }
}
