package dev.tarn.bench.connectors;

import java.util.List;

/** A table for the ways in which connectors spell values, and the two rows that each of them sends. */
final class EveryType {
    static final String TABLE = """
            CREATE TABLE shop.%s (k INT, flag BOOLEAN, big BIGINT, ratio DOUBLE, price DECIMAL(20,8), day DATE, at DATETIME(3),
                words STRING, sizes ARRAY<INT>, tags ARRAY<STRING>, votes MAP<STRING, INT>, author STRUCT<name:STRING, age:INT>)
            """;

    static final List<String> ROWS = List.of(
            "1|1|9007199254740993|12500000000|0.00000001|2025-03-01|2025-03-01 12:34:56.789|Malmö, \"日本\"|[1, null]"
                    + "|[\"a\", \"b c\"]|{\"up\":3}|{\"name\":\"Ana\", \"age\":30}",
            "2" + "|NULL".repeat(11));

    private EveryType() {}
}
