package dev.tarn.session;

import dev.tarn.session.access.Passwords;
import java.security.MessageDigest;
import java.util.function.Function;
import java.util.function.Predicate;

/** What a client offers to show that it knows a password. Each kind is checked in constant time. */
public final class Credential {
    private final Predicate<String> fitsHash;

    private Credential(Predicate<String> fitsHash) {
        this.fitsHash = fitsHash;
    }

    /** The password itself, which is empty for a user who has none. */
    public static Credential password(String password) {
        return new Credential(hash -> Passwords.matches(hash, password));
    }

    /** The answer of {@code mysql_native_password} to the server's 20 random bytes. */
    public static Credential scramble(byte[] seed, byte[] answer) {
        return new Credential(hash -> Passwords.matchesScramble(hash, seed, answer));
    }

    /** A signature, which {@code signer} makes again from the password's hash. */
    static Credential signature(byte[] offered, Function<String, byte[]> signer) {
        return new Credential(hash -> MessageDigest.isEqual(offered, signer.apply(hash)));
    }

    boolean fits(String passwordHash) {
        return fitsHash.test(passwordHash);
    }
}
