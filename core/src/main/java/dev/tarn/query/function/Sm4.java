package dev.tarn.query.function;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.function.UnaryOperator;

/** The block cipher of GB/T 32907, in one direction. The JDK has none, and the library that has would slow every start. */
final class Sm4 implements UnaryOperator<byte[]> {
    private static final int ROUNDS = 32;
    private static final int[] FAMILY_KEY = {0xa3b1bac6, 0x56aa3350, 0x677d9197, 0xb27022dc};
    private static final byte[] BOX = HexFormat.of()
            .parseHex("d690e9fecce13db716b614c228fb2c052b679a762abe04c3aa44132649860699"
                    + "9c4250f491ef987a33540b43edcfac62e4b31ca9c908e89580df94fa758f3fa6"
                    + "4707a7fcf37317ba83593c19e6854fa8686b81b27164da8bf8eb0f4b70569d35"
                    + "1e240e5e6358d1a225227c3b01217887d40046579fd327524c3602e7a0c4c89e"
                    + "eabf8ad240c738b5a3f7f2cef96115a1e0ae5da49b341a55ad933230f58cb1e3"
                    + "1df6e22e8266ca60c02923ab0d534e6fd5db3745defd8e2f03ff6a726d6c5b51"
                    + "8d1baf92bbddbc7f11d95c411f105ad80ac13188a5cd7bbd2d74d012b8e5b4b0"
                    + "8969974a0c96777e65b9f109c56ec68418f07dec3adc4d2079ee5f3ed7cb3948");

    private final int[] roundKeys = new int[ROUNDS];

    Sm4(byte[] key, boolean forward) {
        int[] words = words(key);
        for (int i = 0; i < FAMILY_KEY.length; i++) {
            words[i] ^= FAMILY_KEY[i];
        }
        for (int round = 0; round < ROUNDS; round++) {
            int constant = 0;
            for (int i = 0; i < Integer.BYTES; i++) {
                constant = constant << Byte.SIZE | ((4 * round + i) * 7 & 0xff);
            }
            int mixed = substituted(words, round, constant);
            words[round + 4] = words[round] ^ mixed ^ Integer.rotateLeft(mixed, 13) ^ Integer.rotateLeft(mixed, 23);
            roundKeys[forward ? round : ROUNDS - 1 - round] = words[round + 4];
        }
    }

    @Override
    public byte[] apply(byte[] block) {
        int[] words = words(block);
        for (int round = 0; round < ROUNDS; round++) {
            int mixed = substituted(words, round, roundKeys[round]);
            words[round + 4] = words[round]
                    ^ mixed
                    ^ Integer.rotateLeft(mixed, 2)
                    ^ Integer.rotateLeft(mixed, 10)
                    ^ Integer.rotateLeft(mixed, 18)
                    ^ Integer.rotateLeft(mixed, 24);
        }
        ByteBuffer out = ByteBuffer.allocate(block.length);
        for (int i = words.length - 1; out.hasRemaining(); i--) {
            out.putInt(words[i]);
        }
        return out.array();
    }

    /** The block's four words, and room for one more from each round. */
    private static int[] words(byte[] block) {
        int[] words = new int[4 + ROUNDS];
        ByteBuffer.wrap(block).asIntBuffer().get(words, 0, 4);
        return words;
    }

    private static int substituted(int[] words, int round, int key) {
        int word = words[round + 1] ^ words[round + 2] ^ words[round + 3] ^ key;
        int result = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            result |= Byte.toUnsignedInt(BOX[word >>> shift & 0xff]) << shift;
        }
        return result;
    }
}
