package dev.tarn.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the fields of one message from a client. A message that ends too soon fails with BAD_PACKET. */
final class Payload {
    private final byte[] bytes;
    private int at;

    Payload(byte[] bytes) {
        this.bytes = bytes;
    }

    static TarnException malformed(String fault) {
        return new TarnException(
                ErrorCode.BAD_PACKET, "Malformed communication packet: " + fault, "Use a MySQL client or driver.");
    }

    int remaining() {
        return bytes.length - at;
    }

    /** Little-endian, and unsigned if narrower than 8 bytes. */
    long fixed(int width) {
        int first = advance(width);
        long value = 0;
        for (int index = 0; index < width; index++) {
            value |= (bytes[first + index] & 0xFFL) << (8 * index);
        }
        return value;
    }

    int oneByte() {
        return (int) fixed(1);
    }

    byte[] bytes(long length) {
        int first = advance(length);
        return Arrays.copyOfRange(bytes, first, at);
    }

    byte[] lengthPrefixed() {
        int first = oneByte();
        return bytes(
                switch (first) {
                    case 0xFC -> fixed(2);
                    case 0xFD -> fixed(3);
                    case 0xFE -> fixed(8);
                    default -> first;
                });
    }

    /** Up to a zero byte or the end. */
    String terminatedText() {
        int first = at;
        while (at < bytes.length && bytes[at] != 0) {
            at++;
        }
        String text = text(first, at - first);
        at = Math.min(at + 1, bytes.length);
        return text;
    }

    String remainingText() {
        int length = remaining();
        return text(advance(length), length);
    }

    private String text(int offset, int length) {
        String text = utf8(bytes, offset, length);
        if (text == null) {
            throw new TarnException(
                    ErrorCode.INVALID_TEXT,
                    "The client sent text that is not UTF-8",
                    "Set its character set to utf8mb4, and write other bytes as x'…'.");
        }
        return text;
    }

    /** Null if the bytes are not UTF-8. */
    static @Nullable String utf8(byte[] bytes, int offset, int length) {
        String text = new String(bytes, offset, length, UTF_8);
        try {
            // The fast decoder marks a fault with the replacement character, which may also be meant.
            return text.indexOf('\uFFFD') < 0
                    ? text
                    : UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(bytes, offset, length))
                            .toString();
        } catch (CharacterCodingException other) {
            return null;
        }
    }

    private int advance(long length) {
        if (length < 0 || length > remaining()) {
            throw malformed("it ends in the middle of a field");
        }
        at += (int) length;
        return at - (int) length;
    }
}
