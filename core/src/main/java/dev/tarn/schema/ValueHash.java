package dev.tarn.schema;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.LongConsumer;

/** The 64-bit hash that file filters hold. Values that compare equal hash alike. It is part of the storage format. */
final class ValueHash {
    private static final long FNV_START = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private ValueHash() {}

    static long of(Object value) {
        if (value instanceof Long number) {
            return mix(number);
        }
        if (value instanceof String text) {
            return of(text.getBytes(StandardCharsets.UTF_8));
        }
        if (value instanceof LocalDate date) {
            return mix(date.toEpochDay());
        }
        if (value instanceof LocalDateTime moment) {
            Instant instant = moment.toInstant(ZoneOffset.UTC);
            return mix(mix(instant.getEpochSecond()) + instant.getNano());
        }
        if (value instanceof BigInteger number) {
            return number.bitLength() < Long.SIZE ? mix(number.longValue()) : of(number.toByteArray());
        }
        if (value instanceof BigDecimal number) {
            BigDecimal shortest = number.stripTrailingZeros();
            return mix(of(shortest.unscaledValue()) + shortest.scale());
        }
        // Adding zero makes -0.0 equal to 0.0.
        return value instanceof Boolean flag
                ? mix(flag ? 1 : 0)
                : mix(Double.doubleToLongBits(((Number) value).doubleValue() + 0.0));
    }

    /** One for each run of this many characters. */
    static void ofGrams(String text, int length, LongConsumer sink) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int start = 0;
        int characters = 0;
        for (int end = 0; end < bytes.length; ) {
            end = nextCharacter(bytes, end);
            if (++characters >= length) {
                sink.accept(of(bytes, start, end));
                start = nextCharacter(bytes, start);
            }
        }
    }

    /** SplitMix64's step, which makes each bit of the result depend on every bit of the number. */
    static long mix(long number) {
        long bits = number + 0x9e3779b97f4a7c15L;
        bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }

    private static long of(byte[] bytes) {
        return of(bytes, 0, bytes.length);
    }

    private static long of(byte[] bytes, int start, int end) {
        long hash = FNV_START;
        for (int i = start; i < end; i++) {
            hash = (hash ^ (bytes[i] & 0xff)) * FNV_PRIME;
        }
        return mix(hash);
    }

    private static int nextCharacter(byte[] utf8, int at) {
        int next = at + 1;
        while (next < utf8.length && (utf8[next] & 0xc0) == 0x80) {
            next++;
        }
        return next;
    }
}
