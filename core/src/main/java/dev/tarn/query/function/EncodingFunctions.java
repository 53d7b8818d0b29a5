package dev.tarn.query.function;

import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.math.BigInteger;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text is always UTF-8, so decoded bytes that are not UTF-8 fail the statement rather than change. */
final class EncodingFunctions {
    private static final Pattern HEXADECIMAL = Pattern.compile("\\p{XDigit}*");

    private EncodingFunctions() {}

    static void define(Entries table) {
        table.add("hex(n bigint) text", "The number, or the bytes of the text, in hexadecimal.")
                .builtIn();
        table.add("hex(s text) text").builtIn();
        table.add("unhex(s text) text", "The text that the digits spell, or empty text if they spell none.")
                .java(row -> Objects.requireNonNullElse(unhex(row.text(0)), ""));
        table.add("unhex_null(s text) text?", "The text that the digits spell, or NULL.")
                .java(row -> unhex(row.text(0)));
        table.add(
                        "char(codes int...) text?",
                        "The text whose UTF-8 bytes the numbers hold, or NULL if they spell none.")
                .javaWithNulls(EncodingFunctions::spelled);
        table.add("bin(n bigint) text", "The number in binary.").builtIn();
        table.add(
                        "conv(n text, from_base int, to_base int) text?",
                        "A 64-bit number in another base from 2 to 36; signed if `to_base` is negative.")
                .java(row -> inBase(row.text(0), row.integer(1), row.integer(2)));
        table.add("to_base64(s text) text", "The bytes in Base64.").sql("to_base64(encode($s))");
        table.add("from_base64(s text) text?", "The text that the Base64 spells, or NULL.")
                .java(row -> fromBase64(row.text(0)));
        table.add("url_encode(s text) text", "Escaped as in a form's query string.")
                .java(row -> URLEncoder.encode(row.text(0), StandardCharsets.UTF_8));
        table.add("url_decode(s text) text", "With the escapes of a query string undone.")
                .sql("url_decode(replace($s, '+', ' '))");
        table.add("md5(s text) text", "The MD5 digest, in hexadecimal.").builtIn();
        table.add("md5sum(texts text...) text", "The MD5 digest of the texts joined.")
                .bind(call -> call.call("md5", call.functions().scalar("concat", call.arguments())));
        table.add("sha1 sha(s text) text", "The SHA-1 digest.").builtIn();
        table.add("sha2(s text, bits int) text", "The SHA-2 digest of 224, 256, 384 or 512 bits.")
                .sqlWhere("$bits = 256", "sha256($s)", EncodingFunctions::sha2);
        table.add("crc32(s text) bigint", "The CRC-32 checksum.")
                .java(row -> Hashing.crc32().hashBytes(row.bytes(0)).padToLong());
        table.add("murmur_hash3_32(texts text...) int", "MurmurHash3; the hash of each text seeds that of the next.")
                .java(row -> chained(row, Murmur.SEED, (bytes, seed) -> (long) Murmur.narrow(bytes, seed.intValue())));
        table.add("murmur_hash3_64(texts text...) bigint", "Doris's 64-bit form of `murmur_hash3_32`.")
                .java(row -> chained(row, 0, Murmur::wide));
        table.add("uuid() text", "A random UUID.").bind(call -> call.varying("uuid()"));
    }

    private static @Nullable String spelled(Row row) {
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < row.size(); i++) {
            String code = row.isNull(i) ? "" : Integer.toHexString((int) row.integer(i));
            digits.append(code.length() % 2 == 0 ? code : "0" + code);
        }
        byte[] bytes = HexFormat.of().parseHex(digits);
        return Utf8.isWellFormed(bytes) ? utf8(bytes) : null;
    }

    private static long chained(Row row, long seed, BiFunction<byte[], Long, Long> function) {
        long hash = seed;
        for (int i = 0; i < row.size(); i++) {
            hash = function.apply(row.bytes(i), hash);
        }
        return hash;
    }

    private static @Nullable String unhex(String digits) {
        boolean valid = !digits.isEmpty()
                && digits.length() % 2 == 0
                && HEXADECIMAL.matcher(digits).matches();
        return valid ? utf8(HexFormat.of().parseHex(digits)) : null;
    }

    private static @Nullable String fromBase64(String encoded) {
        try {
            return encoded.length() % 4 == 0 ? utf8(Base64.getDecoder().decode(encoded)) : null;
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }

    private static String utf8(byte[] bytes) {
        if (!Utf8.isWellFormed(bytes)) {
            throw new TarnException(
                    ErrorCode.INVALID_VALUE,
                    "The decoded bytes are not UTF-8 text",
                    "Keep binary data in its encoded form.");
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static String sha2(Row row) {
        long bits = row.integer(1);
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-" + (bits < 224 ? 0 : bits))
                            .digest(row.bytes(0)));
        } catch (NoSuchAlgorithmException unknown) {
            throw new TarnException(
                            ErrorCode.INVALID_ARGUMENT,
                            "sha2 has no digest of " + bits + " bits",
                            "Ask for 224, 256, 384 or 512.")
                    .because(unknown);
        }
    }

    /** Reads as many digits as are valid, and stops at the largest unsigned number. */
    private static @Nullable String inBase(String text, long fromBase, long toBase) {
        int from = (int) Math.abs(fromBase);
        int to = (int) Math.abs(toBase);
        if (Math.min(from, to) < Character.MIN_RADIX || Math.max(from, to) > Character.MAX_RADIX) {
            return null;
        }
        String signed = text.strip();
        boolean negative = signed.startsWith("-");
        BigInteger largest = BigInteger.ONE.shiftLeft(Long.SIZE).subtract(BigInteger.ONE);
        BigInteger size = BigInteger.ZERO;
        for (int i = negative || signed.startsWith("+") ? 1 : 0;
                i < signed.length() && Character.digit(signed.charAt(i), from) >= 0;
                i++) {
            size = size.multiply(BigInteger.valueOf(from))
                    .add(BigInteger.valueOf(Character.digit(signed.charAt(i), from)))
                    .min(largest);
        }
        long value = negative ? -size.longValue() : size.longValue();
        return (toBase < 0 ? Long.toString(value, to) : Long.toUnsignedString(value, to)).toUpperCase(Locale.ROOT);
    }
}
