package dev.tarn.syntax;

import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.tree.SqlMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** A piece of text that is still being typed, as an editor sees it. {@code start} counts Java characters. */
public record Lexeme(Kind kind, String text, int start) {
    public enum Kind {
        KEYWORD,
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        VARIABLE,
        SYMBOL,
        COMMENT,
        /** A quote or comment that runs to the end of the text. */
        UNCLOSED
    }

    /** Everything but blanks. It never fails. */
    public static List<Lexeme> scan(String sql, SqlMode mode) {
        TarnSqlLexer lexer = new TarnSqlLexer(CharStreams.fromString(sql));
        lexer.backslashEscapes = !mode.noBackslashEscapes();
        List<Lexeme> lexemes = new ArrayList<>();
        int end = 0;
        int endInCodePoints = 0;
        while (true) {
            Token token = lexer.nextToken();
            boolean last = token.getType() == Token.EOF;
            int start = last ? sql.length() : sql.offsetByCodePoints(end, token.getStartIndex() - endInCodePoints);
            // The lexer skips blanks and comments.
            String skipped = sql.substring(end, start);
            if (!skipped.isBlank()) {
                lexemes.add(new Lexeme(
                        Kind.COMMENT,
                        skipped.stripLeading(),
                        start - skipped.stripLeading().length()));
            }
            if (last) {
                return lexemes;
            }
            boolean touchesDot = sql.startsWith(".", start - 1)
                    || sql.startsWith(".", start + token.getText().length());
            Kind kind = kind(token, mode, touchesDot);
            if (kind == Kind.UNCLOSED) {
                lexemes.add(new Lexeme(kind, sql.substring(start), start));
                return lexemes;
            }
            if (token.getType() == TarnSqlLexer.DOT_WORD) {
                lexemes.add(new Lexeme(Kind.SYMBOL, ".", start));
                lexemes.add(new Lexeme(Kind.WORD, token.getText().substring(1), start + 1));
            } else {
                lexemes.add(new Lexeme(kind, token.getText(), start));
            }
            end = start + token.getText().length();
            endInCodePoints = token.getStopIndex() + 1;
        }
    }

    private static Kind kind(Token token, SqlMode mode, boolean touchesDot) {
        return switch (token.getType()) {
            case TarnSqlLexer.WORD -> !touchesDot && Keywords.contains(token.getText()) ? Kind.KEYWORD : Kind.WORD;
            case TarnSqlLexer.BACKQUOTED -> Kind.QUOTED_NAME;
            case TarnSqlLexer.DOUBLE_QUOTED -> mode.ansiQuotes() ? Kind.QUOTED_NAME : Kind.STRING;
            case TarnSqlLexer.STRING, TarnSqlLexer.HEX -> Kind.STRING;
            case TarnSqlLexer.INTEGER, TarnSqlLexer.NUMBER -> Kind.NUMBER;
            case TarnSqlLexer.SYSTEM_VARIABLE, TarnSqlLexer.USER_VARIABLE -> Kind.VARIABLE;
            case TarnSqlLexer.UNCLOSED_COMMENT -> Kind.UNCLOSED;
            case TarnSqlLexer.STRAY -> "'\"`".contains(token.getText()) ? Kind.UNCLOSED : Kind.SYMBOL;
            default -> Kind.SYMBOL;
        };
    }

    public int end() {
        return start + text.length();
    }

    /** Whether it is one of these keywords or symbols, in any letter case. */
    public boolean is(String... choices) {
        return Arrays.stream(choices).anyMatch(text::equalsIgnoreCase);
    }

    /** Whether it can stand for a table, a column or the like. */
    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME || (kind == Kind.KEYWORD && !Keywords.isReserved(text));
    }

    /** The text without the quotes of a name. */
    public String name() {
        if (kind != Kind.QUOTED_NAME) {
            return text;
        }
        String quote = text.substring(0, 1);
        return text.substring(1, text.length() - 1).replace(quote + quote, quote);
    }
}
