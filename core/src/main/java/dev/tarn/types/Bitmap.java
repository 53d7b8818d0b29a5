package dev.tarn.types;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.roaringbitmap.InvalidRoaringFormat;
import org.roaringbitmap.RoaringBitmap;

/**
 * A set of unsigned 64-bit numbers, as one Roaring bitmap for each high word. A BITMAP value is its encoding: Doris's
 * own serialisation, in Base64. That is part of the storage format.
 */
public final class Bitmap {
    // The first byte of an encoding. Tarn writes only the first four forms.
    private static final byte EMPTY = 0;
    private static final byte ROARING_32 = 2;
    private static final byte ROARING_64 = 4;
    private static final byte LIST = 5;
    private static final byte SINGLE_32 = 1;
    private static final byte SINGLE_64 = 3;
    private static final int MOST_LISTED = 32;

    private final TreeMap<Integer, RoaringBitmap> parts = new TreeMap<>(Integer::compareUnsigned);

    public static Bitmap of(LongStream values) {
        Bitmap bitmap = new Bitmap();
        values.forEach(bitmap::add);
        return bitmap;
    }

    /** The encoding of a bitmap with one value. */
    public static String single(long value) {
        return Sketches.text(
                Sketches.buffer(2 + Long.BYTES).put(LIST).put((byte) 1).putLong(value));
    }

    public static Bitmap decode(String encoded) {
        return new Bitmap().include(encoded);
    }

    /** Empty if the text, which may come from anywhere, is not an encoding. */
    public static Optional<Bitmap> tryDecode(String text) {
        try {
            Bitmap bitmap = decode(text);
            return bitmap.parts.values().stream().allMatch(RoaringCheck::isSound)
                    ? Optional.of(bitmap)
                    : Optional.empty();
        } catch (IllegalArgumentException
                | BufferUnderflowException
                | IndexOutOfBoundsException
                | NegativeArraySizeException
                | InvalidRoaringFormat malformed) {
            return Optional.empty();
        }
    }

    /** Adds the values of an encoded bitmap. */
    public Bitmap include(String encoded) {
        ByteBuffer in = Sketches.bytes(encoded);
        switch (in.get()) {
            case EMPTY -> {}
            case SINGLE_32 -> add(Integer.toUnsignedLong(in.getInt()));
            case SINGLE_64 -> add(in.getLong());
            case LIST -> {
                for (int left = Byte.toUnsignedInt(in.get()); left > 0; left--) {
                    add(in.getLong());
                }
            }
            case ROARING_32 -> readPart(0, in);
            case ROARING_64 -> {
                for (long left = readCount(in); left > 0; left--) {
                    readPart(in.getInt(), in);
                }
            }
            default -> throw new IllegalArgumentException("Not a bitmap");
        }
        return this;
    }

    public String encode() {
        long count = count();
        if (count == 0) {
            return Sketches.EMPTY;
        }
        if (count <= MOST_LISTED) {
            ByteBuffer out =
                    Sketches.buffer(2 + (int) count * Long.BYTES).put(LIST).put((byte) count);
            values().forEach(out::putLong);
            return Sketches.text(out);
        }
        parts.values().removeIf(RoaringBitmap::isEmpty);
        parts.values().forEach(RoaringBitmap::runOptimize);
        int size = parts.values().stream()
                .mapToInt(part -> Integer.BYTES + part.serializedSizeInBytes())
                .sum();
        ByteBuffer out = Sketches.buffer(1 + Long.BYTES + size);
        boolean narrow = parts.lastKey() == 0;
        out.put(narrow ? ROARING_32 : ROARING_64);
        if (!narrow) {
            writeCount(parts.size(), out);
        }
        parts.forEach((high, part) -> part.serialize(narrow ? out : out.putInt(high)));
        return Sketches.text(out);
    }

    public void add(long value) {
        part(high(value)).add((int) value);
    }

    public Bitmap remove(long value) {
        part(high(value)).remove((int) value);
        return this;
    }

    public boolean contains(long value) {
        RoaringBitmap part = parts.get(high(value));
        return part != null && part.contains((int) value);
    }

    public long count() {
        return parts.values().stream()
                .mapToLong(RoaringBitmap::getLongCardinality)
                .sum();
    }

    /** In unsigned order. */
    public LongStream values() {
        return parts.entrySet().stream()
                .flatMapToLong(part -> part.getValue().stream()
                        .mapToLong(low -> (long) part.getKey() << Integer.SIZE | Integer.toUnsignedLong(low)));
    }

    public Bitmap or(Bitmap other) {
        other.parts.forEach((high, part) -> part(high).or(part));
        return this;
    }

    public Bitmap xor(Bitmap other) {
        other.parts.forEach((high, part) -> part(high).xor(part));
        return this;
    }

    public Bitmap andNot(Bitmap other) {
        other.parts.forEach((high, part) -> part(high).andNot(part));
        return this;
    }

    public Bitmap and(Bitmap other) {
        parts.forEach((high, part) -> part.and(other.parts.getOrDefault(high, new RoaringBitmap())));
        return this;
    }

    private RoaringBitmap part(int high) {
        return parts.computeIfAbsent(high, absent -> new RoaringBitmap());
    }

    private static int high(long value) {
        return (int) (value >>> Integer.SIZE);
    }

    private void readPart(int high, ByteBuffer in) {
        RoaringBitmap part = new RoaringBitmap();
        try {
            part.deserialize(in.slice());
        } catch (IOException malformed) {
            throw new IllegalArgumentException(malformed);
        }
        in.position(in.position() + part.serializedSizeInBytes());
        if (parts.putIfAbsent(high, part) != null) {
            part(high).or(part);
        }
    }

    /** Seven bits to a byte, lowest first. */
    private static long readCount(ByteBuffer in) {
        long count = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            count |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return count;
            }
        }
    }

    private static void writeCount(int count, ByteBuffer out) {
        int rest = count;
        for (; rest > 0x7f; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
    }
}
