package dev.tarn.session.access;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Password hashes. Their form, SHA-1 taken twice, is the one that {@code mysql_native_password} needs. */
public final class Passwords {
    private static final int HASH_BYTES = 20;

    private Passwords() {}

    /** Empty for an empty password. */
    public static String hash(String password) {
        return password.isEmpty() ? "" : text(sha1(sha1(password.getBytes(StandardCharsets.UTF_8))));
    }

    public static boolean isHash(String text) {
        return text.matches("(\\*[0-9A-F]{40})?");
    }

    public static boolean matches(String hash, String password) {
        return same(hash(password), hash);
    }

    /** The answer is SHA1(password) XOR SHA1(seed, hash), or empty for an empty password. */
    public static boolean matchesScramble(String hash, byte[] seed, byte[] answer) {
        if (answer.length != HASH_BYTES) {
            return answer.length == 0 && hash.isEmpty();
        }
        byte[] unmasked = sha1(
                seed, hash.isEmpty() ? new byte[HASH_BYTES] : HexFormat.of().parseHex(hash.substring(1)));
        for (int i = 0; i < HASH_BYTES; i++) {
            unmasked[i] ^= answer[i];
        }
        return same(text(sha1(unmasked)), hash);
    }

    private static boolean same(String offered, String stored) {
        return MessageDigest.isEqual(offered.getBytes(StandardCharsets.UTF_8), stored.getBytes(StandardCharsets.UTF_8));
    }

    private static String text(byte[] hash) {
        return "*" + HexFormat.of().withUpperCase().formatHex(hash);
    }

    private static byte[] sha1(byte[]... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-1");
            for (byte[] part : parts) {
                digest.update(part);
            }
            return digest.digest();
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("Every Java has SHA-1", impossible);
        }
    }
}
