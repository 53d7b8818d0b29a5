package dev.tarn.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.statements.LoadReport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadFormatsTest extends LoadFixture {
    private static final String PAIRS = "(k INT, v VARCHAR(20)) DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 2";
    private static final String JSON = "format: json";

    @Test
    void statedOptionsAreObeyedAndNothingIsGuessed() {
        table(PAIRS);
        loaded("\uFEFF1,\\N\r\n\r\n2,\r\n3,\"q\"");
        loaded("4||a|b$$5||x\ny$$", "column_separator: ||", "line_delimiter: $$");
        loaded("6\u0001a\u0002", "column_separator: \\x01", "line_delimiter: \\x02");
        loaded("7,\"a 27\"\" screen, matte\"\n8,\"\\N\"\n", "enclose: \"");
        loaded("9,'it\\'s\nso'\n", "enclose: '", "escape: \\");
        loaded(
                "k,v\nint,text\n\"10\",\"t\"\n11,\n",
                "format: csv_with_names_and_types",
                "trim_double_quotes: true",
                "empty_field_as_null: true");
        loaded("title\n12→é\n", "skip_lines: 1", "column_separator: →");
        assertThat(loaded("")).isEqualTo("0 0 0 0");
        assertThat(rows())
                .containsExactly(
                        "1|null",
                        "2|",
                        "3|\"q\"",
                        "4|a|b",
                        "5|x\ny",
                        "6|a",
                        "7|a 27\" screen, matte",
                        "8|\\N",
                        "9|it's\nso",
                        "10|t",
                        "11|null",
                        "12|é");
        assertThat(refused("1,\"open\n2,b\n", "enclose: \"", "max_filter_ratio: 1"))
                .contains("line 1", "no closing");
        assertThat(refused("v,k\n1,2\n", "format: csv_with_names")).contains("Set columns to: v,k");
        assertThat(refused("k,v\r1,a\r", "format: csv_with_names")).contains("Check line_delimiter");
        assertThat(refused("1,a", "format: orc")).contains("'orc' is not supported");
        assertThat(refused("1,a", "negative: true")).contains("'negative' is not supported");
        assertThat(refused("1,a", "colum_separator: ;")).contains("Did you mean 'column_separator'");
    }

    @Test
    void theQuickReadingAgreesWithTheExactOne() {
        Random random = new Random(7);
        List<String> usual =
                List.of("a", "", "\\N", "longer than a word", "\"a,b\"", "\"\"", "\"a\"\"\nb\"", " a ", "\"\\N\"", "#");
        List<String> odd = List.of("a,", "a\r", " \"a\"", "\"a\" ", "a\"b", "\n", "\0", "a\rb", "\n\n,");
        List<List<String>> loads = new ArrayList<>();
        for (int i = 0; i < 24; i++) {
            StringBuilder body = new StringBuilder();
            String end = i % 4 == 0 ? "\r\n" : "\n";
            for (int line = 0; line < 6; line++) {
                String value =
                        i < odd.size() * 2 && line == 3 ? odd.get(i / 2) : usual.get(random.nextInt(usual.size()));
                body.append(i * 10 + line)
                        .append(',')
                        .append(i % 2 == 0 ? value : value.replaceAll("(?s)^\"a.*b\"$", "\""))
                        .append(end);
            }
            loads.add(List.of(
                    body.toString(),
                    i % 2 == 0 ? "enclose: \"" : "enclose: ",
                    "empty_field_as_null: " + (i % 3 == 0),
                    "skip_lines: " + i % 5 / 4));
        }
        List<List<String>> outcomes = new ArrayList<>();
        for (boolean shortcuts : List.of(false, true)) {
            table(PAIRS);
            session.execute("SET enable_shortcuts = " + shortcuts);
            List<String> outcome = new ArrayList<>();
            loads.forEach(load ->
                    outcome.add(loaded(load.get(0), load.get(1), load.get(2), load.get(3), "max_filter_ratio: 1")));
            outcome.addAll(rows());
            outcomes.add(outcome);
        }
        assertThat(outcomes.get(1)).hasSizeGreaterThan(120).isEqualTo(outcomes.get(0));
    }

    @Test
    void rejectedRowsAreCountedAndNamed() {
        table(
                "(k INT NOT NULL, v VARCHAR(4), d DATE) DUPLICATE KEY(k) PARTITION BY RANGE(k) (PARTITION p VALUES LESS THAN (10),"
                        + " PARTITION q VALUES LESS THAN (20)) DISTRIBUTED BY HASH(k) BUCKETS 1");
        String body = "1,ok,2024-01-31\n2,abcdef,\\N\n\n3,abcéf,\\N\n\\N,a,\\N\n5,a\n99,a,\\N\n7,a,soon\n11,a,\\N\n";
        LoadReport strict = load(body);
        assertThat(counts(strict)).isEqualTo("8 0 6 0");
        assertThat(strict.failure().orElseThrow()).hasMessageContainingAll("too many filtered rows", "line 2");
        assertThat(new Loads(session).errorLog(strict.errorLog()).orElseThrow().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("line 2: column 'v'", "'abcdef'", "too long", "src line ["),
                        line -> assertThat(line).contains("line 4: column 'v'"),
                        line -> assertThat(line).contains("line 5: column 'k' is NOT NULL"),
                        line -> assertThat(line).contains("line 6", "expected 3, but found 2", "src line [5,a];"),
                        line -> assertThat(line).contains("line 7", "no partition"),
                        line -> assertThat(line).contains("line 8: column 'd'", "'soon'"));
        assertThat(refused("1,a,31/12/24")).contains("four-digit year");
        assertThat(refused(body, "strict_mode: false", "partitions: p", "max_filter_ratio: 0.49"))
                .contains("4 of 8");
        assertThat(rows()).isEmpty();
        session.execute("SET GLOBAL stream_load_strict_mode = false");
        assertThat(loaded(body, "partitions: p", "max_filter_ratio: 0.5")).isEqualTo("8 4 4 0");
        session.execute("SET GLOBAL stream_load_strict_mode = DEFAULT");
        assertThat(rows()).containsExactly("1|ok|2024-01-31", "2|abcd|null", "3|abc|null", "7|a|null");
    }

    @Test
    void theLogHasTheFirstRowsOfMany() {
        table(PAIRS);
        LoadReport report = load("1,a\nx,a\n".repeat(40_000), "max_filter_ratio: 0.5");
        assertThat(counts(report)).isEqualTo("80000 40000 40000 0");
        assertThat(new Loads(session).errorLog(report.errorLog()).orElseThrow().lines())
                .hasSize(50)
                .last()
                .asString()
                .contains("line 100:");
    }

    @Test
    void columnsAreComputedAndRowsSelected() {
        table("(k INT, v VARCHAR(20) DEFAULT 'none', at DATETIME) DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1");
        assertThat(loaded(
                        "0,1\n0,2\n0,10\n",
                        "columns: s, k, k = k * 2, at = from_unixtime(s + k)",
                        "where: k > 3",
                        "timezone: Asia/Shanghai"))
                .isEqualTo("3 2 0 1");
        assertThat(rows()).containsExactly("4|none|1970-01-01 08:00:04", "20|none|1970-01-01 08:00:20");
        assertThat(loaded("1\nx\n\\N\n30\n", "columns: k", "where: k > 4", "max_filter_ratio: 0.5"))
                .isEqualTo("4 1 1 2");
        assertThat(refused("1", "columns: a, k = b")).contains("Unknown column 'b'");
        assertThat(refused("1", "columns: k", "where: k >")).startsWith("In where:");
    }

    @Test
    void jsonIsReadByLineOrAsDocuments() {
        table("(k DECIMAL(22,2), v VARCHAR(40) DEFAULT 'none') DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1");
        assertThat(loaded(
                        "{\"k\":1}\n{\"K\":2,\"v\":null}\n\n{\"k\":3,\n{\"z\":1}\n{\"k\":4,\"v\":{\"a\": [1.50, \"\\\"\"]}}",
                        JSON,
                        "max_filter_ratio: 0.4"))
                .isEqualTo("5 3 2 0");
        loaded("[{\"k\":5,\"v\":true},\n {\"k\":12345678901234567890.12}]", JSON, "strip_outer_array: true");
        loaded(
                "{\"x\":[1],\"data\":{\"rows\":[{\"a b\":[0,6],\"o\":[{\"n\":1},{\"n\":2}]}]},\"y\":{}}",
                JSON,
                "strip_outer_array: true",
                "json_root: $.data.rows",
                "jsonpaths: [\"$.\\\"a b\\\"[1]\", \"$.o[*].n\"]");
        loaded("{\n\"k\": 7\n}", JSON, "read_json_by_line: false", "jsonpaths: []");
        assertThat(rows())
                .containsExactly(
                        "1.00|none",
                        "2.00|null",
                        "4.00|{\"a\":[1.50,\"\\\"\"]}",
                        "5.00|1",
                        "6.00|[1,2]",
                        "7.00|none",
                        "12345678901234567890.12|none");
        assertThat(refused("{\"v\":\"\\ud83d\\ude00\"}\n{\"v\":\"\\ud83d\"}", JSON))
                .contains("1 of 2", "line 2");
        assertThat(refused("[{\"k\":1}]", JSON)).contains("`strip_outer_array` must be TRUE");
        assertThat(refused("[{\"k\":1},{\"k\"", JSON, "strip_outer_array: true", "max_filter_ratio: 1"))
                .contains("row 2", "not valid JSON");
    }

    @Test
    void parquetColumnsMatchByName() throws IOException {
        table(PAIRS);
        session.execute(
                "CREATE TABLE files.sent AS SELECT 'a' AS v, 1 AS other, 7 AS K UNION ALL SELECT 'b', 2, 3000000000");
        byte[] body;
        try (Stream<Path> files = Files.walk(data.resolve("files"))) {
            body = Files.readAllBytes(files.filter(file -> file.toString().endsWith(".parquet"))
                    .findFirst()
                    .orElseThrow());
        }
        LoadReport report =
                load(session, check -> new ByteArrayInputStream(body), "format: parquet", "max_filter_ratio: 0.5");
        assertThat(report.firstError()).contains("row ", "'3000000000'");
        load(session, check -> new ByteArrayInputStream(body), "format: parquet", "columns: other, k = other + 1");
        assertThat(rows()).containsExactly("2|null", "3|null", "7|a");
        assertThat(refused("1,a", "format: parquet")).contains("Parquet").doesNotContain(data.toString());
    }

    @Test
    void fieldsBecomeNestedValuesAndSketchesInNewPartitions() {
        table(
                "(d DATE NOT NULL, tags ARRAY<INT>, doc JSON) DUPLICATE KEY(d) AUTO PARTITION BY RANGE (date_trunc(d, 'month')) ()"
                        + " DISTRIBUTED BY HASH(d) BUCKETS 1");
        loaded("{\"d\":\"2024-01-05\",\"tags\":[1,2],\"doc\":{\"a\":true}}", JSON);
        loaded("{\"d\":\"2024-01-06\",\"tags\":[],\"doc\":true}", JSON);
        assertThat(session.execute("SELECT size(tags), CAST(doc AS STRING) FROM t ORDER BY d")
                        .toList())
                .containsExactly(List.of(2L, "{\"a\":true}"), List.of(0L, "true"));

        table("(k INT, users BITMAP BITMAP_UNION) AGGREGATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1");
        loaded("1,7\n1,8\n", "columns: k, id, users = to_bitmap(id)");
        loaded("1,9\n", "columns: k, id, users = to_bitmap(id)");
        assertThat(session.execute("SELECT bitmap_count(users) FROM t").toList())
                .containsExactly(List.of(3L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"DUPLICATE", "UNIQUE"})
    void theDeleteSignMayBeNamedWhereNoRowHasIt(String model) {
        table("(k INT, a INT) " + model + " KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1");
        String sign = "hidden_columns: __DORIS_DELETE_SIGN__";
        loaded("1,1\n2,2\n", "columns: k,a", sign);
        loaded("{\"k\":3,\"a\":3}", JSON, sign);
        loaded("{\"k\":2,\"a\":2,\"__DORIS_DELETE_SIGN__\":1}", JSON, "columns: k,a", sign);

        assertThat(rows()).hasSize(model.equals("UNIQUE") ? 2 : 4);
        assertThat(refused("4,4", "hidden_columns: __DORIS_DELETE_SING__")).contains("Unknown column");
    }

    @Test
    void uniqueKeysTakeDeletesSequencesAndPartialUpdates() {
        table("(k INT, a INT, b INT DEFAULT '9') UNIQUE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1");
        loaded("1,0,0\n1,1,1\n2,2,2\n3,3,3\n4,4,4\n5,5,5\n");
        loaded("2", "columns: k", "merge_type: DELETE");
        loaded("3,0,0,D\n6,6,6,U\n", "columns: k,a,b,op", "merge_type: MERGE", "delete: op = 'D'");
        loaded(
                "{\"k\":4,\"__DORIS_DELETE_SIGN__\":1}\n{\"k\":7,\"a\":7}",
                JSON,
                "hidden_columns: __DORIS_DELETE_SIGN__");
        loaded("5,50\n8,80\n", "columns: k,a", "partial_columns: true");
        assertThat(refused(
                        "10,1",
                        "columns: k,a",
                        "unique_key_update_mode: UPDATE_FIXED_COLUMNS",
                        "partial_update_new_key_behavior: error"))
                .contains("The key (10)");
        assertThat(rows()).containsExactly("1|1|1", "5|50|5", "6|6|6", "7|7|9", "8|80|9");
        assertThat(refused("1,1,1", "function_column.sequence_col: a")).contains("no sequence column");
        assertThat(refused("1,1,1", "merge_type: MERGE")).contains("go together");

        table(
                "(k INT, a INT) UNIQUE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 1 PROPERTIES ('function_column.sequence_type' = 'int')");
        loaded("1,1,10\n1,2,9\n", "columns: k,a,s", "function_column.sequence_col: s");
        loaded("1,3\n", "function_column.sequence_col: a");
        assertThat(refused("1,4")).contains("need to specify the sequence column");
        assertThat(rows()).containsExactly("1|1");
    }
}
