package dev.tarn.types;

import com.google.common.base.Splitter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** What the encodings of {@link Bitmap}, {@link Hll} and {@link Quantiles} share: little-endian bytes, in Base64. */
public final class Sketches {
    /** The empty value of every kind of sketch. */
    public static final String EMPTY = "AA==";

    private Sketches() {}

    /** The encodings in a text that joins them with commas. */
    public static Iterable<String> split(String joined) {
        return Splitter.on(',').omitEmptyStrings().split(joined);
    }

    /** The encoding of their union. */
    public static String union(Iterable<String> values, DataType type) {
        return switch (type.kind()) {
            case BITMAP -> bitmap(values).encode();
            case HLL -> hll(values).encode();
            default -> Quantiles.union(values).encode();
        };
    }

    public static Bitmap bitmap(Iterable<String> values) {
        Bitmap union = new Bitmap();
        values.forEach(union::include);
        return union;
    }

    public static Hll hll(Iterable<String> values) {
        Hll union = new Hll();
        values.forEach(union::include);
        return union;
    }

    static ByteBuffer bytes(String encoded) {
        return ByteBuffer.wrap(Base64.getDecoder().decode(encoded)).order(ByteOrder.LITTLE_ENDIAN);
    }

    static ByteBuffer buffer(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** What has been written to the buffer. */
    static String text(ByteBuffer written) {
        return StandardCharsets.ISO_8859_1
                .decode(Base64.getEncoder().encode(written.flip()))
                .toString();
    }
}
