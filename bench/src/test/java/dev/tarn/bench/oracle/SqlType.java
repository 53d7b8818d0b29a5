package dev.tarn.bench.oracle;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The types of generated columns, each with its edge values as text, in rising order. */
enum SqlType {
    BOOLEAN("BOOLEAN", Family.BOOL, "0|1"),
    TINYINT("TINYINT", Family.INT, "-128|-1|0|1|2|3|100|127"),
    SMALLINT("SMALLINT", Family.INT, "-32768|-1|0|1|2|3|128|32767"),
    INT("INT", Family.INT, "-2147483648|-7|-1|0|1|2|3|4|10|2025|2147483647"),
    BIGINT("BIGINT", Family.LONG, "-9223372036854775808|-1|0|1|2|3|4294967296|9007199254740993|9223372036854775807"),
    LARGEINT(
            "LARGEINT",
            Family.LONG,
            "-170141183460469231731687303715884105727|-10|0|1|2|9|100|9223372036854775808|170141183460469231731687303715884105727"),
    DECIMAL_5("DECIMAL(5,2)", Family.DEC, "-999.99|-0.5|0|0.01|1|1.25|1.26|2|999.99"),
    DECIMAL_15("DECIMAL(15,2)", Family.DEC, "-9999999999999.99|-1|0|0.05|1|1.5|3|99999.99|31622776.61"),
    DECIMAL_18(
            "DECIMAL(18,6)", Family.DEC, "-999999999999.999999|-0.000001|0|1|1.255|2|316.227767|999999999999.999999"),
    DECIMAL_38(
            "DECIMAL(38,10)",
            Family.WIDE,
            "-9999999999999999999999999999.9999999999|-1|0|0.0000000001|1|1.25|2|12345678901234567890.5"),
    DECIMAL_60(
            "DECIMAL(60,20)",
            Family.WIDE,
            "-1234567890123456789012345678901234567890.5|-10|-9|0|0.00000000000000000001|1|1.25|9|10"),
    FLOAT("FLOAT", Family.FLOAT, "-Infinity|-3.4e38|-1|-0.0|0|1e-45|0.1|1|1.5|16777216|Infinity|NaN"),
    DOUBLE(
            "DOUBLE",
            Family.FLOAT,
            "-Infinity|-1|-0.0|0|5e-324|0.1|1|1.5|9007199254740992|1.7976931348623157e308|Infinity|NaN"),
    CHAR("CHAR(4)", Family.TEXT, "| |1|A|a|a |ab|é|😀"),
    VARCHAR(
            "VARCHAR(40)",
            Family.TEXT,
            "|%|1|1.5|10|2025-01-01|a|a\0b|a'b|a\\b|a_b|ab|abcdefghijklmnopqrst|abcdefghijklmnopqrstu|abcdefghijklmnopqrsé|b|é|ｚ|😀"),
    LONG_VARCHAR("VARCHAR(2000)", Family.TEXT, longTexts()),
    STRING("STRING", Family.TEXT, longTexts()),
    DATE(
            "DATE",
            Family.MOMENT,
            "0000-01-01|1969-12-31|1970-01-01|2024-02-29|2024-12-31|2025-01-01|2025-01-31|2025-02-01|9999-12-31"),
    DATETIME(
            "DATETIME",
            Family.MOMENT,
            "0000-01-01 00:00:00|1969-12-31 23:59:59|2024-12-31 23:59:59|2025-01-01 00:00:00|2025-01-31 12:00:00|2025-03-30 02:30:00|9999-12-31 23:59:59"),
    DATETIME_6(
            "DATETIME(6)",
            Family.MOMENT,
            "0001-01-01 00:00:00|1969-12-31 23:59:59.999999|2025-01-01 00:00:00|2025-01-01 00:00:00.000001|2025-01-01 23:59:59.95|2025-01-02 00:00:00|9999-12-31 23:59:59.999999"),
    TIMESTAMPTZ(
            "TIMESTAMPTZ(3)",
            Family.ZONED,
            "1969-12-31 23:59:59.999Z|2024-12-31 23:30:00Z|2025-01-01 00:00:00Z|2025-03-30 01:00:00Z|2025-10-26 00:30:00Z|2025-10-26 01:30:00Z"),
    IPV4("IPV4", Family.IPV4, "0.0.0.0|9.0.0.1|10.0.0.1|127.0.0.1|128.0.0.0|255.255.255.255"),
    IPV6("IPV6", Family.IPV6, "::|::1|::ffff:10.0.0.1|2001:db8::1|8000::|ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff"),
    JSON("JSON", Family.JSON, "1|\"é\"|null|[1,2]|{\"a\":1}|{\"a\":\"b\"}"),
    ARRAY("ARRAY<INT>", Family.ARRAY, "[]|[null]|[0]|[1,2]|[2,2,3]|[3,null,-1]"),
    BITMAP("BITMAP", Family.BITMAP, "|1|1,2|2,3|4294967296"),
    HLL("HLL", Family.HLL, "a|b|c|é");

