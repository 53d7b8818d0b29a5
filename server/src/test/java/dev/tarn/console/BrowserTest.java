package dev.tarn.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.Keys.ARROW_DOWN;
import static org.openqa.selenium.Keys.ARROW_RIGHT;
import static org.openqa.selenium.Keys.ARROW_UP;
import static org.openqa.selenium.Keys.CONTROL;
import static org.openqa.selenium.Keys.ENTER;
import static org.openqa.selenium.Keys.ESCAPE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The console in Chromium. No test uses the mouse. */
class BrowserTest extends WithConsole {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String CELLS = ".grid [role=gridcell]";

    private static Path folder;
    private static Browser browser;

    @BeforeAll
    static void logIn(@TempDir Path downloads) {
        folder = downloads;
        server.sql("CREATE TABLE sales AS SELECT number AS id, concat('shop ', number % 3) AS outlet FROM "
                + numbers(100_000));
        browser = new Browser(downloads);
        browser.open("http://127.0.0.1:" + server.httpPort() + "/");
        browser.await(".login", "Log in");
        browser.press("wrong", ENTER);
        browser.await("[role=alert]", "Access denied");
        browser.press(Keys.BACK_SPACE, ENTER);
        browser.await(".state", "default");
    }

    @AfterEach
    void nothingWentWrongInThePage() {
        assertThat(browser.errors()).isEmpty();
    }

    @AfterAll
    static void quit() {
        browser.close();
    }

    @Test
    void aGridOfManyRowsDrawsOnlyThoseInView() {
        run("SELECT id, outlet FROM sales ORDER BY id");
        browser.await(".summary", "100,000 rows");
        browser.tabTo(".grid", "shop 0");
        browser.pressWith(CONTROL, Keys.END);
        browser.await(".grid .active", "99999");
        assertThat((Long) browser.script("return document.querySelectorAll(arguments[0]).length", CELLS))
                .isLessThan(100);

        browser.pressWith(CONTROL, Keys.HOME);
        browser.press(ARROW_UP, ENTER, ENTER, ARROW_DOWN);
        browser.await(".grid .active", "99999");
        browser.script("document.querySelector('.grid').scrollTop = 50000 * 28");
        browser.await(CELLS, "|49999|");
    }

    @Test
    void aResultBecomesAChartAndADownload() throws IOException {
        run("SELECT outlet, count(*) AS n FROM sales GROUP BY 1 ORDER BY 1");
        browser.await(CELLS, "33334");
        browser.tabTo("[role=tab]", "Rows");
        browser.press(ARROW_RIGHT);
        browser.await("[aria-label='A bar chart of n by outlet'] canvas", "");
        browser.until("the bars are painted", () -> (Long) browser.script("""
                const canvas = document.querySelector("canvas");
                return canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1).data.filter(Boolean).length
                """) > 400);

        browser.activate("button", "Download");
        browser.activate("[role=menuitem]", "CSV");
        Path file = folder.resolve("result.csv");
        browser.until("the file is saved", () -> file.toFile().length() > 0);
        assertThat(Files.readAllLines(file)).endsWith("shop 0,33334", "shop 1,33333", "shop 2,33333");
    }

    @Test
    void theEditorCompletesMarksErrorsAndRemembers() {
        write("SELECT 1 FROM sales s WHERE s.out");
        browser.await(".ace_autocomplete", "outlet");
        browser.press(Keys.TAB, " = nope");
        browser.pressWith(CONTROL, ENTER);
        browser.await("[role=alert]", "Unknown column 'nope' (line 1, column 40)");
        browser.await(".error-mark", "");

        browser.pressWith(CONTROL, "a");
        browser.press(Keys.DELETE);
        browser.pressWith(Keys.ALT, "h");
        browser.await("dialog", "History");
        browser.press("nope", ENTER);
        browser.await(".workspace .ace_content", "WHERE s.outlet = nope");
    }

