package dev.tarn.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.session.Result;
import dev.tarn.session.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ResultsTest extends WithConsole {
    private static final String EVERY_TYPE = """
            SELECT NULL, true, CAST(1 AS TINYINT), CAST('170141183460469231731687303715884105727' AS LARGEINT), 1.50,
              CAST('1234567890123456789012345678901234567890.5' AS DECIMAL(50,2)), CAST(0.1 AS FLOAT), 1e300,
              DATE '0001-02-03', CAST('2025-01-02 03:04:05.678901' AS DATETIME(6)), timediff('2025-01-03', '2025-01-01'),
              CAST('2025-01-02 03:04:05+02:00' AS TIMESTAMPTZ), 'é\\0', CAST('{"a": 1}' AS JSON), X'FB00',
              CAST('10.0.0.1' AS IPV4), CAST('ffff::1' AS IPV6), to_bitmap(1), [CAST(1 AS LARGEINT), NULL],
              map('k', [1.5]), named_struct('a', CAST('ffff::1' AS IPV6), 'b', NULL)""";

    @Test
    void aKeptResultShowsWhatAClientWouldRead() {
        List<String> expected = new ArrayList<>();
        try (Session session = server.warehouse().session();
                Result result = session.execute(EVERY_TYPE)) {
            result.next();
            result.fields().forEach(field -> expected.add(result.text(expected.size())));
        }
        String result = root.run(EVERY_TYPE);
        assertThat(root.page(result, 0, 5).get("rows"))
                .extracting(JsonNode::size)
                .containsExactly(expected.size());
        assertThat(Tab.rows(root.page(result, 0, 5).get("rows"))).containsExactly(expected);
        for (String format : List.of("csv", "json", "parquet", "xlsx")) {
            assertThat(root.download(result, format)).isNotEmpty();
        }
    }

    @Test
    void pagesKeepTheOrderAndRunNothingAgain() {
        server.sql("CREATE TABLE gone AS SELECT number AS n FROM " + numbers(300_000));
        String result = root.run("SELECT n, n % 3 AS m FROM gone ORDER BY n DESC");
        server.sql("DROP TABLE gone FORCE");

        assertThat(root.page(result, 200_000, 2).get("rows")).hasToString("[[\"99999\",\"0\"],[\"99998\",\"2\"]]");
        assertThat(root.get("rows", "result", result, "offset", "1", "count", "2", "sort", "1", "descending", "true")
                        .get("rows"))
                .hasToString("[[\"299996\",\"2\"],[\"299993\",\"2\"]]");
        List<String> lines =
                new String(root.download(result, "csv"), UTF_8).lines().toList();
        assertThat(lines.stream()
                        .skip(1)
                        .map(line -> Long.valueOf(line.split(",", -1)[0]))
                        .toList())
                .hasSize(300_000)
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void noTextBecomesAFormula() throws IOException {
        String result =
                root.run("SELECT '=1+1' AS `=a`, '@x' AS b, ' +1' AS b, '-5' AS c, -5 AS d, 'a=b' AS e, X'FB00' AS f");

        assertThat(new String(root.download(result, "csv"), UTF_8))
                .isEqualTo("\uFEFF'=a,b,b_2,c,d,e,f\r\n'=1+1,'@x,' +1,-5,-5,a=b,'+wA=\r\n");
        assertThat(new String(root.download(result, "json"), UTF_8)).startsWith("{\"=a\":\"=1+1\",\"b\":\"@x\",");
        try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(root.download(result, "xlsx")))) {
            Row row = book.getFirstSheet().read().get(1);
            assertThat(row.getCell(0).getType()).isEqualTo(CellType.STRING);
            assertThat(row.getCellText(0)).isEqualTo("=1+1");
        }
    }

    @Test
    void aParquetDownloadReadsBack() throws IOException {
        byte[] file = root.download(root.run("SELECT number AS n, 1.25 AS d FROM " + numbers(1000)), "parquet");
        Files.write(Files.createDirectories(data.resolve("files")).resolve("back.parquet"), file);

        assertThat(server.sql("SELECT sum(n), sum(d) FROM files.`back.parquet`"))
                .hasToString("[[499500, 1250.00]]");
        assertThat(root.list("of", "files", "name", "files"))
                .extracting(row -> row.get(0))
                .contains("back.parquet");
        assertThat(Tab.error(root.get("list", "of", "files", "name", "files", "name", "..")))
                .contains("..");
        assertThat(Tab.error(ann.get("list", "of", "files", "name", "files"))).contains("denied");
    }

    @Test
    @Tag("full")
    void aWorkbookGoesOnPastExcelsLastRow() throws IOException {
        byte[] file = root.download(root.run("SELECT number FROM " + numbers(1_100_000)), "xlsx");
        try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(file))) {
            assertThat(book.getSheet(1).orElseThrow().read()).hasSize(1_100_000 - ExcelFile.SHEET_ROWS + 1);
        }
    }

    @Test
    void aTicketWorksOnce() {
        String ticket = root.post("download", "result", root.run("SHOW DATABASES"), "format", "csv")
                .at("/done/ticket")
                .asText();

        assertThat(Tab.send(root.request("/console/download/" + ticket), BodyHandlers.ofString())
                        .body())
                .contains("shop");
        assertThat(Tab.send(root.request("/console/download/" + ticket), BodyHandlers.ofString())
                        .body())
                .contains("no longer kept");
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndNamesThePlace() {
        JsonNode last = root.post("run", "sql", "SET @a = 1;\nSELECT @a,\n  nope;\nSET @a = 2");

        assertThat(List.of(
                        last.at("/error/line").asInt(), last.at("/error/column").asInt()))
                .containsExactly(3, 3);
        assertThat(root.page(root.run("SELECT @a"), 0, 1).get("rows")).hasToString("[[\"1\"]]");
    }

    @Test
    void aResultThatOutgrowsTheUsersDiskFailsAndLeavesNothing() throws IOException {
        Tab tab = Tab.logIn(server.httpPort(), "ann", "pw");
        String small = tab.run("SELECT 1");
        server.sql("SET GLOBAL console_bytes = 100000");
        try {
            assertThat(Tab.error(tab.post("run", "sql", "SELECT md5(number) FROM " + numbers(1_000_000_000_000L))))
                    .contains("does not fit in console_bytes");
            assertThat(Tab.error(tab.upload("a.csv", new byte[200_000]))).contains("does not fit in console_bytes");
        } finally {
            server.sql("SET GLOBAL console_bytes = DEFAULT");
        }
        assertThat(tab.page(small, 0, 1).get("rows")).hasSize(1);
    }

    @Test
    void closingThePageStopsItsStatement() {
        Tab tab = Tab.logIn(server.httpPort(), "root", "");
        try (Stream<JsonNode> events = tab.events("run", "sql", "SELECT max(md5(number)) FROM " + numbers(1L << 40))) {
            assertThat(events.anyMatch(event -> event.has("progress"))).isTrue();
        }
        tab.run("SELECT 1");

        assertThat(server.sql(
                        "SELECT state FROM information_schema.query_history WHERE statement LIKE 'SELECT max(md5%'"))
                .hasToString("[[cancelled]]");
    }

    @Test
    void aQueryKeepsTheProfileOfItsOwnRunForThoseWhoMaySeeItsPlan() {
        server.sql(
                "CREATE TABLE hidden AS SELECT number AS n FROM " + numbers(77),
                "CREATE VIEW shop.shown AS SELECT n FROM `default`.hidden",
                "GRANT SELECT_PRIV ON `default`.hidden TO ann");
        root.run("SELECT n + 1 FROM shop.shown");
        ann.run("SELECT n + 1 FROM shop.shown");

        List<List<Object>> profiles = server.sql(
                "SELECT profile FROM information_schema.query_history WHERE statement LIKE 'SELECT n + 1%' ORDER BY user_name");
        assertThat(profiles.get(0)).containsOnlyNulls();
        assertThat(profiles.get(1).get(0).toString()).contains("hidden", "Execution time", "rows=77");
    }
}
