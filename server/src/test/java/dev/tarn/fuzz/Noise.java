package dev.tarn.fuzz;

import com.google.common.primitives.Bytes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Seeded choices, and mutations that know nothing of what they change. */
public final class Noise {
    /** What means something to SQL, a path, a pattern, a template, a header or Unicode. */
    static final List<String> AWKWARD = List.of(
            "'", "''", "\"", "`", "\\", "\\\\", "\\N", "\0", "\n", "\r\n", "\r", "\t", " ", "*", "?", "[", "]", "[a-z]",
            "{", "}", "{a,b}", "%", "%s", "%2F", "_", "$1", "$x", "$$", "--", "/*", "*/", ";", "#", ",", ".", ":", "=",
            "&", "+", "/", "(", ")", "<b>", "|", "~", "!", "^", "é", "ß", "İ", "北京", "привет", "שלום", "😀", "\u0301",
            "\u0001", "\u007F", "\u00A0", "\u2028", "\uFEFF", "\uFFFD", "NULL");

    static final List<String> NUMBERS = List.of(
            "0",
            "1",
            "-1",
            "2",
            "7",
            "38",
            "64",
            "127",
            "-128",
            "256",
            "4097",
            "65536",
            "2147483647",
            "-2147483648",
            "4294967296",
            "9223372036854775807",
            "-9223372036854775808",
            "18446744073709551616",
            "170141183460469231731687303715884105727",
            "0.5",
            "-0.0",
            "0.00000000000000000000000000000000000001",
            "99999999999999999999999999999999999.999",
            "1e308",
            "-1e-320");

    private static final byte[] EDGE_BYTES = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFB, (byte) 0xFC, (byte) 0xFD, -2, -1};

    private final Random random;

    Noise(long seed) {
        random = new Random(seed);
    }

    public int below(int bound) {
        return random.nextInt(bound);
    }

    public boolean oneIn(int count) {
        return below(count) == 0;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    void shuffle(List<?> items) {
        Collections.shuffle(items, random);
    }

    public byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        for (int i = 0; i < count; i++) {
            bytes[i] = oneIn(3) ? EDGE_BYTES[below(EDGE_BYTES.length)] : (byte) below(oneIn(2) ? 32 : 256);
        }
        return bytes;
    }

    /** The bytes with some changed, added or taken away, or cut short. */
    public byte[] mutate(byte[] bytes) {
        int from = below(bytes.length + 1);
        int length = Math.min(1 + below(oneIn(4) ? 8 : 1), bytes.length - from);
        byte[] start = Arrays.copyOf(bytes, from);
        byte[] rest = Arrays.copyOfRange(bytes, from + length, bytes.length);
        return switch (below(6)) {
            case 0 -> start;
            case 1 -> Bytes.concat(start, rest);
            case 2 -> Bytes.concat(start, bytes(1 + below(9)), rest);
            default -> Bytes.concat(start, bytes(length), rest);
        };
    }

    /** The text with a piece cut out, doubled, or replaced by something awkward or by a piece of the other text. */
    String mutate(String text, String other) {
        int from = boundary(text, 0);
        int to = oneIn(2) ? from : boundary(text, from);
        int start = boundary(other, 0);
        String middle = switch (below(5)) {
            case 0 -> "";
            case 1 -> text.substring(from, to).repeat(2);
            case 2 -> pick(NUMBERS);
            case 3 -> pick(AWKWARD);
            default -> other.substring(start, boundary(other, start));
        };
        return text.substring(0, from) + middle + text.substring(to);
    }

    /** A place at or after this one that splits no character. */
    private int boundary(String text, int least) {
        return text.offsetByCodePoints(least, below(text.codePointCount(least, text.length()) + 1));
    }
}