    @Test
    void aQueryIsCancelledFromTheEditorOrFromTheList() {
        String endless = "SELECT max(md5(number)) FROM " + numbers(1L << 40);
        run(endless);
        browser.await(".progress", "Running");
        browser.press(ESCAPE);
        browser.await(".messages", "cancelled");

        run(endless);
        go("queries");
        browser.activate("td button", "Cancel");
        browser.until("no query runs", () -> !browser.text("td .badge").contains("running"));
        assertThat(server.sql("SELECT state FROM information_schema.query_history WHERE statement LIKE 'SELECT max%'"))
                .hasToString("[[cancelled], [cancelled]]");
    }

    @Test
    void aFileIsPreviewedAndLoadedWithoutItsRejectedRows() throws IOException {
        Path file = Files.writeString(folder.resolve("New shops.csv"), "id,name\n1," + MARKUP + "\n2,a,b\n3,c\n");
        go("upload");
        browser.tabTo("input[type=file]", "");
        browser.find("input[type=file]").sendKeys(file.toString());
        browser.await(CELLS, MARKUP);
        browser.await(".definition", "`id` BIGINT");

        browser.activate("button", "Create and load");
        browser.await("td", "line 3 of 'New shops.csv'");
        browser.tabTo("input[type=checkbox]", "");
        browser.press(Keys.SPACE);
        browser.pressWith(Keys.SHIFT, Keys.TAB);
        browser.press(ENTER);
        browser.await(".notice", "Loaded 2 rows into default.new_shops, and skipped 1.");
        assertThat(server.sql("SELECT name FROM new_shops ORDER BY id")).containsExactly(List.of(MARKUP), List.of("c"));
        go("loads");
        browser.await("td", "New shops.csv");
    }

    @Test
    void markupInNamesAndValuesShowsAsText() {
        run("CREATE TABLE `<b>t` (`<i>c` VARCHAR(99) COMMENT '%s', n INT)".formatted(MARKUP));
        browser.await("[role=treeitem]", "<b>t");
        run("INSERT INTO `<b>t` VALUES ('%s', 1); SELECT * FROM `<b>t`".formatted(MARKUP));
        browser.await("[role=columnheader]", "<i>c");
        browser.tabTo(".grid", MARKUP);
        browser.press(ENTER);
        browser.await("dialog pre", MARKUP);
        browser.press(ESCAPE);
        for (String page : List.of(
                "table/default/%3Cb%3Et/Columns",
                "table/default/%3Cb%3Et/DDL", "table/default/%3Cb%3Et/Rows", "queries")) {
            go(page);
            browser.await(".page", MARKUP);
            assertThat(browser.text("main :is(img, b, i), aside b")).isEmpty();
        }
    }

    @Test
    void theTreeLeadsToATablesLayoutWithItsSkew() {
        server.sql(
                "CREATE TABLE zz (k INT) DISTRIBUTED BY HASH(k) BUCKETS 4",
                "INSERT INTO zz SELECT 7 FROM " + numbers(1000));
        go("catalog");
        browser.activate(".sidebar button", "");
        browser.await("[role=treeitem]", "zz");
        browser.tabTo("[role=treeitem]", "");
        browser.press(Keys.HOME);
        for (int line = 0; line < 20 && !browser.text(":focus").equals("|zz"); line++) {
            browser.press(ARROW_DOWN);
        }
        browser.press(ENTER);
        browser.tabTo("[role=tab]", "Columns");
        browser.press(ARROW_RIGHT, ARROW_RIGHT, ARROW_RIGHT);
        browser.await(".facts", "1 skewed partition");
        browser.tabTo(".picture .bucket", "");
        browser.press(ARROW_RIGHT);
        browser.await(".detail", "zz, bucket 1");

        go("backends");
        browser.await(".backend", "alive");
        go("upkeep");
        browser.await("td", "Compaction");
    }

    private static void go(String page) {
        browser.script("location.hash = '#/' + arguments[0]", page);
    }

    private static void write(String sql) {
        go("editor");
        browser.await(".workspace > .toolbar", "Run");
        browser.tabTo(".workspace textarea", "");
        browser.pressWith(CONTROL, "a");
        browser.press(Keys.DELETE, sql);
    }

    private static void run(String sql) {
        write(sql);
        browser.pressWith(CONTROL, ENTER);
    }
}
