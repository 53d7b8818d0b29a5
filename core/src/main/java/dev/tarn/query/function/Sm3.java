package dev.tarn.query.function;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The digest of GB/T 32905. The JDK has none, and the library that has would slow every start. */
final class Sm3 {
    private static final int BLOCK = 64;

    private Sm3() {}

    static byte[] digest(byte[] message) {
        int[] state = {0x7380166f, 0x4914b2b9, 0x172442d7, 0xda8a0600, 0xa96f30bc, 0x163138aa, 0xe38dee4d, 0xb0fb0e4e};
        ByteBuffer padded = ByteBuffer.allocate((message.length + Long.BYTES) / BLOCK * BLOCK + BLOCK);
        padded.put(message)
                .put((byte) 0x80)
                .putLong(padded.capacity() - Long.BYTES, (long) Byte.SIZE * message.length)
                .rewind();
        while (padded.hasRemaining()) {
            compress(state, schedule(padded));
        }
        ByteBuffer digest = ByteBuffer.allocate(state.length * Integer.BYTES);
        digest.asIntBuffer().put(state);
        return digest.array();
    }

    private static int[] schedule(ByteBuffer blocks) {
        int[] words = new int[68];
        for (int i = 0; i < words.length; i++) {
            words[i] = i < 16
                    ? blocks.getInt()
                    : spread(words[i - 16] ^ words[i - 9] ^ Integer.rotateLeft(words[i - 3], 15), 15, 23)
                            ^ Integer.rotateLeft(words[i - 13], 7)
                            ^ words[i - 6];
        }
        return words;
    }

    private static void compress(int[] state, int[] words) {
        int[] r = state.clone();
        for (int round = 0; round < 64; round++) {
            boolean early = round < 16;
            int turned = Integer.rotateLeft(r[0], 12);
            int mixed =
                    Integer.rotateLeft(turned + r[4] + Integer.rotateLeft(early ? 0x79cc4519 : 0x7a879d8a, round), 7);
            int upper = early ? r[0] ^ r[1] ^ r[2] : (r[0] & r[1]) | (r[0] & r[2]) | (r[1] & r[2]);
            int lower = early ? r[4] ^ r[5] ^ r[6] : (r[4] & r[5]) | (~r[4] & r[6]);
            upper += r[3] + (mixed ^ turned) + (words[round] ^ words[round + 4]);
            lower += r[7] + mixed + words[round];
            System.arraycopy(r, 0, r, 1, r.length - 1);
            r[0] = upper;
            r[2] = Integer.rotateLeft(r[2], 9);
            r[4] = spread(lower, 9, 17);
            r[6] = Integer.rotateLeft(r[6], 19);
        }
        Arrays.setAll(state, i -> state[i] ^ r[i]);
    }

    private static int spread(int word, int first, int second) {
        return word ^ Integer.rotateLeft(word, first) ^ Integer.rotateLeft(word, second);
    }
}
