package dev.tarn.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The bytes on their way to a client, with the protocol's ways to write a field. */
final class Output {
    private static final int IDLE_BYTES = 8192;

    private byte[] bytes = new byte[IDLE_BYTES];
    private int size;

    int size() {
        return size;
    }

    byte[] array() {
        return bytes;
    }

    void cutTo(int length) {
        size = length;
    }

    /** Empties it, and gives back the room that a large result took. */
    void release() {
        size = 0;
        if (bytes.length > IDLE_BYTES) {
            bytes = new byte[IDLE_BYTES];
        }
    }

    Output oneByte(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
        return this;
    }

    /** Little-endian. */
    Output fixed(long value, int width) {
        overwrite(extend(width), value, width);
        return this;
    }

    void overwrite(int at, long value, int width) {
        for (int index = 0; index < width; index++) {
            bytes[at + index] = (byte) (value >>> (8 * index));
        }
    }

    void setBit(int at, int bit) {
        bytes[at + bit / 8] |= (byte) (1 << (bit % 8));
    }

    Output zeros(int count) {
        int at = extend(count);
        Arrays.fill(bytes, at, size, (byte) 0);
        return this;
    }

    /** A length or a count, in as few bytes as hold it. */
    Output length(long value) {
        if (value < 0xFB) {
            return oneByte((int) value);
        }
        if (value < 1 << 16) {
            return oneByte(0xFC).fixed(value, 2);
        }
        return value < 1 << 24 ? oneByte(0xFD).fixed(value, 3) : oneByte(0xFE).fixed(value, 8);
    }

    Output bytes(byte[] value) {
        int at = extend(value.length);
        System.arraycopy(value, 0, bytes, at, value.length);
        return this;
    }

    Output text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    Output lengthPrefixed(byte[] value) {
        return length(value.length).bytes(value);
    }

    Output lengthPrefixed(String value) {
        return lengthPrefixed(value.getBytes(UTF_8));
    }

    void lengthPrefixed(ByteBuffer source, int offset, int length) {
        int at = length(length).extend(length);
        if (source.hasArray()) {
            source.get(offset, bytes, at, length);
            return;
        }
        // For the few bytes of a short text in native memory, a loop beats the JDK's copy.
        for (int index = 0; index < length; index++) {
            bytes[at + index] = source.get(offset + index);
        }
    }

    /** The last {@code count} decimal digits of a number that is not negative. */
    Output digits(long value, int count) {
        int first = extend(count);
        long rest = value;
        for (int at = size - 1; at >= first; at--) {
            long tens = rest / 10;
            bytes[at] = (byte) ('0' + (rest - tens * 10));
            rest = tens;
        }
        return this;
    }

    /** Makes room, and says where it begins. The array may be another one afterwards. */
    private int extend(int count) {
        int at = size;
        if (count > bytes.length - at) {
            int needed = Math.addExact(at, count);
            bytes = Arrays.copyOf(bytes, Math.max(needed, needed + Math.min(needed, 1 << 22)));
        }
        size = at + count;
        return at;
    }
}
