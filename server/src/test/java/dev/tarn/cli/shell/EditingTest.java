package dev.tarn.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Session;
import dev.tarn.session.Warehouse;
import dev.tarn.syntax.Secrets;
import dev.tarn.syntax.tree.SqlMode;
import java.nio.file.Path;
import java.util.List;
import org.jline.reader.Candidate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditingTest {
    private Completions completions;

    /** The offers where the bar stands. */
    private List<String> offers(String sql) {
        return completions.at(sql.replace("|", ""), sql.indexOf('|')).stream()
                .map(Candidate::value)
                .toList();
    }

    @Test
    void completionFollowsThePlaceInTheStatement(@TempDir Path data) {
        try (Warehouse warehouse = Warehouse.open(data);
                Session session = warehouse.session()) {
            session.execute("CREATE DATABASE shop");
            session.execute("CREATE TABLE shop.Orders (id INT, `my col` INT, `order` INT, date DATE)");
            session.execute("CREATE TABLE notes (id INT, body STRING, `\033c` INT)");
            Listings listings = new Listings(
                    sql -> session.execute(sql).toList().stream()
                            .map(row -> row.stream().map(String::valueOf).toList())
                            .toList(),
                    session::database);
            completions = new Completions(listings, session::sqlMode);

            assertThat(offers("SELECT 1; sel|")).containsExactly("select");
            assertThat(offers("SELECT 1\\G SEL|")).containsExactly("SELECT");
            assertThat(offers("USE s|")).contains("shop").doesNotContain("select");
            assertThat(offers("SELECT * FROM |")).contains("notes", "shop.", "files.");
            assertThat(offers("SELECT '😀' FROM notes, shop.o|")).containsExactly("Orders");
            assertThat(offers("\\d n|")).containsExactly("notes");
            assertThat(offers("SELECT | FROM notes; SELECT * FROM shop.orders")).containsExactly("id", "body");
            assertThat(offers("SELECT o.| FROM notes JOIN shop.orders AS o"))
                    .containsExactly("id", "`my col`", "`order`", "date");
            assertThat(offers("UPDATE shop.orders SET `my |")).containsExactly("`my col`");
            assertThat(offers("SELECT date_tr|")).containsExactly("date_trunc(");
            assertThat(offers("SELECT @@query_time|")).containsExactly("@@query_timeout");
            assertThat(offers("SELECT nowhere.| FROM nowhere")).isEmpty();
            assertThat(offers("SELECT 'sel|")).isEmpty();
            assertThat(offers("-- sel|")).isEmpty();
        }
    }

    @Test
    void anInputEndsOutsideQuotesAndComments() {
        assertThat(List.of("", "-- note", "SELECT 1;", "SELECT 1\\G", "SELECT 1; -- note", "\\d t", "EXIT"))
                .allMatch(typed -> Input.of(typed).isComplete(SqlMode.DEFAULT));
        assertThat(List.of(
                        "SELECT 1",
                        "SELECT ';",
                        "SELECT '\\';",
                        "SELECT 1 -- ;",
                        "SELECT 1; SELECT",
                        "/* ;",
                        "SELECT '\\G"))
                .noneMatch(typed -> Input.of(typed).isComplete(SqlMode.DEFAULT));
        assertThat(Input.of("SELECT '\\';").isComplete(SqlMode.of("NO_BACKSLASH_ESCAPES")))
                .isTrue();
    }

    @Test
    void aSecretIsFoundWhereverItStands() {
        assertThat(List.of(
                        "SELECT 1\\G SET PASSWORD = PASSWORD('x');",
                        "CREATE CATALOG c PROPERTIES ('s3.secret_key' = 'x');",
                        "SELECT aes_decrypt(v, 'x') FROM t;",
                        "SELECT 1; -- my password is x",
                        "CREATE USER 'ann IDENTIFIED BY x"))
                .allMatch(typed -> Secrets.mayBeIn(typed, SqlMode.DEFAULT));
        assertThat(Secrets.mayBeIn("SHOW KEYS FROM t\\G", SqlMode.DEFAULT)).isFalse();
    }
}
