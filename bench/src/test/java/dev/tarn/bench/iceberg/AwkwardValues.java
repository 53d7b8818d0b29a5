package dev.tarn.bench.iceberg;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/** Columns of every type, with values that are easily lost, as SQL and as Iceberg's reader should give them. */
final class AwkwardValues {
    record Value(String sql, Object expected) {}

    record Column(String type, Function<Random, Value> values) {}

    private static final List<String> PIECES = List.of(
            "",
            " ",
            "a",
            "'",
            "\"",
            "\\",
            "\n",
            "\0",
            ",",
            "/",
            "%",
            "=",
            "{",
            "NULL",
            "é",
            "漢字",
            "\uFFFD",
            "😀",
            "\uDBFF\uDFFF".repeat(17),
            "z".repeat(300));

    private AwkwardValues() {}

    static List<Column> columns() {
        return List.of(
                plain("BOOLEAN", Random::nextBoolean),
                new Column("TINYINT", random -> same(pick(random, -128, 127, 0))),
                plain("INT", random -> pick(random, Integer.MIN_VALUE + 8, Integer.MAX_VALUE, -1, random.nextInt())),
                plain("BIGINT", random -> pick(random, Long.MIN_VALUE, Long.MAX_VALUE, 0L, random.nextLong())),
                plain("LARGEINT", random -> new BigInteger(127, random).negate().toString()),
                plain(
                        "FLOAT",
                        random -> pick(
                                random,
                                Float.MIN_NORMAL,
                                -Float.MAX_VALUE / 2,
                                0.1f,
                                0f,
                                Float.NaN,
                                random.nextFloat())),
                plain(
                        "DOUBLE",
                        random -> pick(
                                random,
                                Double.MIN_VALUE,
                                Double.MAX_VALUE,
                                -0.0,
                                Double.NaN,
                                Double.NEGATIVE_INFINITY,
                                random.nextGaussian())),
                decimal(4, 4),
                decimal(18, 3),
                decimal(38, 10),
                plain("DATE", AwkwardValues::day),
                plain("DATETIME(6)", random -> day(random).atTime(time(random))),
                new Column(
                        "DATETIME(3)",
                        random -> same(day(random).atTime(time(random)).truncatedTo(ChronoUnit.MILLIS))),
                plain("TIME(6)", AwkwardValues::time),
                new Column("STRING", AwkwardValues::text),
                new Column("VARBINARY", AwkwardValues::bytes),
                plain("IPV4", random -> "255.0.0." + random.nextInt(256)),
                plain("JSON", random -> "{\"a\":[" + random.nextInt() + ",null]}"),
                new Column("ARRAY<STRING>", random -> {
                    Value item = text(random);
                    return new Value("array(" + item.sql() + ", NULL)", Arrays.asList(item.expected(), null));
                }),
                new Column("MAP<STRING, BIGINT>", random -> {
                    Value key = text(random);
                    return new Value("map(" + key.sql() + ", 7)", Map.of(key.expected(), 7L));
                }),
                new Column("STRUCT<a:STRING, b:ARRAY<INT>>", random -> {
                    Value member = text(random);
                    return new Value(
                            "named_struct('a', " + member.sql() + ", 'b', array(1))",
                            List.of(member.expected(), List.of(1)));
                }));
    }

    private static Column plain(String type, Function<Random, Object> values) {
        return new Column(type, values.andThen(AwkwardValues::same));
    }

    private static Value same(Object value) {
        String text = value instanceof LocalTime time
                ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
                : value instanceof LocalDateTime moment
                        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment).replace('T', ' ')
                        : value instanceof BigDecimal number ? number.toPlainString() : value.toString();
        return new Value("'" + text + "'", value);
    }

    private static Column decimal(int precision, int scale) {
        BigInteger most = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
        return plain(
                "DECIMAL(" + precision + ", " + scale + ")",
                random -> new BigDecimal(
                        pick(random, most, most.negate(), BigInteger.ZERO, new BigInteger(127, random).mod(most)),
                        scale));
    }

    private static LocalDate day(Random random) {
        return pick(
                random,
                LocalDate.of(0, 1, 1),
                LocalDate.of(1582, 10, 10),
                LocalDate.of(1969, 12, 31),
                LocalDate.of(9999, 12, 31),
                LocalDate.ofEpochDay(random.nextInt(30_000)));
    }

    private static LocalTime time(Random random) {
        return LocalTime.ofNanoOfDay(1000 * pick(random, 0L, 1L, 86_399_999_999L, random.nextLong(86_400_000_000L)));
    }

    private static Value text(Random random) {
        String text = PIECES.get(random.nextInt(PIECES.size())) + PIECES.get(random.nextInt(PIECES.size()));
        return new Value("'" + text.replace("\\", "\\\\").replace("'", "''").replace("\0", "\\0") + "'", text);
    }

    private static Value bytes(Random random) {
        byte[] bytes = new byte[random.nextInt(1, 20)];
        random.nextBytes(bytes);
        return new Value("X'" + HexFormat.of().formatHex(bytes) + "'", ByteBuffer.wrap(bytes));
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
