package dev.tarn.query.function;

import com.google.common.base.Utf8;
import com.google.common.primitives.Ints;
import dev.tarn.types.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Encodings and compression. {@link Bytes} explains what becomes of decoded bytes that are not UTF-8. */
final class EncodingFunctions {
    private static final String HEXADECIMAL = "regexp_full_match($s, '(?:[[:xdigit:]]{2})+')";
    /** Deflate shrinks nothing by more than this. */
    private static final long BEST_RATIO = 1032;

    private EncodingFunctions() {}

    static void define(Entries table) {
        numbers(table);
        hexadecimal(table);
        base64(table);
        table.add(
                        "sub_binary(b varbinary, start int, n int=2147483647) varbinary",
                        "n bytes from a position, counted from the end if negative.")
                .java(row -> slice(row.bytes(0), row.integer(1), row.integer(2)));
        table.add("compress(s bytes) varbinary", "Its length and then its zlib form, as in MySQL.")
                .java(row -> compressed(row.bytes(0)));
        table.add("uncompress(s bytes) text?", "The inverse of `compress`, or NULL.")
                .decoded(row -> uncompressed(row.bytes(0)));
        table.add("url_encode(s text) text", "Escaped as in a form's query string.")
                .java(row -> URLEncoder.encode(row.text(0), StandardCharsets.UTF_8));
        table.add("url_decode(s text) text", "With the escapes of a query string undone.")
                .sql("url_decode(replace($s, '+', ' '))");
    }

    private static void numbers(Entries table) {
        table.add(
                        "char(codes int...) text?",
                        "The text whose UTF-8 bytes the numbers hold, or NULL if they spell none.")
                .javaWithNulls(EncodingFunctions::spelled);
        table.add("bin(n bigint) text", "The number in binary.").builtIn();
        table.add(
                        "conv(n text, from_base int, to_base int) text?",
                        "A 64-bit number in another base from 2 to 36; signed if `to_base` is negative.")
                .java(row -> inBase(row.text(0), row.integer(1), row.integer(2)));
    }

    private static void hexadecimal(Entries table) {
        table.add("hex(n bigint) text", "The number, or the bytes, in hexadecimal.")
                .builtIn();
        table.add("hex(s bytes) text").builtIn();
        table.add("from_binary from_hex(b varbinary) text", "The bytes in hexadecimal.")
                .builtIn("hex");
        table.add("to_binary to_hex(s text) varbinary?", "The bytes that the hexadecimal digits spell, or NULL.")
                .sql("CASE WHEN " + HEXADECIMAL + " THEN unhex($s) END", row -> unhex(row.text(0)));
        table.add("unhex(s text) text", "The text that the digits spell, or empty text if they spell none.")
                .bind(call -> {
                    CallSite binary = call.returning(DataType.VARBINARY);
                    return Bytes.asText(binary.folded(
                            row -> Objects.requireNonNullElse(unhex(row.text(0)), new byte[0]),
                            binary.sql("unhex(CASE WHEN " + HEXADECIMAL + " THEN $s ELSE left($s, 0) END)")));
                });
        table.add("unhex_null(s text) text?", "The text that the digits spell, or NULL.")
                .bind(call -> Bytes.asText(call.call("to_binary", call.argument(0))));
    }

    private static void base64(Entries table) {
        table.add("to_base64 to_base64_binary(s bytes) text", "The bytes in Base64.")
                .bind(call -> call.sql("to_base64(" + Bytes.blob(call, "$s") + ")"));
        table.add("from_base64_binary(s text) varbinary?", "The bytes that the Base64 spells, or NULL.")
                .sql(
                        "CASE WHEN regexp_full_match($s, '[[:alnum:]+/]*={0,2}') AND strlen($s) % 4 = 0 THEN from_base64($s) END",
                        row -> fromBase64(row.text(0)));
        table.add("from_base64(s text) text?", "The text that the Base64 spells, or NULL.")
                .bind(call -> Bytes.asText(call.call("from_base64_binary", call.argument(0))));
    }

    private static @Nullable String spelled(Row row) {
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < row.size(); i++) {
            String code = row.isNull(i) ? "" : Integer.toHexString((int) row.integer(i));
            digits.append(code.length() % 2 == 0 ? code : "0" + code);
        }
        byte[] bytes = HexFormat.of().parseHex(digits);
        return Utf8.isWellFormed(bytes) ? new String(bytes, StandardCharsets.UTF_8) : null;
    }

    private static byte @Nullable [] unhex(String digits) {
        boolean valid =
                !digits.isEmpty() && digits.length() % 2 == 0 && digits.chars().allMatch(HexFormat::isHexDigit);
        return valid ? HexFormat.of().parseHex(digits) : null;
    }

    private static byte @Nullable [] fromBase64(String encoded) {
        try {
            return encoded.length() % 4 == 0 ? Base64.getDecoder().decode(encoded) : null;
        } catch (IllegalArgumentException notBase64) {
            return null;
        }
    }

    private static byte[] slice(byte[] bytes, long start, long length) {
        long from = start > 0 ? start - 1 : bytes.length + start;
        return from < 0 || from >= bytes.length || length <= 0
                ? new byte[0]
                : Arrays.copyOfRange(bytes, (int) from, (int) Math.min(from + length, bytes.length));
    }

    private static byte[] compressed(byte[] plain) {
        if (plain.length == 0) {
            return plain;
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(Ints.toByteArray(Integer.reverseBytes(plain.length)));
        try (DeflaterOutputStream zlib = new DeflaterOutputStream(out)) {
            zlib.write(plain);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return out.toByteArray();
    }

    private static byte @Nullable [] uncompressed(byte[] packed) {
        if (packed.length <= Integer.BYTES) {
            return packed.length == 0 ? packed : null;
        }
        int length = Integer.reverseBytes(Ints.fromByteArray(packed));
        if (length < 0 || length > BEST_RATIO * packed.length) {
            return null;
        }
        try (InflaterInputStream zlib =
                new InflaterInputStream(new ByteArrayInputStream(packed, Integer.BYTES, packed.length))) {
            byte[] plain = zlib.readNBytes(length);
            return plain.length == length && zlib.read() < 0 ? plain : null;
        } catch (IOException damaged) {
            return null;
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
