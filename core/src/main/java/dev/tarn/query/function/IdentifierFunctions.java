package dev.tarn.query.function;

import dev.tarn.types.DataType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** UUIDs, and short texts packed into integers. */
final class IdentifierFunctions {
    private static final String DASHED = "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){4}[0-9a-fA-F]{8}";
    private static final String BARE = "[0-9a-fA-F]{32}";
    private static final Pattern UUID_TEXT = Pattern.compile(DASHED + "|" + BARE);
    private static final int MOST_RANDOM_BYTES = 1 << 20;

    private IdentifierFunctions() {}

    static void define(Entries table) {
        table.add("uuid() text", "A random UUID.").bind(call -> call.varying("uuid()"));
        table.add("uuid_numeric() largeint", "A random UUID as a number.")
                .bind(call -> call.varying("CAST(CAST(uuid() AS UHUGEINT) >> 1 AS HUGEINT)"));
        table.add("is_uuid(s text) boolean", "Whether it is a UUID: with dashes, with dashes and braces, or bare.")
                .sql("regexp_full_match($s, '" + DASHED + "|" + BARE + "|\\{" + DASHED + "\\}')");
        table.add("uuid_to_int(s text) largeint?", "The UUID's bytes as a number, lowest first; or NULL.")
                .java(row -> UUID_TEXT.matcher(row.text(0)).matches() ? number(row.text(0)) : null);
        table.add("int_to_uuid(n largeint) text", "The inverse of `uuid_to_int`.")
                .java(row -> uuid(row.exact(0).toBigInteger()));
        table.add("random_bytes(n int) text", "So many random bytes, in hexadecimal after `0x`.")
                .bind(call -> call.varyingInJava(row -> randomBytes(row.integer(0), call)));
        for (DataType type : List.of(DataType.SMALLINT, DataType.INT, DataType.BIGINT, DataType.LARGEINT)) {
            int room = type.bits() / Byte.SIZE - 1;
            table.add(
                            "encode_as_%1$s(s bytes) %1$s".formatted(type),
                            "Up to " + room + " bytes as a number that sorts as they do.")
                    .checked((row, call) -> packed(row.bytes(0), room, call));
        }
        table.add("decode_as_varchar(n integer) text", "The inverse of the `encode_as` function of the number's type.")
                .bind(given -> {
                    CallSite call = given.casting(0, CommonTypes.widerInteger(given.type(0), DataType.SMALLINT))
                            .returning(DataType.VARBINARY);
                    return Bytes.asText(call.java(row -> unpacked(row.exact(0).toBigInteger(), call)));
                });
    }

    private static BigInteger number(String uuid) {
        ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().parseHex(uuid.replace("-", "")));
        long low = Long.reverseBytes(bytes.getLong());
        long high = Long.reverseBytes(bytes.getLong());
        return new BigInteger(bytes.rewind().putLong(high).putLong(low).array());
    }

    private static String uuid(BigInteger number) {
        return new UUID(
                        Long.reverseBytes(number.longValue()),
                        Long.reverseBytes(number.shiftRight(Long.SIZE).longValue()))
                .toString();
    }

    private static String randomBytes(long count, CallSite call) {
        if (count < 0 || count > MOST_RANDOM_BYTES) {
            throw call.invalid(0, "is " + count, "Give a number from 0 to " + MOST_RANDOM_BYTES + ".");
        }
        byte[] bytes = new byte[(int) count];
        new SecureRandom().nextBytes(bytes);
        return "0x" + HexFormat.of().formatHex(bytes);
    }

    /** The bytes stand highest, below the sign, and their count in the lowest seven bits. */
    private static Object packed(byte[] text, int room, CallSite call) {
        if (text.length > room) {
            throw call.invalid(0, "has " + text.length + " bytes", "There is room for " + room + ".");
        }
        BigInteger number =
                new BigInteger(1, Arrays.copyOf(text, room)).shiftLeft(7).or(BigInteger.valueOf(text.length));
        return room > Long.BYTES ? number : (Object) number.longValue();
    }

    private static byte[] unpacked(BigInteger number, CallSite call) {
        int room = call.type(0).bits() / Byte.SIZE - 1;
        int length = number.intValue() & 0x7f;
        if (length > room) {
            throw call.invalid(
                    0, "is " + number + ", which holds no text", "Give a result of encode_as_" + call.type(0) + ".");
        }
        byte[] text = new byte[length];
        for (int i = 0; i < length; i++) {
            text[i] = number.shiftRight(7 + Byte.SIZE * (room - 1 - i)).byteValue();
        }
        return text;
    }
}
