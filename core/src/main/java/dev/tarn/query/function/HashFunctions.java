package dev.tarn.query.function;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.tarn.query.plan.Scalar;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.XXHash32;
import org.bouncycastle.crypto.digests.SM3Digest;

/** Digests are in hexadecimal. Of several arguments to a hash, the hash of each seeds that of the next. */
final class HashFunctions {
    private HashFunctions() {}

    static void define(Entries table) {
        digests(table);
        table.add("crc32(s bytes) bigint", "The CRC-32 checksum.").java(row -> {
            CRC32 checksum = new CRC32();
            checksum.update(row.bytes(0));
            return checksum.getValue();
        });
        table.add("murmur_hash3_32(values bytes...) int", "MurmurHash3; the hash of each value seeds that of the next.")
                .java(row -> chained(row, Murmur.SEED, (bytes, seed) -> Murmur.narrow(bytes, (int) seed)));
        table.add("murmur_hash3_64(values bytes...) bigint", "Doris's own 64-bit form of `murmur_hash3_32`.")
                .java(row -> chained(row, 0, Murmur::wide));
        table.add("murmur_hash3_64_v2(values bytes...) bigint", "The first half of the 128-bit MurmurHash3.")
                .java(row -> chained(row, 0, Murmur::firstHalf));
        table.add("xxhash_32(values bytes...) int", "XXH32.")
                .java(row -> chained(row, 0, (bytes, seed) -> {
                    XXHash32 hash = new XXHash32((int) seed);
                    hash.update(bytes, 0, bytes.length);
                    return (int) hash.getValue();
                }));
        table.add("xxhash_64 xxhash3_64(values bytes...) bigint", "The 64-bit XXH3.")
                .java(row -> chained(
                        row,
                        0,
                        (bytes, seed) ->
                                (seed == 0 ? Hashing.xxh3_64() : Hashing.xxh3_64(seed)).hashBytesToLong(bytes)));
    }

    private static void digests(Entries table) {
        table.add("md5(s bytes) text", "The MD5 digest, in hexadecimal.").builtIn();
        table.add("md5sum(values bytes...) text", "The MD5 digest of the values joined.")
                .bind(call ->
                        call.arguments().stream().allMatch(value -> value.type().isText())
                                ? call.call("md5", call.functions().scalar("concat", call.arguments()))
                                : call.java(row -> DigestUtils.md5Hex(Bytes.joined(row))));
        table.add("sha1 sha(s bytes) text", "The SHA-1 digest.").builtIn();
        table.add("sha2(s bytes, bits int) text", "The SHA-2 digest of 224, 256, 384 or 512 bits.")
                .bind(HashFunctions::sha2);
        table.add("sm3 sm3sum(values bytes...) text", "The SM3 digest of the values joined.")
                .java(row -> HexFormat.of().formatHex(sm3(Bytes.joined(row))));
        table.add("password(s text) text", "The hash that MySQL's native login keeps of a password.")
                .sql("'*' || upper(sha1(unhex(sha1($s))))");
    }

    private static byte[] sm3(byte[] message) {
        SM3Digest digest = new SM3Digest();
        byte[] result = new byte[digest.getDigestSize()];
        digest.update(message, 0, message.length);
        digest.doFinal(result, 0);
        return result;
    }

    private static Scalar sha2(CallSite call) {
        long bits = (Long) call.requireKnown(1);
        if (!List.of(224L, 256L, 384L, 512L).contains(bits)) {
            throw call.invalid(1, "is " + bits, "Ask for 224, 256, 384 or 512.");
        }
        return bits == 256
                ? call.sql("sha256($s)")
                : call.java(row -> new DigestUtils("SHA-" + row.integer(1)).digestAsHex(row.bytes(0)));
    }

    private interface Seeded {
        long hash(byte[] bytes, long seed);
    }

    private static long chained(Row row, long seed, Seeded function) {
        long hash = seed;
        for (int i = 0; i < row.size(); i++) {
            hash = function.hash(row.bytes(i), hash);
        }
        return hash;
    }
}
