package dev.tarn.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.Engine;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyIntoTest {
    private Path folder;
    private TestWarehouse warehouse;

    @BeforeEach
    void open(@TempDir Path data) throws IOException {
        warehouse = new TestWarehouse(data);
        folder = Files.createDirectories(data.resolve("files/raw"));
        warehouse.run("""
                CREATE TABLE t (id INT NOT NULL, name VARCHAR(20) DEFAULT "none", price DECIMAL(8,3), day DATE, moment DATETIME(3))
                PARTITION BY RANGE(id) (PARTITION p VALUES LESS THAN ("1000000")) DISTRIBUTED BY HASH(id) BUCKETS 2""");
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void columnsAreMatchedByNameInAnyCaseAndOrder() throws IOException {
        assertThat(copy("PRICE,unused,Id\n1.5,x,1\n,y,2\n", "")).containsExactly("2");
        assertThat(copy("\uFEFF\"id\",\"name\"\r\n3,\"a 27\"\" screen, matte\"\r\n", ""))
                .containsExactly("1");
        assertThat(warehouse.rows("SELECT id, name, price FROM t ORDER BY id"))
                .containsExactly("1|none|1.500", "2|none|null", "3|a 27\" screen, matte|null");
    }

    @Test
    void withoutAHeaderColumnsAreMatchedByPosition() throws IOException {
        assertRefused("1,a,2,,\n", "", "EXTRACT_HEADER 'false'");
        assertRefused("1,a\n", "(EXTRACT_HEADER 'false')", "has 2 columns, but default.t has 5");
        copy("1,a,2,,\n", "(EXTRACT_HEADER 'false')");
        assertThat(warehouse.rows("SELECT * FROM t")).containsExactly("1|a|2.000|null|null");
    }

    @Test
    void aRequiredColumnMustBeInTheFile() throws IOException {
        assertRefused("ids,name\n1,a\n", "", "Column 'id' is NOT NULL and has no default value", "'ids'");
    }

    @Test
    void theFirstBadRowIsNamedByFileAndLine() throws IOException {
        Files.writeString(folder.resolve("0.csv"), "id,name\n1,a\n");
        assertRefused(
                "id,name\n2,\"two\nlines\"\n\n2.7,b\nx,c\n", "", "line 5 of 'files/raw/a.csv'", "column 'id'", "'2.7'");
        assertRefused("id,name\n2,b\n,c\n", "", "line 3 of 'files/raw/a.csv'", "NOT NULL");
        assertRefused(
                "id,name\n" + "2,b\n".repeat(200_000) + "1000000,c\n",
                "",
                "line 200002 of",
                "no partition for this tuple");
    }

    @Test
    void aMalformedLineFarIntoAFileIsNamed() throws IOException {
        assertRefused("id,name\n" + "2,b\n".repeat(200_000) + "3,c,d\n", "", "line 200002", "a.csv");
    }

    @Test
    void aFileStaysStrictInALenientSession() throws IOException {
        warehouse.run("SET enable_insert_strict = false");
        assertRefused("id,price\n1,cheap\n", "", "is not a number");
    }

    @Test
    void parquetIsFittedToo() {
        warehouse.run(
                "CREATE TABLE files.p AS SELECT number * 600000 AS ID, 1.23456 AS price FROM numbers('number' = '2')");
        assertThat(warehouse.rows("COPY INTO t FROM '@files/p'")).containsExactly("2");
        assertThat(warehouse.rows("SELECT id, price FROM t ORDER BY id")).containsExactly("0|1.235", "600000|1.235");
        warehouse.run("CREATE TABLE files.q AS SELECT 3000000000 AS id");
        assertThatThrownBy(() -> warehouse.run("COPY INTO t FROM '@files/q'"))
                .hasMessageContainingAll("row 1 of", "out of range");
    }

    @ParameterizedTest
    @CsvSource({"day, DATE 'infinity'", "day, DATE '12000-01-01'", "moment, TIMESTAMP '-infinity'"})
    void aParquetDateBeyondTheCalendarIsRefused(String column, String value, @TempDir Path spill) {
        try (Engine engine = new Engine(64L << 20, 1, spill);
                EngineConnection connection = engine.connect()) {
            connection.execute("COPY (SELECT 1 AS id, %s AS %s) TO %s"
                    .formatted(
                            value,
                            column,
                            EngineSql.text(folder.resolve("a.parquet").toString())));
        }
        assertThatThrownBy(() -> warehouse.run("COPY INTO t FROM '@files/raw'"))
                .hasMessageContainingAll("row 1 of", "outside the years 0 to 9999");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            day    | 01/02/2024            | DATE_FORMAT 'DD/MM/YYYY'                         | 2024-02-01
            day    | 1/2/2024              | DATE_FORMAT 'MM/DD/YYYY'                         | 2024-01-02
            day    | 31.12.24              | DATE_FORMAT 'DD.MM.YY'                           | 2024-12-31
            day    | 01-02-03              | DATE_FORMAT 'MM-DD-YY'                           | 2003-01-02
            day    | 5 Mar 24              | DATE_FORMAT 'DD MON YY'                          | 2024-03-05
            moment | 01/02/2024 13:05      | TIMESTAMP_FORMAT 'DD/MM/YYYY HH24:MI'            | 2024-02-01 13:05:00.000
            moment | 1/2/2024 1:05:09 PM   | TIMESTAMP_FORMAT 'MM/DD/YYYY HH12:MI:SS AM'      | 2024-01-02 13:05:09.000
            price  | 1,5                   | DECIMAL_SEPARATOR ','                            | 1.500
            price  | N/A                   | NULL_IF ('N/A')                                  | null
            """)
    void anUnusualSpellingIsRefusedWithTheOptionThatSettlesIt(
            String column, String value, String option, String expected) throws IOException {
        String file = "id," + column + "\n1,\"" + value + "\"\n";
        assertRefused(file, "", "line 2", value, option);
        copy(file, "(" + option + ")");
        assertThat(warehouse.rows("SELECT " + column + " FROM t")).containsExactly(expected);
    }

    @Test
    void datesWithTheYearFirstNeedNoOption() throws IOException {
        copy("id,day\n1,2024-02-01\n2,2024/2/1\n3,20240201\n4, 2024-02-01\n5,2024-02-01 10:00:00\n", "");
        assertThat(warehouse.rows("SELECT day, count(*) FROM t GROUP BY day")).containsExactly("2024-02-01|5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            day    | 1 Mar 2025        | March 2, 2025        | 2025-03-01              | 2025-03-02
            day    | 01-SEP-2025       | Sept. 2nd 2025       | 2025-09-01              | 2025-09-02
            day    | 01.02.2025        | 31.12.2025           | 2025-02-01              | 2025-12-31
            day    | 1/2/2025          | 12/31/2025           | 2025-01-02              | 2025-12-31
            day    | 1/1/2025          | 2025-03-01           | 2025-01-01              | 2025-03-01
            moment | 1/2/2025 12:05 AM | 1/13/2025 1:05:09 pm | 2025-01-02 00:05:00.000 | 2025-01-13 13:05:09.000
            """)
    void datesWithTheYearLastLoadWhereNoDoubtRemains(String column, String one, String two, String first, String second)
            throws IOException {
        copy("id,%s\n1,\"%s\"\n2,\"%s\"\n".formatted(column, one, two), "");
        assertThat(warehouse.rows("SELECT " + column + " FROM t ORDER BY id")).containsExactly(first, second);
    }

    @Test
    void theOrderOfDayAndMonthIsSettledByNoOtherFileOrColumn() throws IOException {
        assertRefused("id,day\n1,13/01/2025\n2,01/13/2025\n", "", "line 2", "order of day and month");
        assertRefused("id,day\n1,13/01/2025\n2,31/02/2025\n", "", "line 3", "'31/02/2025'", "not a valid date");
        assertRefused("id,day,moment\n1,13/01/2025,01/02/2025\n", "", "column 'moment'");
        Files.writeString(folder.resolve("0.csv"), "id,day\n1,13/01/2025\n");
        assertRefused("id,day\n2,01/02/2025\n", "", "line 2 of 'files/raw/a.csv'");
        copy("day,id\n01/02/2025,2\n01/13/2025,3\n", "");
        assertThat(warehouse.rows("SELECT day FROM t ORDER BY id"))
                .containsExactly("2025-01-13", "2025-01-02", "2025-01-13");
    }

    @Test
    void farIntoAFileLinesAreReadAndCountedAsAtItsStart() throws IOException {
        String start = "id,name\n1,\"two\nlines\"\n" + "2,b\n".repeat(50_000);
        assertRefused(start + "3,c,d\n", "", "line 50004 of");
        assertThat(copy(start + "3,c\r\n   \n4,d\r\n", "")).containsExactly("50003");
        assertThat(warehouse.rows("SELECT name FROM t WHERE id > 2 ORDER BY id"))
                .containsExactly("c", "d");
    }

    @Test
    void aHeadingThatRepeatsMayNotChooseAColumnsValues() throws IOException {
        assertRefused("id,name,NAME\n1,a,b\n", "", "two columns named 'name'");
        assertThat(copy("id,note,note\n1,a,b\n", "")).containsExactly("1");
    }

    @Test
    void aStatedSpellingAdmitsNoOther() throws IOException {
        assertRefused("id,day\n1,010203\n", "", "four-digit year");
        assertRefused("id,day\n1,01/02/24\n", "(DATE_FORMAT 'DD/MM/YYYY')", "not a date in the DATE_FORMAT");
        assertRefused("id,day\n1,12/31/2024\n", "(DATE_FORMAT 'DD/MM/YYYY')", "not a date in the DATE_FORMAT");
        assertRefused("id,day\n1,epoch\n", "(DATE_FORMAT 'DD/MM/YYYY')", "not a date in the DATE_FORMAT");
        assertRefused("id,price\n1,1.234\n", "(DECIMAL_SEPARATOR ',')", "has a point");
        assertRefused("id,price\n1,\"1,234.5\"\n", "", "thousands separators");
        copy("id,moment\n1,2024-02-01T10:00:00.25\n", "(TIMESTAMP_FORMAT 'YYYY-MM-DD\"T\"HH24:MI:SS.FFF')");
        assertThat(warehouse.rows("SELECT moment FROM t")).containsExactly("2024-02-01 10:00:00.250");
    }

    @Test
    void aPatternThatWouldMisreadIsRefused() throws IOException {
        assertRefused("id\n1\n", "(TIMESTAMP_FORMAT 'yyyy-MM-dd HH24:mm:ss')", "MI the minute");
        assertRefused("id\n1\n", "(TIMESTAMP_FORMAT 'YYYY-MM-DD HH:MI')", "Use HH24");
        assertRefused("id\n1\n", "(DATE_FORMAT 'DD/MM')", "lacks a year");
        assertRefused("id\n1\n", "(DATE_FORMAT '%d/%m/%Y')", "unknown element");
    }

    private List<String> copy(String content, String options) throws IOException {
        Files.writeString(folder.resolve("a.csv"), content);
        return warehouse.rows("COPY INTO t FROM '@files/raw' " + options);
    }

    private void assertRefused(String content, String options, String... fragments) throws IOException {
        assertThatThrownBy(() -> copy(content, options)).hasMessageContainingAll(fragments);
        assertThat(warehouse.files("t")).isEmpty();
        warehouse.assertDiskHoldsOnly("t");
    }
}
