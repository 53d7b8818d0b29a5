package dev.tarn.lake;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class JsonFilesTest extends LakeTestBase {
    @Test
    void typesHoldEveryValueExactly() throws IOException {
        lake.write("a.json", """
                {"n": 1, "big": 12345678901234567890123, "real": 0.5, "exact": 0.1234567890123456789012,
                 "zip": "00501", "flag": true, "mixed": 1.50, "nested": {"x": [1.10, null]}, "none": null}
                {"N": 2, "big": 1, "real": 2, "exact": 10, "mixed": "two"}
                """);
        assertThat(String.join(", ", lake.columns("lake.`a.json`")))
                .isEqualTo("n bigint, big largeint, real double, exact decimal(24,22), zip text, flag boolean,"
                        + " mixed text, nested json, none text");
        assertThat(lake.rows("SELECT * FROM lake.`a.json` LIMIT 1"))
                .containsExactly(
                        "1|12345678901234567890123|0.5|0.1234567890123456789012|00501|1|1.50|{\"x\":[1.10,null]}|null");
    }

    @Test
    void columnsComeFromEveryObjectOfEveryFile() throws IOException {
        lake.write("all/a.jsonl", "{\"n\": 1}\r\n".repeat(30_000) + "{\"late\": \"x\"}");
        lake.write("all/b.json", "\uFEFF[{\"late\": \"y\", \"n\": 0.5}, {}]");
        lake.write("all/c.json", "[]");
        assertThat(lake.rows("SELECT count(*), sum(n), count(late) FROM lake.`all`"))
                .containsExactly("30003|30000.5|2");
    }

    @Test
    void aChangedFileIsReadAgain() throws IOException {
        lake.write("a.json", "{\"n\": 1}");
        assertThat(lake.rows("SELECT n FROM lake.`a.json`")).containsExactly("1");
        lake.write("a.json", "{\"n\": 22}");
        assertThat(lake.rows("SELECT n FROM lake.`a.json`")).containsExactly("22");
    }

    @Test
    void faultsNameTheirLine() throws IOException {
        lake.write("a.json", "{\"n\": 1}\n{\"n\": }\n");
        assertRefused("SELECT * FROM lake.`a.json`", "line 2 of 'lake/a.json'", "malformed");
        lake.write("b.json", "[{\"n\": 1},\n 2]");
        assertRefused("SELECT * FROM lake.`b.json`", "line 2 of", "not a JSON object");
        lake.write("c.json", "{\"n\": 1, \"n\": 2}");
        assertRefused("SELECT * FROM lake.`c.json`", "'n' twice");
        lake.write("d.json", "[{\"n\": 1},\n");
        assertRefused("SELECT * FROM lake.`d.json`", "malformed");
        lake.write("e.json", "[{\"n\": 1},\n\n{\"n\": 300}]");
        lake.rows("CREATE TABLE t (n TINYINT)");
        assertRefused("COPY INTO t FROM '@lake/e.json'", "line 3 of 'lake/e.json'", "300");
    }
}
