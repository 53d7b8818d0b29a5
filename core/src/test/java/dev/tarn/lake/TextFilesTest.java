package dev.tarn.lake;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class TextFilesTest extends LakeTestBase {
    private static final String CLEAN = "sku,qty,note\n00501,3,\"a 27\"\" screen, matte\"\n#2,,it's\n";
    private static final List<String> ROWS = List.of("00501|3|a 27\" screen, matte", "#2|null|it's");
    /** More rows than Tarn checks before the engine takes over. */
    private static final String LONG_START = "a,b\n" + "1,2\n".repeat(50_000);

    @Test
    void filesAsPeopleSaveThemReadAsTheCleanOne() throws IOException {
        String semicolons = "sku;qty;note\n00501;3;\"a 27\"\" screen, matte\"\n#2;;it's\n";
        List<String> variants = List.of(
                CLEAN,
                CLEAN.strip(),
                "\uFEFF" + CLEAN.replace("sku,qty", "\"sku\",\"qty\""),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replaceFirst("\n", "\r\n"),
                semicolons,
                semicolons.replace(";", "; "),
                semicolons.replace(';', '\t'),
                "sep=;\r\n" + semicolons.replace("\n", "\r\n"),
                "Stock\n" + CLEAN,
                "Stock, March 2024\n\n" + semicolons,
                "Stock, March 2024\n\n" + CLEAN,
                "\"Stock\",,\n,,\n" + CLEAN,
                "\n\n" + CLEAN.replace("\n", "\n\n"),
                CLEAN.replace("\n", "\n,,\n"),
                CLEAN.replace("\n", "\n  \n"),
                CLEAN.replace("sku,qty,", " sku , qty,").replace(",\"a", ",  \"a"));
        for (int i = 0; i < variants.size(); i++) {
            lake.write("all/" + i + ".csv", variants.get(i));
            assertThat(lake.rows("SELECT sku, qty, note FROM lake.`all/" + i + ".csv`"))
                    .as(variants.get(i))
                    .isEqualTo(ROWS);
        }
        assertThat(lake.rows("SELECT count(*), count(DISTINCT note) FROM lake.`all`"))
                .containsExactly(2 * variants.size() + "|2");
    }

    @Test
    void gzipAndUtf16NeedNoOption() throws IOException {
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(lake.root.resolve("a.csv.gz")))) {
            packed.write(CLEAN.getBytes(StandardCharsets.UTF_8));
        }
        lake.write("b.csv", ("\uFEFF" + CLEAN).getBytes(StandardCharsets.UTF_16LE));
        assertThat(lake.rows("SELECT * FROM lake.`a.csv.gz`")).isEqualTo(ROWS);
        assertThat(lake.rows("SELECT * FROM lake.`b.csv`")).isEqualTo(ROWS);
    }

    @Test
    void aLineBreakInTheFirstRowLosesNoRows() throws IOException {
        lake.write("a.csv", "\"unit\nprice\",b\r\n1,2\r\n");
        lake.write("b.csv", "\"unit\r\nprice\",b\n1,2\n");
        assertThat(lake.rows("SELECT * FROM lake.`a.csv` UNION ALL SELECT * FROM lake.`b.csv`"))
                .containsExactly("1|2", "1|2");
    }

    @Test
    void raggedRowsAreNeverSkippedOrMerged() throws IOException {
        lake.write("wider.csv", "a,b\n1,2\n3,4,5\n6,7,8\n9,9,9\n");
        assertRefused("SELECT * FROM lake.`wider.csv`", "line 3 of 'lake/wider.csv'", "3 fields", "has 2");
        lake.write("short.csv", "a;b\n\"x\ny\";2\n3\n4;5\n");
        assertRefused("SELECT * FROM lake.`short.csv`", "line 4 of", "1 field,");
        lake.write("two.csv", "a,b\n1,2\n\nx,y,z\np,q,r\n");
        assertRefused("SELECT * FROM lake.`two.csv`", "line 4 of", "SKIP_LINES");
        lake.write("open.csv", "a,b\n1,\"x\n2,3\n");
        assertRefused("SELECT * FROM lake.`open.csv`", "line 2 of", "never ends");
        lake.write("twice.csv", "a,A\n1,2\n");
        assertThat(lake.rows("SELECT a_2, a FROM lake.`twice.csv`")).containsExactly("2|1");
        lake.write("empty.csv", "");
        assertRefused("SELECT * FROM lake.`empty.csv`", "is empty");
    }

    @Test
    void faultsDeepInAFileAreToldInTarnsWords() throws IOException {
        lake.write("a.csv", LONG_START + "3,4,5\n");
        assertRefused("SELECT max(b) FROM lake.`a.csv`", "line 50002 of", "a.csv", "(3,4,5)", "more fields");
        lake.write("b.csv", LONG_START + "3,\"4\"x\n");
        assertRefused("SELECT max(b) FROM lake.`b.csv`", "line 50002 of", "quoted value");
        lake.write("c.csv", (LONG_START + "3,é\n").getBytes(StandardCharsets.ISO_8859_1));
        assertRefused("SELECT max(b) FROM lake.`c.csv`", "line 50002 of", "not UTF-8");
        lake.write("d.csv", LONG_START + "3,4\r\n5,6\r\n");
        assertRefused("SELECT max(b) FROM lake.`d.csv`", "d.csv", "line endings");
    }

    @Test
    void onlyAnUnquotedMarkIsNullInDorisFiles() throws IOException {
        String rows = "1,\\N\n2,\"\\N\"\n3,\n4,\"\"\n";
        // The engine reads the first, and Tarn's own scanner the second.
        for (String text : List.of(rows, rows.replaceFirst("\n", "\r\n"))) {
            Path file = lake.write(text.length() + ".csv", text);
            assertThat(lake.rows("SELECT * FROM local('file_path' = '" + file + "', 'format' = 'csv')"))
                    .containsExactly("1|null", "2|\\N", "3|", "4|");
        }
        Path narrow = lake.write("narrow.csv", "\\N\n\n\"\\N\"\n");
        assertThat(lake.rows("SELECT * FROM local('file_path' = '" + narrow + "', 'format' = 'csv')"))
                .containsExactly("null", "", "\\N");
    }

    @Test
    void anotherEncodingMustBeStated() throws IOException {
        lake.write("a.csv", "a,b\n1,2\n3,é\n".getBytes(StandardCharsets.ISO_8859_1));
        assertRefused("SELECT * FROM lake.`a.csv`", "line 3 of", "not UTF-8", "ENCODING");
        assertThat(lake.rows("SELECT max(b) FROM TABLE(lake.`a.csv`"
                        + "(type => 'text', extractHeader => true, encoding => 'windows-1252'))"))
                .containsExactly("é");
    }

    @Test
    void statedOptionsAreObeyed() throws IOException {
        lake.write("a", "junk~#note~ a ::b~'x::\\'y\\\\'::1#2~");
        String table = "TABLE(lake.a(type => 'text', fieldDelimiter => '::', lineDelimiter => '~', quote => '''',"
                + " escape => '\\\\', comment => '#', skipLines => 1, extractHeader => true, trimHeader => false))";
        assertThat(lake.columns(table)).containsExactly(" a  text", "b text");
        assertThat(lake.rows("SELECT * FROM " + table)).containsExactly("x::'y\\|1#2");
    }

    @Test
    void copyIntoCleansValuesAndNamesTheLineOfARejectedRow() throws IOException {
        lake.rows("CREATE TABLE t (qty INT, note VARCHAR(4))");
        lake.write("in/a.csv", "Note;QTY\n x ;1\nn/a;2\n\"\";3\n");
        lake.write("in/b.txt", "4,y\n");
        lake.rows("COPY INTO t FROM '@lake/in' REGEX '.*[.]csv' (TRIM_SPACE 'true', NULL_IF ('n/a', '-'))");
        lake.rows("COPY INTO t FROM '@lake/in/' FILES ('b.txt') (EXTRACT_HEADER 'false')");
        assertThat(lake.rows("SELECT * FROM t ORDER BY qty")).containsExactly("1|x", "2|null", "3|null", "4|y");

        lake.write("bad.csv", "Stock list\n\nqty,note\n1,\"a\nb\"\n\n,\n2,abcéf\n");
        assertRefused("COPY INTO t FROM '@lake/bad.csv'", "line 8 of 'lake/bad.csv'", "abcéf");
        assertRefused("COPY INTO t FROM '@lake/bad.csv' (FIELD_DELIMETER ',')", "Did you mean 'FIELD_DELIMITER'?");
        assertRefused("COPY INTO t FROM '@lake/bad.csv' (ON_ERROR 'skip')", "'skip_file'");
    }
}
