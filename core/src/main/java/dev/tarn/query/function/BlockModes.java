package dev.tarn.query.function;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The modes of operation over a cipher of 16-byte blocks. The JDK's own serve only its ciphers, and lack CFB1. */
final class BlockModes {
    static final int BLOCK = 16;

    private BlockModes() {}

    /** CBC, or ECB without a vector. The end is padded as in PKCS #7. */
    static byte[] encryptBlocks(UnaryOperator<byte[]> cipher, byte[] plain, byte @Nullable [] vector) {
        byte[] data = Arrays.copyOf(plain, plain.length / BLOCK * BLOCK + BLOCK);
        Arrays.fill(data, plain.length, data.length, (byte) (data.length - plain.length));
        byte[] last = vector;
        for (int at = 0; at < data.length; at += BLOCK) {
            if (vector != null && last != null) {
                mix(data, at, last);
            }
            last = cipher.apply(Arrays.copyOfRange(data, at, at + BLOCK));
            System.arraycopy(last, 0, data, at, BLOCK);
        }
        return data;
    }

    /** Null where the padding is wrong, as it mostly is under another key. */
    static byte @Nullable [] decryptBlocks(UnaryOperator<byte[]> inverse, byte[] secret, byte @Nullable [] vector) {
        if (secret.length == 0 || secret.length % BLOCK != 0) {
            return null;
        }
        byte[] data = new byte[secret.length];
        for (int at = 0; at < data.length; at += BLOCK) {
            mix(data, at, inverse.apply(Arrays.copyOfRange(secret, at, at + BLOCK)));
            if (vector != null) {
                mix(data, at, at == 0 ? vector : Arrays.copyOfRange(secret, at - BLOCK, at));
            }
        }
        int padding = data[data.length - 1];
        boolean padded = padding >= 1
                && padding <= BLOCK
                && IntStream.range(data.length - padding, data.length).allMatch(i -> data[i] == padding);
        return padded ? Arrays.copyOf(data, data.length - padding) : null;
    }

    /** OFB, or CTR if it counts. Each is its own inverse. */
    static byte[] stream(UnaryOperator<byte[]> cipher, byte[] input, byte[] vector, boolean counts) {
        byte[] data = input.clone();
        byte[] register = vector.clone();
        for (int at = 0; at < data.length; at += BLOCK) {
            byte[] keys = cipher.apply(register);
            mix(data, at, keys);
            register = counts ? incremented(register) : keys;
        }
        return data;
    }

    /** CFB with 1, 8 or 128 bits fed back at a time. */
    static byte[] feedback(UnaryOperator<byte[]> cipher, byte[] input, byte[] vector, int bits, boolean forward) {
        byte[] data = input.clone();
        byte[] secret = forward ? data : input;
        byte[] register = vector.clone();
        for (long bit = 0; bit < (long) Byte.SIZE * data.length; bit += bits) {
            int at = (int) (bit / Byte.SIZE);
            byte[] keys = cipher.apply(register);
            if (bits == 1) {
                int place = Byte.SIZE - 1 - (int) (bit % Byte.SIZE);
                data[at] ^= (byte) ((keys[0] >> 7 & 1) << place);
                shiftIn(register, secret[at] >> place & 1);
            } else {
                int step = Math.min(bits / Byte.SIZE, data.length - at);
                mix(data, at, Arrays.copyOf(keys, step));
                System.arraycopy(register, step, register, 0, BLOCK - step);
                System.arraycopy(secret, at, register, BLOCK - step, step);
            }
        }
        return data;
    }

    private static void shiftIn(byte[] register, int bit) {
        for (int i = 0; i < BLOCK; i++) {
            register[i] = (byte) (register[i] << 1 | (i + 1 < BLOCK ? register[i + 1] >> 7 & 1 : bit));
        }
    }

    private static byte[] incremented(byte[] counter) {
        for (int i = BLOCK - 1; i >= 0; i--) {
            if (++counter[i] != 0) {
                break;
            }
        }
        return counter;
    }

    private static void mix(byte[] data, int at, byte[] keys) {
        for (int i = 0; i < keys.length && at + i < data.length; i++) {
            data[at + i] ^= keys[i];
        }
    }
}
