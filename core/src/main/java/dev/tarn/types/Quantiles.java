package dev.tarn.types;

import com.google.common.base.Preconditions;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A QUANTILE_STATE: the numbers themselves while they are few, and then a {@link Digest}. A value is its encoding:
 * Doris's own serialisation, in Base64. That is part of the storage format.
 */
public final class Quantiles {
    public static final int LEAST_COMPRESSION = 2048;
    public static final int MOST_COMPRESSION = 10_000;

    // The byte of an encoding that follows the compression.
    private static final byte EMPTY = 0;
    private static final byte SINGLE = 1;
    private static final byte LISTED = 2;
    private static final byte DIGESTED = 3;
    private static final int MOST_LISTED = 2048;

    private final List<Double> numbers = new ArrayList<>();
    private float compression = LEAST_COMPRESSION;
    private @Nullable Digest digest;

    /** The encoding of one number. */
    public static String single(double number, float compression) {
        return Sketches.text(header(compression, SINGLE, Double.BYTES).putDouble(number));
    }

    public static Quantiles union(Iterable<String> encodings) {
        Quantiles union = new Quantiles();
        encodings.forEach(union::include);
        return union;
    }

    /** Empty if the text, which may come from anywhere, is not an encoding. */
    public static Optional<Quantiles> tryDecode(String text) {
        try {
            return Optional.of(union(List.of(text)));
        } catch (IllegalArgumentException | BufferUnderflowException malformed) {
            return Optional.empty();
        }
    }

    public String encode() {
        if (digest != null) {
            return Sketches.text(digest.write(header(compression, DIGESTED, digest.size())));
        }
        if (numbers.size() < 2) {
            return numbers.isEmpty()
                    ? Sketches.text(header(compression, EMPTY, 0))
                    : single(numbers.get(0), compression);
        }
        ByteBuffer out = header(compression, LISTED, Short.BYTES + numbers.size() * Double.BYTES)
                .putShort((short) numbers.size());
        numbers.forEach(out::putDouble);
        return Sketches.text(out);
    }

    /** The number at a fraction from 0 to 1, interpolated. NaN if there are none. */
    public double at(float fraction) {
        if (digest != null) {
            return digest.at(fraction);
        }
        double[] sorted =
                numbers.stream().mapToDouble(Double::doubleValue).sorted().toArray();
        double place = (sorted.length - 1.0) * fraction;
        int below = (int) place;
        if (below + 1 >= sorted.length) {
            return sorted.length == 0 ? Double.NaN : sorted[below];
        }
        return sorted[below + 1] * (place - below) + sorted[below] * (below + 1 - place);
    }

    private static ByteBuffer header(float compression, byte form, int more) {
        return Sketches.buffer(Float.BYTES + 1 + more).putFloat(compression).put(form);
    }

    private void include(String encoded) {
        if (encoded.equals(Sketches.EMPTY)) {
            return;
        }
        ByteBuffer in = Sketches.bytes(encoded);
        float stated = in.getFloat();
        Preconditions.checkArgument(stated >= LEAST_COMPRESSION && stated <= MOST_COMPRESSION);
        compression = Math.max(compression, stated);
        switch (in.get()) {
            case EMPTY -> {}
            case SINGLE -> add(in.getDouble());
            case LISTED -> {
                for (int left = Short.toUnsignedInt(in.getShort()); left > 0; left--) {
                    add(in.getDouble());
                }
            }
            case DIGESTED -> digested().include(in);
            default -> throw new IllegalArgumentException("Not a quantile state");
        }
        Preconditions.checkArgument(!in.hasRemaining());
    }

    private void add(double number) {
        if (digest == null && numbers.size() < MOST_LISTED) {
            numbers.add(number);
        } else {
            digested().add((float) number, 1);
        }
    }

    private Digest digested() {
        if (digest == null) {
            Digest first = new Digest(compression);
            numbers.forEach(number -> first.add(number.floatValue(), 1));
            digest = first;
        }
        return digest;
    }
}
