package dev.tarn.bench.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.bench.spark.BothEngines.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a string or a name holds stays data in the SQL that Spark gets. */
class SparkTextTest {
    private static final List<String> TEXTS = List.of(
            "it's",
            "\"q\" `b`",
            "\\",
            "\\' OR true --",
            "\\u0041 \\n \\% \\101",
            "a\0b",
            "\0" + "0" + "\0",
            "line\nbreak\t\r\u001a\u2028",
            "${spark.sql.ansi.enabled} ${env:HOME} ${",
            "$0 $1 $* @sum[$0] %s %1$s",
            "*/ /* ; :name ? -> x",
            "Ünï 表 العربية 😀");

    @Test
    void stringsStayData(@TempDir Path data) {
        try (BothEngines engines = new BothEngines(data, SharedCluster.url())) {
            engines.execute("CREATE TABLE notes (id INT, body STRING)");
            engines.execute(IntStream.range(0, TEXTS.size())
                    .mapToObj(i -> "(" + i + ", " + literal(TEXTS.get(i)) + ")")
                    .collect(Collectors.joining(", ", "INSERT INTO notes VALUES ", "")));
            String all = literal(String.join("", TEXTS));
            String each = TEXTS.stream().map(SparkTextTest::literal).collect(Collectors.joining(", "));

            // As a filter that reaches the files, in a template, in a nested literal, in a call of Java, and as a
            // separator.
            Reply reply = engines.spark(
                    "SELECT body, elt(id + 1, %2$s), [%2$s][id + 1], substring_index(concat(body, %1$s, 'x'), %1$s, -1), group_concat(id, %1$s) OVER (ORDER BY id ROWS 1 PRECEDING), body LIKE %1$s FROM notes WHERE body IN (%2$s) ORDER BY id"
                            .formatted(all, each));

            assertThat(reply.failure()).isNull();
            assertThat(reply.rows())
                    .isEqualTo(IntStream.range(0, TEXTS.size())
                            .mapToObj(i -> List.of(
                                    TEXTS.get(i),
                                    TEXTS.get(i),
                                    TEXTS.get(i),
                                    "x",
                                    i == 0 ? "0" : (i - 1) + String.join("", TEXTS) + i,
                                    "0"))
                            .toList());
        }
    }

    @Test
    void namesStayData(@TempDir Path data) {
        try (BothEngines engines = new BothEngines(data, SharedCluster.url())) {
            List<String> names = TEXTS.stream()
                    .filter(text -> text.chars().noneMatch(Character::isISOControl))
                    .map(text -> "`" + text.replace("`", "``") + "`")
                    .toList();
            String table = "`t'${x}表`";
            String members = names.stream().map(name -> name + ": INT").collect(Collectors.joining(", "));
            String values =
                    IntStream.range(0, names.size()).mapToObj(String::valueOf).collect(Collectors.joining(", "));
            engines.execute(
                    "CREATE TABLE %s (%s INT, s STRUCT<%s>)".formatted(table, String.join(" INT, ", names), members));
            engines.execute("INSERT INTO %s VALUES (%2$s, struct(%2$s))".formatted(table, values));
            String sql = "SELECT *, to_json(s) AS %s, s.%s FROM %s WHERE %s = 0"
                    .formatted(names.get(3), names.get(5), table, names.get(0));

            Reply local = engines.local(sql);

            assertThat(local.rows()).hasSize(1);
            assertThat(engines.spark(sql)).isEqualTo(local);
        }
    }

    private static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''").replace("\0", "\\0") + "'";
    }
}
