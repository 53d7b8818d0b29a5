package dev.tarn.types;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A HyperLogLog sketch with Doris's registers and estimate, so that both give the same counts. It keeps the hashes
 * themselves while they are few. An HLL value is its encoding: Doris's own serialisation, in Base64.
 */
public final class Hll {
    // The first byte of an encoding.
    private static final byte EMPTY = 0;
    private static final byte HASHES = 1;
    private static final byte SPARSE = 2;
    private static final byte FULL = 3;

    private static final int MOST_HASHES = 160;
    private static final int MOST_SPARSE = 4096;
    private static final int INDEX_BITS = 14;
    private static final int REGISTERS = 1 << INDEX_BITS;

    private final Set<Long> hashes = new TreeSet<>();
    private byte @Nullable [] registers;

    /** The encoding of a sketch with one hash. */
    public static String single(long hash) {
        return Sketches.text(
                Sketches.buffer(2 + Long.BYTES).put(HASHES).put((byte) 1).putLong(hash));
    }

    public static Hll decode(String encoded) {
        return new Hll().include(encoded);
    }

    /** Empty if the text, which may come from anywhere, is not an encoding. */
    public static Optional<Hll> tryDecode(String text) {
        try {
            return Optional.of(decode(text));
        } catch (IllegalArgumentException | BufferUnderflowException | IndexOutOfBoundsException malformed) {
            return Optional.empty();
        }
    }

    /** Merges an encoded sketch into this one. */
    public Hll include(String encoded) {
        ByteBuffer in = Sketches.bytes(encoded);
        switch (in.get()) {
            case EMPTY -> {}
            case HASHES -> {
                for (int left = Byte.toUnsignedInt(in.get()); left > 0; left--) {
                    add(in.getLong());
                }
            }
            case SPARSE -> {
                for (int left = in.getInt(); left > 0; left--) {
                    raise(in.getShort(), in.get());
                }
            }
            case FULL -> {
                for (int index = 0; index < REGISTERS; index++) {
                    raise(index, in.get());
                }
            }
            default -> throw new IllegalArgumentException("Not an HLL");
        }
        if (in.hasRemaining()) {
            throw new IllegalArgumentException("More than an HLL");
        }
        return this;
    }

    public String encode() {
        if (registers == null) {
            ByteBuffer out =
                    Sketches.buffer(2 + hashes.size() * Long.BYTES).put(HASHES).put((byte) hashes.size());
            hashes.forEach(out::putLong);
            return hashes.isEmpty() ? Sketches.EMPTY : Sketches.text(out);
        }
        int used = REGISTERS - zeros(registers);
        if (used > MOST_SPARSE) {
            return Sketches.text(Sketches.buffer(1 + REGISTERS).put(FULL).put(registers));
        }
        ByteBuffer out =
                Sketches.buffer(1 + Integer.BYTES + 3 * used).put(SPARSE).putInt(used);
        for (int index = 0; index < REGISTERS; index++) {
            if (registers[index] != 0) {
                out.putShort((short) index).put(registers[index]);
            }
        }
        return Sketches.text(out);
    }

    /** The sum is in single precision, as Doris's is. */
    public long estimate() {
        if (registers == null) {
            return hashes.size();
        }
        float sum = 0;
        for (byte rank : registers) {
            sum += Math.scalb(1f, -rank);
        }
        float alpha = 0.7213f / (1 + 1.079f / REGISTERS);
        double raw = alpha * REGISTERS * REGISTERS * (1 / sum);
        int zeros = zeros(registers);
        if (raw <= REGISTERS * 2.5 && zeros > 0) {
            return Math.round(REGISTERS * Math.log((double) REGISTERS / zeros));
        }
        return Math.round(raw < 72_000 ? raw - raw * (biasPercent(raw) / 100) : raw);
    }

    /** A curve fitted to the error just above the range of linear counting. */
    private static double biasPercent(double raw) {
        return 5.9119e-18 * Math.pow(raw, 4)
                - 1.4253e-12 * Math.pow(raw, 3)
                + 1.2940e-7 * raw * raw
                - 5.2921e-3 * raw
                + 83.3216;
    }

    private void add(long hash) {
        if (registers == null && (hashes.size() < MOST_HASHES || hashes.contains(hash))) {
            hashes.add(hash);
            return;
        }
        long rest = hash >>> INDEX_BITS | 1L << (Long.SIZE - INDEX_BITS);
        raise((int) (hash & (REGISTERS - 1)), (byte) (Long.numberOfTrailingZeros(rest) + 1));
    }

    private void raise(int index, byte rank) {
        byte[] all = registers;
        if (all == null) {
            all = new byte[REGISTERS];
            registers = all;
            hashes.forEach(this::add);
        }
        all[index] = (byte) Math.max(all[index], rank);
    }

    private static int zeros(byte[] ranks) {
        int zeros = 0;
        for (byte rank : ranks) {
            zeros += rank == 0 ? 1 : 0;
        }
        return zeros;
    }
}
