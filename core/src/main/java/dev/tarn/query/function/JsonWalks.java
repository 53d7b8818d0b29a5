package dev.tarn.query.function;

import dev.tarn.types.Json;
import dev.tarn.types.JsonText;
import dev.tarn.types.LikeMatcher;
import dev.tarn.types.Names;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that visit every value of a document. */
final class JsonWalks {
    // The type marks of Doris's binary JSON, which its hash reads.
    private static final byte INT8 = 3;
    private static final byte DOUBLE = 7;
    private static final byte STRING = 8;
    private static final byte OBJECT = 10;
    private static final byte ARRAY = 11;
    private static final byte INT128 = 12;

    private JsonWalks() {}

    static void define(Entries table) {
        table.add(
                        "json_search(doc json, how_many text, pattern text) json?",
                        "The path of `one` string, or an array of those of `all`, that are LIKE the pattern.")
                .checked(JsonWalks::search);
        table.add("json_hash jsonb_hash(doc json) bigint", "A hash that the order of keys does not change.")
                .java(row -> hash(JsonFunctions.sorted(JsonText.read(row.text(0))), 0));
    }

    private static @Nullable String search(Row row, CallSite call) {
        String howMany = Names.fold(row.text(1));
        if (!howMany.equals("one") && !howMany.equals("all")) {
            throw call.invalid(1, "is '" + row.text(1) + "'", "Give 'one' or 'all'.");
        }
        List<Json> paths = new ArrayList<>();
        collect(JsonText.read(row.text(0)), "$", LikeMatcher.inOneCase(row.text(2)), paths);
        return paths.isEmpty()
                ? null
                : JsonText.print(howMany.equals("one") || paths.size() == 1 ? paths.get(0) : new Json.Items(paths));
    }

    private static void collect(Json value, String path, Predicate<String> test, List<Json> paths) {
        if (value instanceof Json.Text text && test.test(text.value())) {
            paths.add(new Json.Text(path));
        } else if (value instanceof Json.Members object) {
            object.members().forEach(member -> collect(member.value(), path + "." + step(member.key()), test, paths));
        } else if (value instanceof Json.Items array) {
            IntStream.range(0, array.items().size())
                    .forEach(i -> collect(array.items().get(i), path + "[" + i + "]", test, paths));
        }
    }

    private static String step(String key) {
        String escaped = key.replace("\\", "\\\\").replace("\"", "\\\"");
        return key.chars().anyMatch(Character::isWhitespace) ? '"' + escaped + '"' : escaped;
    }

    private static long hash(Json value, long seed) {
        if (value instanceof Json.Members object) {
            long hash = seed ^ OBJECT;
            for (Json.Member member : object.members()) {
                hash = hash(member.value(), Murmur.wide(member.key().getBytes(StandardCharsets.UTF_8), hash));
            }
            return hash;
        }
        if (value instanceof Json.Items array) {
            long hash = seed ^ ARRAY;
            for (Json item : array.items()) {
                hash = hash(item, hash);
            }
            return hash;
        }
        return Murmur.wide(packed(value), seed);
    }

    private static byte[] packed(Json value) {
        if (value instanceof Json.Text text) {
            byte[] bytes = text.value().getBytes(StandardCharsets.UTF_8);
            return marked(STRING, Integer.BYTES + bytes.length)
                    .putInt(bytes.length)
                    .put(bytes)
                    .array();
        }
        if (!(value instanceof Json.Numeral number)) {
            return new byte[] {(byte) (value == Json.Keyword.NULL ? 0 : value == Json.Keyword.TRUE ? 1 : 2)};
        }
        BigInteger whole = number.isWhole() ? new BigInteger(number.text()) : null;
        if (whole == null || whole.bitLength() >= 128) {
            return marked(DOUBLE, Double.BYTES)
                    .putDouble(Double.parseDouble(number.text()))
                    .array();
        }
        int doublings = Integer.SIZE - Integer.numberOfLeadingZeros(whole.bitLength() / Byte.SIZE);
        byte[] out = new byte[1 + (1 << doublings)];
        out[0] = doublings > 3 ? INT128 : (byte) (INT8 + doublings);
        for (int i = 1; i < out.length; i++) {
            out[i] = whole.shiftRight(Byte.SIZE * (i - 1)).byteValue();
        }
        return out;
    }

    private static ByteBuffer marked(byte type, int length) {
        return ByteBuffer.allocate(1 + length).order(ByteOrder.LITTLE_ENDIAN).put(type);
    }
}
