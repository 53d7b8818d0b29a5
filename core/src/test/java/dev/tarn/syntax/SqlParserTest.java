package dev.tarn.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Resources;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.QueryBody;
import dev.tarn.syntax.tree.SelectItem;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SqlParserTest {
    private static Stream<Arguments> cases(String file) throws IOException {
        return Resources.readLines(Resources.getResource(SqlParserTest.class, file), UTF_8).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> Arguments.of((Object[]) line.split(" +==> ", 2)));
    }

    static Stream<Arguments> expressions() throws IOException {
        return cases("expressions.txt");
    }

    static Stream<Arguments> statements() throws IOException {
        return cases("statements.txt");
    }

    static Stream<Arguments> errors() throws IOException {
        return cases("errors.txt");
    }

    @ParameterizedTest
    @MethodSource
    void expressions(String sql, String tree) {
        assertThat(Trees.print(Trees.expression(sql, SqlMode.DEFAULT))).isEqualTo(tree);
    }

    @ParameterizedTest
    @MethodSource
    void statements(String sql, String tree) {
        assertThat(Trees.print(SqlParser.parse(sql))).isEqualTo(tree);
    }

    @ParameterizedTest
    @MethodSource
    void errors(String sql, String message) {
        TarnException failure = failure(sql);
        assertThat(failure.code() + " " + failure.getMessage()).startsWith(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            -128                                      | tinyint
            128                                       | smallint
            -2147483648                               | int
            -9223372036854775808                      | bigint
            9223372036854775808                       | largeint
            -170141183460469231731687303715884105728  | largeint
            0.050                                     | decimal(3,3)
            012.50                                    | decimal(4,2)
            0.                                        | decimal(1,0)
            1e3 | decimal(4,0)
            0.123456789012345678901234567890123456789 | decimal(39,39)
            1e76 | double
            'Köln'                                    | varchar(5)
            X'00ff'                                   | varbinary
            TIMESTAMP '2025-03-01 10:00:00.120'       | datetime(2)
            """)
    void literalsTakeTheNarrowestType(String sql, String type) {
        assertThat(((Expression.Literal) Trees.expression(sql, SqlMode.DEFAULT)).type())
                .hasToString(type);
    }

    @Test
    void textTooLongForVarcharIsString() {
        Expression text = Trees.expression("'" + "x".repeat(DataType.MAX_VARCHAR_LENGTH + 1) + "'", SqlMode.DEFAULT);
        assertThat(((Expression.Literal) text).type()).isEqualTo(DataType.STRING);
    }

    @Test
    void sqlModeChangesQuotesPipesAndBackslashes() {
        SqlMode mode = SqlMode.of("ansi, NO_BACKSLASH_ESCAPES");
        assertThat(Trees.print(Trees.expression("\"a\" || '\\' || '\\n'", mode)))
                .isEqualTo("(concat \"a\" '\\' '\\n')");
        assertThat(SqlMode.of(mode.toString())).isEqualTo(mode);
    }

    @Test
    void selectItemsKeepTheirText() {
        QueryBody.Select select = (QueryBody.Select) SqlParser.parseQuery("SELECT '😀', Sum( a )+1 x", SqlMode.DEFAULT)
                .body();
        assertThat(select.items())
                .map(item -> ((SelectItem.Single) item).text())
                .containsExactly("'😀'", "Sum( a )+1");
    }

    @Test
    void positionsCountFromTheStartInTheScript() {
        assertThatThrownBy(() -> SqlParser.parse("SELECT )", SqlMode.DEFAULT, new Position(7, 5)))
                .hasMessageContaining("line 7, column 12");
        assertThatThrownBy(() -> SqlParser.parse("SELECT\n )", SqlMode.DEFAULT, new Position(7, 5)))
                .hasMessageContaining("line 8, column 2");
    }

    /** A keyword that is added to the grammar and not to its list of names would break tables that use the word. */
    @Test
    void onlyTheseKeywordsAreReserved() {
        List<String> reserved = IntStream.rangeClosed(1, TarnSqlParser.VOCABULARY.getMaxTokenType())
                .filter(Tokenizer::isKeyword)
                .mapToObj(TarnSqlParser.VOCABULARY::getSymbolicName)
                .filter(word ->
                        failure("SELECT %1$s, %1$s + 1 %1$s FROM %1$s %1$s ORDER BY %1$s".formatted(word)) != null)
                .toList();
        assertThat(String.join(" ", reserved)).isEqualToNormalizingWhitespace("""
                ALL AND ANTI AS ASC ASOF BETWEEN BOTH BY CASE CREATE CROSS DESC DISTINCT DIV ELSE EXCEPT EXISTS FALSE FOR
                FROM FULL GROUP HAVING IN INNER INSERT INTERSECT INTERVAL INTO IS JOIN LATERAL LEADING LEFT LIKE LIMIT MINUS MOD
                NATURAL NOT NULL ON OR ORDER OUTER PARTITION QUALIFY REGEXP RIGHT RLIKE SELECT SEMI TABLE TABLESAMPLE THEN TRAILING
                TRUE UNION USING VALUES WHEN WHERE WITH XOR""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT %s            | (                    | 1        | )
            SELECT %s            | abs(                 | 1        | )
            SELECT %s            | CAST(                | 1        | AS INT)
            SELECT %s            | CASE WHEN a THEN     | 1        | END
            SELECT %s            | (SELECT              | 1        | )
            SELECT %s            | d + INTERVAL         | 1        | DAY
            %s                   | (                    | SELECT 1 | )
            %s                   | SELECT * FROM (      | SELECT 1 | )
            SELECT * FROM %s     | (                    | t        | )
            SELECT CAST(a AS %s) | ARRAY<               | INT      | >
            """)
    void nestingIsBounded(String statement, String opening, String core, String closing) {
        int allowed = GuardedParser.MAX_NESTING;
        assertThat(failure(statement.formatted(nested(opening, core, closing, allowed))))
                .isNull();
        for (int depth : new int[] {allowed + 1, 20_000}) {
            assertThat(failure(statement.formatted(nested(opening, core, closing, depth)))
                            .code())
                    .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT %s 1          | a +
            SELECT %s a          | NOT
            SELECT %s a          | ~
            SELECT %s a          | a XOR
            SELECT a %s          | IS NULL
            SELECT 1 FROM %s t   | t,
            SELECT 1 FROM t %s   | JOIN t
            """)
    void chainsAreBounded(String statement, String link) {
        assertThat(failure(statement.formatted((link + " ").repeat(ChainBudget.MAX_LINKS))))
                .isNull();
        assertThat(failure(statement.formatted((link + " ").repeat(ChainBudget.MAX_LINKS + 1)))
                        .code())
                .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    void listsHaveNoLimit() {
        Expression.Call any = (Expression.Call) Trees.expression("a = 1 OR ".repeat(10_000) + "b", SqlMode.DEFAULT);
        assertThat(any.arguments()).hasSize(10_001);
        QueryBody union = SqlParser.parseQuery("SELECT 1 UNION ALL ".repeat(2_000) + "SELECT 2", SqlMode.DEFAULT)
                .body();
        assertThat(((QueryBody.SetOperation) union).operands()).hasSize(2_001);
        Statement insert = SqlParser.parse("INSERT INTO t VALUES " + "(1, 'a'), ".repeat(100_000) + "(2, now())");
        assertThat(((QueryBody.Values) ((Statement.Insert) insert).query().body()).rows())
                .hasSize(100_001);
    }

    private static String nested(String opening, String core, String closing, int depth) {
        return (opening + " ").repeat(depth) + core + (" " + closing).repeat(depth);
    }

    /** Null if the statement parses. */
    private static TarnException failure(String sql) {
        try {
            SqlParser.parse(sql);
            return null;
        } catch (TarnException failure) {
            return failure;
        }
    }
}