    final String sql;
    final Family family;
    private final String values;

    SqlType(String sql, Family family, String values) {
        this.sql = sql;
        this.family = family;
        this.values = values;
    }

    /** Some are alike for longer than any bound that a file keeps, and some end such a bound in the middle of a character. */
    private static String longTexts() {
        String start = "a".repeat(300);
        return String.join(
                "|",
                "",
                "1",
                "a",
                start,
                start + "b",
                "a" + "😀".repeat(80),
                "ab",
                "b",
                "é",
                "\uDBFF\uDFFF".repeat(70));
    }

    static List<SqlType> all(Predicate<SqlType> test) {
        return Arrays.stream(values()).filter(test).toList();
    }

    List<String> edges() {
        return List.of(values.split("\\|", -1));
    }

    boolean isSketch() {
        return this == BITMAP || this == HLL;
    }

    boolean canBeKey() {
        return Family.ORDERED.contains(family) && family != Family.FLOAT && this != STRING;
    }

    boolean canBoundRanges() {
        return family == Family.INT || family == Family.LONG || family == Family.MOMENT;
    }

    boolean canBeListed() {
        return canBoundRanges() || this == BOOLEAN || this == CHAR || this == VARCHAR;
    }

    boolean takesBloomFilter() {
        return this == STRING || (canBeKey() && this != BOOLEAN && this != TINYINT);
    }

    /** What ALTER TABLE can turn it into without changing a value. */
    List<SqlType> wider() {
        return switch (this) {
            case TINYINT, SMALLINT -> List.of(INT, BIGINT, DOUBLE);
            case INT -> List.of(BIGINT, LARGEINT, VARCHAR);
            case BIGINT -> List.of(LARGEINT);
            case DECIMAL_5 -> List.of(DECIMAL_15, DECIMAL_18, DECIMAL_38);
            case DECIMAL_15, DECIMAL_18, DECIMAL_38 -> List.of(DECIMAL_60);
            case FLOAT -> List.of(DOUBLE);
            case CHAR, VARCHAR -> List.of(LONG_VARCHAR);
            case DATE, DATETIME -> List.of(DATETIME_6);
            default -> List.of();
        };
    }

    /** The value as people write it beside a column. */
    String literal(String value) {
        return switch (family) {
            case BOOL -> Boolean.toString(value.equals("1"));
            case INT, LONG, DEC, WIDE -> value;
            case FLOAT, IPV4, IPV6 -> typed(value);
            default -> quoted(value);
        };
    }

    String typed(String value) {
        return switch (this) {
            case BITMAP -> "bitmap_from_string(" + quoted(value) + ")";
            case HLL -> "hll_hash(" + quoted(value) + ")";
            default -> "CAST(" + quoted(value) + " AS " + sql + ")";
        };
    }

    static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''").replace("\0", "\\0") + "'";
    }
}
