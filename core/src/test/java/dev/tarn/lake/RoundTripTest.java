package dev.tarn.lake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tarn.types.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;

class RoundTripTest {
    private static final List<String> FORMATS = List.of(
            "'parquet'",
            "'json'",
            "'text'",
            "'text', header => false, lineDelimiter => '\\r\\n', fieldDelimiter => '\\t'",
            "'text', bom => true, fieldDelimiter => ';'",
            "'text', fieldDelimiter => ' ', lineDelimiter => '\\r', header => false",
            "'text', fieldDelimiter => '|;', lineDelimiter => 'é,', quote => '''', escape => '\\\\', comment => 'a'");

    private final Path folder = Files.createTempDirectory("round-trip");
    private final LakeFixture lake = new LakeFixture(folder);

    RoundTripTest() throws IOException {}

    @AfterProperty
    void close() throws IOException {
        lake.close();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    @Property(tries = 25, seed = "20240301", shrinking = ShrinkingMode.OFF)
    void awkwardTextComesBackFromEveryFormat(@ForAll("tables") List<List<String>> rows) {
        String names =
                IntStream.range(0, rows.get(0).size()).mapToObj(i -> "c" + i).collect(joining(", "));
        String query = rows.stream()
                .map(row -> row.stream()
                        .map(value -> "CAST(" + (value == null ? "NULL" : Names.quoteText(value)) + " AS STRING)")
                        .collect(joining(", ", "SELECT ", "")))
                .collect(joining(" UNION ALL "));
        lake.rows("CREATE OR REPLACE VIEW source (" + names + ") AS " + query);
        for (String format : FORMATS) {
            lake.rows("CREATE TABLE lake.t STORE AS (type => " + format + ") AS SELECT * FROM source");
            assertThat(lake.session.execute("SELECT * FROM lake.t").toList())
                    .as(format)
                    .containsExactlyInAnyOrderElementsOf(
                            rows.stream().map(RoundTripTest::values).toList());
            lake.rows("DROP TABLE lake.t");
        }
    }

    private static List<Object> values(List<String> row) {
        return row.stream().map(Object.class::cast).toList();
    }

    @Provide
    Arbitrary<List<List<String>>> tables() {
        Arbitrary<String> value = Arbitraries.of(
                        ",", ";", "|", "\"", "'", "\\", "\n", "\r", "\t", " ", "#", "a", "é", "🏿", "\0", "\uFEFF")
                .list()
                .ofMaxSize(3)
                .map(pieces -> String.join("", pieces))
                .injectNull(0.25);
        return Arbitraries.integers()
                .between(1, 3)
                .flatMap(width -> value.list().ofSize(width).list().ofMinSize(1).ofMaxSize(8));
    }
}
