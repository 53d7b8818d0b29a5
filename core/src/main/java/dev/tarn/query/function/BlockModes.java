package dev.tarn.query.function;

import java.util.Arrays;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.BufferedBlockCipher;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.DefaultBufferedBlockCipher;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.engines.SM4Engine;
import org.bouncycastle.crypto.modes.CBCBlockCipher;
import org.bouncycastle.crypto.modes.CFBBlockCipher;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.modes.GCMModeCipher;
import org.bouncycastle.crypto.modes.OFBBlockCipher;
import org.bouncycastle.crypto.modes.SICBlockCipher;
import org.bouncycastle.crypto.paddings.PaddedBufferedBlockCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;
import org.jspecify.annotations.Nullable;

/** AES or SM4 with one key, in one direction. Bouncy Castle does the work, as the JDK has no SM4. */
final class BlockModes {
    private static final int BLOCK = 16;
    private static final int GCM_VECTOR = 12;

    private final BlockCipher cipher;
    private final KeyParameter key;
    private final boolean forward;

    BlockModes(String cipherName, byte[] key, boolean forward) {
        this.cipher = cipherName.equals("AES") ? AESEngine.newInstance() : new SM4Engine();
        this.key = new KeyParameter(key);
        this.forward = forward;
    }

    /** Null where the padding or the tag is wrong, as it mostly is under another key. */
    byte @Nullable [] apply(String mode, byte[] data, byte[] vector, byte[] associated) {
        CipherParameters chained = new ParametersWithIV(key, vector);
        try {
            return switch (mode) {
                case "ECB" -> padded(cipher, key, data);
                case "CBC" -> padded(CBCBlockCipher.newInstance(cipher), chained, data);
                case "CFB", "CFB128" -> stream(CFBBlockCipher.newInstance(cipher, BLOCK * Byte.SIZE), chained, data);
                case "CFB8" -> stream(CFBBlockCipher.newInstance(cipher, Byte.SIZE), chained, data);
                case "CFB1" -> bitByBit(data, vector);
                case "OFB" -> stream(new OFBBlockCipher(cipher, BLOCK * Byte.SIZE), chained, data);
                case "CTR" -> stream(SICBlockCipher.newInstance(cipher), chained, data);
                case "GCM" -> authenticated(data, vector, associated);
                default -> throw new IllegalArgumentException(mode);
            };
        } catch (InvalidCipherTextException wrongKey) {
            return null;
        }
    }

    private byte @Nullable [] padded(BlockCipher mode, CipherParameters parameters, byte[] data)
            throws InvalidCipherTextException {
        boolean whole = forward || (data.length > 0 && data.length % BLOCK == 0);
        return whole ? run(new PaddedBufferedBlockCipher(mode), parameters, data) : null;
    }

    private byte[] stream(BlockCipher mode, CipherParameters parameters, byte[] data)
            throws InvalidCipherTextException {
        return run(new DefaultBufferedBlockCipher(mode), parameters, data);
    }

    private byte[] run(BufferedBlockCipher mode, CipherParameters parameters, byte[] data)
            throws InvalidCipherTextException {
        mode.init(forward, parameters);
        byte[] out = new byte[mode.getOutputSize(data.length)];
        int length = mode.processBytes(data, 0, data.length, out, 0);
        return Arrays.copyOf(out, length + mode.doFinal(out, length));
    }

    /** What is encrypted begins with its vector and ends with its tag. */
    private byte @Nullable [] authenticated(byte[] data, byte[] vector, byte[] associated)
            throws InvalidCipherTextException {
        if (!forward && data.length < GCM_VECTOR + BLOCK) {
            return null;
        }
        byte[] nonce = Arrays.copyOf(forward ? vector : data, GCM_VECTOR);
        GCMModeCipher mode = GCMBlockCipher.newInstance(cipher);
        mode.init(forward, new AEADParameters(key, BLOCK * Byte.SIZE, nonce, associated));
        int from = forward ? 0 : GCM_VECTOR;
        int to = forward ? GCM_VECTOR : 0;
        byte[] out = Arrays.copyOf(nonce, to + mode.getOutputSize(data.length - from));
        mode.doFinal(out, to + mode.processBytes(data, from, data.length - from, out, to));
        return out;
    }

    /** CFB1, which neither the library nor the JDK has. */
    private byte[] bitByBit(byte[] input, byte[] vector) {
        cipher.init(true, key);
        byte[] data = input.clone();
        byte[] secret = forward ? data : input;
        byte[] register = vector.clone();
        byte[] keys = new byte[BLOCK];
        for (int at = 0; at < data.length; at++) {
            for (int place = Byte.SIZE - 1; place >= 0; place--) {
                cipher.processBlock(register, 0, keys, 0);
                data[at] ^= (byte) ((keys[0] >> 7 & 1) << place);
                shiftIn(register, secret[at] >> place & 1);
            }
        }
        return data;
    }

    private static void shiftIn(byte[] register, int bit) {
        for (int i = 0; i < BLOCK; i++) {
            register[i] = (byte) (register[i] << 1 | (i + 1 < BLOCK ? register[i + 1] >> 7 & 1 : bit));
        }
    }
}
