package dev.tarn.lake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.session.Result;
import dev.tarn.types.Names;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;

/** Awkward values of every type go through every format, and come back through Tarn and through other libraries. */
class EveryTypeTest {
    /** @param parse how a program gets the value from its text; null where Tarn's own notation is all there is */
    private record Column(String type, Arbitrary<String> literals, Function<String, Object> parse) {}

    private static final Arbitrary<String> TEXT = Arbitraries.of(
                    ",", "\"", "'", "\\", "\n", "\r", "\t", " ", "#", "NULL", "null", "\\N", "é", "🏿", "\0", "\uFEFF",
                    "[", "}", ":")
            .list()
            .ofMaxSize(3)
            .map(pieces -> Names.quoteText(String.join("", pieces)))
            .injectNull(0.2)
            .map(literal -> literal == null ? "NULL" : literal);

    private static final List<Column> COLUMNS = List.of(
            column("BOOLEAN", Boolean::valueOf, "true", "false"),
            column("TINYINT", Long::valueOf, "-128", "127"),
            column("SMALLINT", Long::valueOf, "-32768", "32767"),
            column("INT", Long::valueOf, "-2147483648", "2147483647", "0"),
            column("BIGINT", Long::valueOf, "-9223372036854775808", "9007199254740993"),
            column("LARGEINT", BigInteger::new, "-170141183460469231731687303715884105728", "7"),
            column("DECIMAL(38,10)", BigDecimal::new, "-" + "9".repeat(28) + ".9999999999", "0.0000000001", "0"),
            column("DECIMAL(3,3)", BigDecimal::new, "-0.5", "0.001"),
            column("FLOAT", Float::valueOf, "3.4028235e38", "1.4e-45", "0.1", "NaN"),
            column("DOUBLE", Double::valueOf, "0.30000000000000004", "4.9e-324", "1e10", "-Infinity", "NaN"),
            column("DATE", LocalDate::parse, "0000-01-01", "1582-10-10", "9999-12-31"),
            column(
                    "DATETIME(6)",
                    text -> LocalDateTime.parse(text.replace(' ', 'T')),
                    "0001-02-03 04:05:06.000007",
                    "1969-12-31 23:59:59.999999",
                    "9999-12-31 00:00:00"),
            column("TIME(3)", null, "-838:59:59.5", "00:00:00"),
            column("IPV4", null, "0.0.0.0", "255.255.255.255"),
            column("IPV6", null, "::1", "2001:db8::ff00:42:8329"),
            column("CHAR(5)", text -> text, "00501", ""),
            column("JSON", text -> text, "{\"a\":[1,null,\"x,\\n\"]}", "[]", "\"1\"", "12.5"),
            new Column("STRING", TEXT, text -> text),
            new Column("VARBINARY", Arbitraries.of("X'00FF0A2C'", "X''"), Base64.getDecoder()::decode),
            new Column(
                    "ARRAY<STRING>", TEXT.list().ofMaxSize(3).map(items -> "[" + String.join(", ", items) + "]"), null),
            new Column(
                    "MAP<STRING,ARRAY<DOUBLE>>", TEXT.map(key -> "map(ifnull(" + key + ", 'k'), [1e-7, NULL])"), null),
            new Column(
                    "STRUCT<a:STRING,b:DATE>",
                    TEXT.map(text -> "named_struct('a', " + text + ", 'b', DATE '2024-02-29')"),
                    null));

    private final Path folder = Files.createTempDirectory("every-type");
    private final LakeFixture lake = new LakeFixture(folder);

    EveryTypeTest() throws IOException {}

    private static Column column(String type, Function<String, Object> parse, String... texts) {
        return new Column(type, Arbitraries.of(texts).map(Names::quoteText), parse);
    }

    @AfterProperty
    void close() throws IOException {
        lake.close();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    @Provide
    Arbitrary<List<String>> selects() {
        return Combinators.combine(COLUMNS.stream()
                        .map(column -> column.literals()
                                .injectNull(0.15)
                                .map(literal -> "CAST(" + literal + " AS " + column.type() + ")"))
                        .toList())
                .as(values -> String.join(", ", values))
                .list()
                .ofSize(12);
    }

    @Property(tries = 3, seed = "20240302", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void everyFormatGivesTheValuesBack(@ForAll("selects") List<String> selects) throws IOException {
        String names = IntStream.range(0, COLUMNS.size()).mapToObj(i -> "c" + i).collect(joining(", "));
        lake.rows("CREATE OR REPLACE VIEW source (" + names + ", n) AS "
                + IntStream.range(0, selects.size())
                        .mapToObj(n -> "SELECT " + selects.get(n) + ", " + n)
                        .collect(joining(" UNION ALL ")));
        List<List<Object>> expected = values("source");
        List<String> types = lake.columns("source");
        for (String format : List.of("parquet", "text", "json", "arrow")) {
            Path file = Path.of(lake.rows("CREATE OR REPLACE TABLE lake.t STORE AS (type => '" + format
                            + "') WITH SINGLE WRITER AS SELECT * FROM source ORDER BY n")
                    .get(0)
                    .split("\\|", -1)[2]);
            assertThat(values("lake.t")).as(format).isEqualTo(expected);
            assertThat(lake.columns("lake.t")).as(format).isEqualTo(types);
            if (format.equals("text")) {
                assertOthersRead(csv(file), expected);
            } else if (format.equals("arrow")) {
                assertOthersRead(ArrowLibrary.read(file), expected);
            }
        }
    }

    private static List<List<Object>> csv(Path file) throws IOException {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setHeader()
                .setSkipHeaderRecord(true)
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .get();
        try (CSVParser parser = format.parse(Files.newBufferedReader(file))) {
            return parser.stream()
                    .map(CSVRecord::values)
                    .map(Arrays::<Object>asList)
                    .toList();
        }
    }

    private static void assertOthersRead(List<List<Object>> read, List<List<Object>> expected) {
        assertThat(read).hasSameSizeAs(expected);
        for (int row = 0; row < read.size(); row++) {
            for (int i = 0; i < COLUMNS.size(); i++) {
                Column column = COLUMNS.get(i);
                Object value = read.get(row).get(i);
                Object wanted = expected.get(row).get(i);
                if (column.parse() == null) {
                    assertThat(value == null).as(column.type()).isEqualTo(wanted == null);
                } else {
                    Object parsed =
                            value instanceof String text ? column.parse().apply(text) : value;
                    assertThat(comparable(parsed)).as(column.type()).isEqualTo(wanted);
                }
            }
        }
    }

    private List<List<Object>> values(String table) {
        try (Result result = lake.session.execute("SELECT * FROM " + table + " ORDER BY n")) {
            return result.toList().stream()
                    .map(row -> row.stream().map(EveryTypeTest::comparable).toList())
                    .toList();
        }
    }

    private static Object comparable(Object value) {
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
    }
}
