package dev.tarn.syntax;

import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Cuts text into tokens, and settles what the lexer cannot: keywords, pipes, and which parentheses open a query. */
final class Tokenizer {
    static final Map<String, Integer> KEYWORDS = keywordTypes();

    private final SqlMode mode;
    private final List<CommonToken> tokens = new ArrayList<>();

    private Tokenizer(SqlMode mode) {
        this.mode = mode;
    }

    static List<CommonToken> tokenize(String sql, SqlMode mode, Position start) {
        TarnSqlLexer lexer = new TarnSqlLexer(CharStreams.fromString(sql));
        lexer.backslashEscapes = !mode.noBackslashEscapes();
        lexer.setLine(start.line());
        lexer.setCharPositionInLine(start.column() - 1);
        Tokenizer tokenizer = new Tokenizer(mode);
        tokenizer.readAll(lexer);
        tokenizer.classifyWords();
        tokenizer.markQueries();
        return tokenizer.tokens;
    }

    static boolean isKeyword(int type) {
        return type > TarnSqlParser.CONCAT;
    }

    private static Map<String, Integer> keywordTypes() {
        Map<String, Integer> types = new LinkedHashMap<>();
        for (int type = TarnSqlParser.CONCAT + 1; type <= TarnSqlParser.VOCABULARY.getMaxTokenType(); type++) {
            types.put(Names.fold(TarnSqlParser.VOCABULARY.getSymbolicName(type)), type);
        }
        return types;
    }

    private void readAll(TarnSqlLexer lexer) {
        while (true) {
            CommonToken token = (CommonToken) lexer.nextToken();
            TokenBudget.require(tokens.size(), token);
            switch (token.getType()) {
                case TarnSqlLexer.AMPERSANDS -> token.setType(TarnSqlParser.AND);
                case TarnSqlLexer.PIPES ->
                    token.setType(mode.pipesAsConcat() ? TarnSqlParser.CONCAT : TarnSqlParser.OR);
                case TarnSqlLexer.DOT_WORD -> splitOffDot(token);
                // The parser cannot get past the last two, and reading on from an unclosed quote takes quadratic time.
                case Token.EOF, TarnSqlLexer.STRAY, TarnSqlLexer.UNCLOSED_COMMENT -> {
                    tokens.add(token);
                    return;
                }
                default -> {}
            }
            tokens.add(token);
        }
    }

    private void splitOffDot(CommonToken word) {
        CommonToken dot = new CommonToken(word);
        dot.setType(TarnSqlLexer.DOT);
        dot.setStopIndex(dot.getStartIndex());
        tokens.add(dot);
        word.setType(TarnSqlLexer.WORD);
        word.setStartIndex(word.getStartIndex() + 1);
        word.setCharPositionInLine(word.getCharPositionInLine() + 1);
    }

    /** A word that touches a dot is a name, whatever it spells. */
    private void classifyWords() {
        for (int index = 0; index < tokens.size(); index++) {
            CommonToken token = tokens.get(index);
            if (token.getType() == TarnSqlLexer.WORD && !touchesDot(index)) {
                token.setType(KEYWORDS.getOrDefault(Names.fold(token.getText()), TarnSqlLexer.WORD));
            }
        }
    }

    private boolean touchesDot(int index) {
        return (typeAt(index - 1) == TarnSqlLexer.DOT && adjoinsNext(index - 1))
                || (typeAt(index + 1) == TarnSqlLexer.DOT && adjoinsNext(index));
    }

    private boolean adjoinsNext(int index) {
        return tokens.get(index).getStopIndex() + 1 == tokens.get(index + 1).getStartIndex();
    }

    /**
     * In {@code ((SELECT 1) + 2)} the outer pair holds a value, and in {@code ((SELECT 1) UNION SELECT 2)} a query. One
     * pass tells them apart here, where the parser would have to look ahead anew from each parenthesis. A pair that
     * holds nothing but another pair stays unmarked, since it may belong to a call.
     */
    private void markQueries() {
        Deque<Integer> unclosed = new ArrayDeque<>();
        BitSet holdsQuery = new BitSet();
        for (int index = 0; index < tokens.size(); index++) {
            if (typeAt(index) == TarnSqlLexer.OPEN) {
                unclosed.push(index);
                if (startsQuery(typeAt(index + 1))) {
                    holdsQuery.set(index);
                    tokens.get(index).setType(TarnSqlParser.QUERY_OPEN);
                }
            } else if (typeAt(index) == TarnSqlLexer.CLOSE && !unclosed.isEmpty()) {
                int outer = unclosed.pop() - 1;
                if (holdsQuery.get(outer + 1) && typeAt(outer) == TarnSqlLexer.OPEN) {
                    boolean goesOn = continuesQuery(typeAt(index + 1)) && typeAt(outer - 1) != TarnSqlLexer.WORD;
                    holdsQuery.set(outer, goesOn || typeAt(index + 1) == TarnSqlLexer.CLOSE);
                    tokens.get(outer).setType(goesOn ? TarnSqlParser.QUERY_OPEN : TarnSqlLexer.OPEN);
                }
            }
        }
    }

    private static boolean startsQuery(int type) {
        return type == TarnSqlParser.SELECT || type == TarnSqlParser.WITH || type == TarnSqlParser.VALUES;
    }

    private static boolean continuesQuery(int type) {
        return switch (type) {
            case TarnSqlParser.UNION, TarnSqlParser.INTERSECT, TarnSqlParser.EXCEPT, TarnSqlParser.MINUS -> true;
            case TarnSqlParser.ORDER, TarnSqlParser.LIMIT, TarnSqlParser.OFFSET, TarnSqlParser.FETCH -> true;
            default -> false;
        };
    }

    private int typeAt(int index) {
        return index < 0 || index >= tokens.size()
                ? Token.EOF
                : tokens.get(index).getType();
    }
}
