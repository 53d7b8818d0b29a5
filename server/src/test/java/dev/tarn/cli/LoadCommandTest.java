package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadCommandTest {
    private static final AtomicInteger TABLES = new AtomicInteger();

    @TempDir
    private static Path folder;

    private final String table = "shop.t" + TABLES.incrementAndGet();
    private String out = "";
    private String err = "";

    @Test
    void aMissingTableIsMadeWithTypesThatLoseNothing() throws IOException {
        String rows = """
                id,zip,phone,big,huge,price,ratio,long,code,ok,day,bad,seen,fine,zoned,none
                1,00501,+4712,9223372036854775808,%s,19.90,1e-05,1.5e-3,12E345,TRUE,2025/3/1,2025-02-30,2025-03-01 9:05,2025-03-01T10:00:00.25,2025-03-01T10:00:00+02:00,
                -2,10001,13,1,1,-1234.125,0.30000000000000004,0.12345678901234567891,1,false,2025.12.31,2025-01-01,2025-03-02,2025-03-01 10:00:00,2025-03-01 10:00:00,
                """.formatted("9".repeat(39));
        assertThat(load(file("a.csv", rows))).as(err).isZero();
        assertThat(out.replaceAll("\\s+", " ").replace("`", ""))
                .contains("( id BIGINT, zip STRING, phone STRING, big LARGEINT, huge STRING, price DECIMAL(18,3),"
                        + " ratio DOUBLE, long STRING, code STRING, ok BOOLEAN, day DATE, bad STRING, seen DATETIME,"
                        + " fine DATETIME(6), zoned STRING, none STRING )");
        assertThat(err).contains("zip ('00501')", "bad ('2025-02-30')", "Loaded 2 rows into " + table);
        assertThat(rows("zip, big, price, day, seen, fine"))
                .containsExactly(
                        "00501|9223372036854775808|19.900|2025-03-01|2025-03-01 09:05:00|2025-03-01 10:00:00.250000",
                        "10001|1|-1234.125|2025-12-31|2025-03-02 00:00:00|2025-03-01 10:00:00.000000");
    }

    @Test
    void theLastRowOfTheLastFileCounts() throws IOException {
        String first = file("first.csv", "n,code,day\n" + "1,2,01/02/2025\n".repeat(20_000) + "1,2,01/13/2025\r\n  \n");
        assertThat(load(first, file("second.tsv", "CODE\tn\tday\n007\t0.5\t3 March 2025\n")))
                .isZero();
        assertThat(rows("min(n), min(code), min(day), max(day), count(*)"))
                .containsExactly("0.5|007|2025-01-02|2025-03-03|20002");
    }

    @Test
    void awkwardHeadingsGiveNamesThatTheNextLoadFindsAgain() throws IOException {
        String file = file("names.csv", "a,A,\"unit\nprice\",,x`y,__DORIS_z,\nq,2,3,4,5,6,\n");
        assertThat(load(file)).as(err).isZero();
        assertThat(out)
                .contains("`A_2`", "`unit price`", "`D`", "`x``y`", "`DORIS_z`")
                .doesNotContain("`G`");
        assertThat(load(file)).as(err).isZero();
        assertThat(out).isEmpty();
        assertThat(rows("*")).containsExactly("q|2|3|4|5|6", "q|2|3|4|5|6");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            01/02/2025       | --date-format 'DD/MM/YYYY'              | --date-format=DD/MM/YYYY              | 2025-02-01
            01/02/2025 10:00 | --timestamp-format 'DD/MM/YYYY HH24:MI' | --timestamp-format=MM/DD/YYYY HH24:MI | 2025-01-02 10:00:00
            1,250            | --decimal-separator ','                 | --decimal-separator=,                 | 1.250
            1,250            | --text                                  | --text=V                              | 1,250
            é                | --encoding, such as                     | --encoding=windows-1252               | é
            """)
    void doubtIsAnErrorThatNamesTheOptionThatSettlesIt(String value, String advice, String option, String expected)
            throws IOException {
        String file = Files.writeString(
                        folder.resolve("doubt.csv"), "id;v\n1;" + value + "\n", StandardCharsets.ISO_8859_1)
                .toString();
        assertThat(load(file)).isOne();
        assertThat(err).contains("line 2 of", advice).doesNotContainPattern("[A-Z]_[A-Z]");
        assertThat(run("sql", "-e", "DESC " + table)).isOne();
        assertThat(load(option, file)).as(err).isZero();
        assertThat(rows("v")).containsExactly(expected);
    }

    @Test
    void aFirstRowOfDataIsNotTakenForTheHeader() throws IOException {
        String file = file("bare.csv", "1,Oslo\n2,Rome\n");
        assertThat(load(file)).isOne();
        assertThat(err).contains("--header 'false'");
        assertThat(load("--header=false", file)).isZero();
        assertThat(rows("a, b")).containsExactly("1|Oslo", "2|Rome");
    }

    @Test
    void jsonKeepsItsOwnTypesAndFindsDates() throws IOException {
        String file = file("a.jsonl", """
                {"zip": "501", "n": 12345678901234567890.5, "day": "2025-03-01", "tags": [1], "note": ""}
                {"zip": "502", "n": 1}
                """);
        assertThat(load(file)).as(err).isZero();
        assertThat(out).contains("`zip` STRING", "`day` DATE", "`tags` JSON");
        assertThat(rows("*")).containsExactly("501|12345678901234567890.5|2025-03-01|[1]|", "502|1.0|NULL|NULL|NULL");
    }

    @Test
    void everyFormatLoadsPackedButNeverCutShort() throws IOException {
        for (String type : List.of("text", "json", "parquet")) {
            run(
                    "sql",
                    "-e",
                    "CREATE TABLE files.%1$s_rows STORE AS (type => '%1$s') AS SELECT number AS n FROM numbers('number' = '100000')"
                            .formatted(type));
            Path plain;
            try (Stream<Path> written = Files.list(folder.resolve("data/files/" + type + "_rows"))) {
                plain = written.filter(file -> file.getFileName().toString().matches("[^._].*"))
                        .findFirst()
                        .orElseThrow();
            }
            for (String packing : List.of(".gz", ".zst")) {
                Path packed = folder.resolve(plain.getFileName() + packing);
                OutputStream stored = Files.newOutputStream(packed);
                try (OutputStream bytes =
                        packing.equals(".gz") ? new GZIPOutputStream(stored) : new ZstdOutputStream(stored)) {
                    Files.copy(plain, bytes);
                }
                assertThat(load(packed.toString())).as(err).isZero();
                Files.write(packed, Arrays.copyOf(Files.readAllBytes(packed), (int) Files.size(packed) * 9 / 10));
                assertThat(load(packed.toString())).as(packed.toString()).isOne();
            }
        }
        assertThat(rows("count(*), max(n)")).containsExactly("600000|99999");
    }

    @Test
    void anExistingTableGetsAllTheFilesOrNone() throws IOException {
        run(
                "sql",
                "-e",
                "CREATE DATABASE IF NOT EXISTS shop; CREATE TABLE " + table
                        + " (id INT, city VARCHAR(8) DEFAULT 'Oslo')");
        String good = file("good.csv", "town,ID\nRome,1\n");
        assertThat(load(good, file("bad.csv", "town,ID\nRome,N/A\n"))).isOne();
        assertThat(err).contains("line 2 of", "bad.csv", "add --null 'N/A'.");
        assertThat(load(good, "absent.csv")).isOne();
        assertThat(err).contains("There is no file 'absent.csv'");
        assertThat(load(good, good)).isZero();
        assertThat(err).contains("ignored: town", "defaults: city");
        assertThat(rows("*")).containsExactly("1|Oslo");
    }

    private static String file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }

    private int load(String... arguments) {
        return run("load", Stream.concat(Stream.of(table), Stream.of(arguments)).toArray(String[]::new));
    }

    private List<String> rows(String columns) {
        assertThat(run("sql", "-e", "SELECT " + columns + " FROM " + table + " ORDER BY 1"))
                .as(err)
                .isZero();
        return out.replace('\t', '|').lines().skip(1).toList();
    }

    private int run(String command, String... arguments) {
        StringWriter output = new StringWriter();
        StringWriter errors = new StringWriter();
        int status = Main.run(
                new Terminal(InputStream.nullInputStream(), output, new PrintWriter(errors), false, false),
                Stream.concat(
                                Stream.of(
                                        command,
                                        "--data",
                                        folder.resolve("data").toString()),
                                Stream.of(arguments))
                        .toArray(String[]::new));
        out = output.toString();
        err = errors.toString();
        return status;
    }
}
