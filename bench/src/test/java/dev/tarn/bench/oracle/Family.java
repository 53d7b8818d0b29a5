package dev.tarn.bench.oracle;

import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Types that can stand in for each other in an expression. Numbers are told apart by size, to keep clear of overflow. */
enum Family {
    BOOL,
    /** Fits 32 bits. */
    INT,
    LONG,
    /** A DECIMAL of up to 18 digits. */
    DEC,
    WIDE,
    FLOAT,
    TEXT,
    MOMENT,
    ZONED,
    IPV4,
    IPV6,
    JSON,
    ARRAY,
    BITMAP,
    HLL;

    static final Set<Family> ORDERED = Sets.immutableEnumSet(EnumSet.range(BOOL, IPV6));
    static final Set<Family> EXACT = Sets.immutableEnumSet(EnumSet.range(INT, WIDE));
    static final Set<Family> NUMBERS = Sets.immutableEnumSet(EnumSet.range(INT, FLOAT));

    /** What a template means by this word. */
    static Set<Family> named(String word) {
        return switch (word) {
            case "ordered" -> ORDERED;
            case "exact" -> EXACT;
            case "number" -> NUMBERS;
            default -> EnumSet.of(valueOf(word.toUpperCase(Locale.ROOT)));
        };
    }

    /** Those that it can be compared with. */
    Set<Family> peers() {
        return NUMBERS.contains(this) ? NUMBERS : EnumSet.of(this);
    }

    /** Constants that few columns of the family can hold as they are. */
    List<String> oddLiterals() {
        return switch (this) {
            case BOOL -> List.of("0", "1", "2");
            case INT, LONG, DEC, WIDE ->
                List.of(
                        "1.5",
                        "-0.5",
                        "1.255",
                        "'2'",
                        "'x'",
                        "1 + 1",
                        "1.0",
                        "300",
                        "3000000000",
                        "1e0",
                        "-9223372036854775809");
            case FLOAT -> List.of("0", "1", "0.1", "1.5", "'1.5'", "16777217", "CAST('NaN' AS DOUBLE)", "1e300");
            case TEXT -> List.of("''", "'a '", "'aa'", "'ê'", "1", "lower('A')");
            case MOMENT, ZONED ->
                List.of(
                        "'2025-01-31 12:00:00'",
                        "'2025-01-01 23:59:59.95'",
                        "'20250101'",
                        "date_add('2025-01-30', 1)",
                        "DATE '2025-02-01'");
            default -> List.of("NULL");
        };
    }
}
