package dev.tarn.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.syntax.ScriptSplitter.Piece;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.Position;
import java.io.StringReader;
import org.junit.jupiter.api.Test;

class ScriptSplitterTest {
    @Test
    void semicolonsInQuotesAndCommentsDoNotSplit() {
        String first = "SELECT 'a;\\';''', \"b;\", `c;\\` /* ; ' */ -- ; '\n# ;\n";
        assertThat(ScriptSplitter.split(first + ";SELECT 2")).map(Piece::text).containsExactly(first, "SELECT 2");
    }

    @Test
    void piecesKnowWhereTheyStartAndKeepTheirLineBreaks() {
        assertThat(ScriptSplitter.split("\uFEFFUSE a; ;\r\n-- note\r\n  SELECT '\r\n'; USE b;\r\n/* end */"))
                .containsExactly(
                        new Piece("USE a", new Position(1, 1)),
                        new Piece("SELECT '\r\n'", new Position(3, 3)),
                        new Piece("USE b", new Position(4, 4)));
    }

    @Test
    void whatIsNeverClosedIsKeptForTheParserToReport() {
        assertThat(ScriptSplitter.split("USE a; /* USE b;")).map(Piece::text).containsExactly("USE a", "/* USE b;");
        assertThat(ScriptSplitter.split("SELECT 'a; USE b;")).map(Piece::text).containsExactly("SELECT 'a; USE b;");
    }

    @Test
    void theModeMayChangeBetweenStatements() {
        ScriptSplitter splitter = new ScriptSplitter(new StringReader("SELECT '\\';'; SELECT '\\'; USE a"));
        assertThat(splitter.next(SqlMode.DEFAULT).text()).isEqualTo("SELECT '\\';'");
        assertThat(splitter.next(SqlMode.of("NO_BACKSLASH_ESCAPES")).text()).isEqualTo("SELECT '\\'");
        assertThat(splitter.next(SqlMode.DEFAULT).text()).isEqualTo("USE a");
        assertThat(splitter.next(SqlMode.DEFAULT)).isNull();
    }
}
