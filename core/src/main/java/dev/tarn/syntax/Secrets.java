package dev.tarn.syntax;

import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.Position;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/**
 * Keeps passwords and keys out of what others read. A mistyped statement has no structure to go by, so everything after
 * the first sign of a secret counts as one.
 */
public final class Secrets {
    private static final Pattern SIGN = Pattern.compile(
            "identified|password|secret|credential|(access|account|private|api)[._-]?key|[;._-]token|(en|de)crypt$",
            Pattern.CASE_INSENSITIVE);

    private Secrets() {}

    /** The statement up to the first sign of a secret, for the process list and logs. */
    public static String mask(String sql) {
        List<? extends Token> tokens = Tokenizer.tokenize(sql, SqlMode.DEFAULT, new Position(1, 1));
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            boolean unreadable =
                    token.getType() == TarnSqlLexer.STRAY || token.getType() == TarnSqlLexer.UNCLOSED_COMMENT;
            if (unreadable || isSign(token)) {
                // A quoted sign may be the secret itself.
                boolean word = !unreadable && Character.isLetter(token.getText().charAt(0));
                int end = word ? token.getStopIndex() + 1 : token.getStartIndex();
                return sql.substring(0, sql.offsetByCodePoints(0, end)).stripTrailing() + " ***";
            }
        }
        return sql;
    }

    /** Whether the text, of any number of statements, shows a sign of a secret anywhere, its comments included. */
    public static boolean mayBeIn(String text, SqlMode mode) {
        return Lexeme.scan(text, mode).stream()
                .anyMatch(lexeme -> SIGN.matcher(lexeme.text()).find());
    }

    /** Whether an error must not quote the token at this index. */
    static boolean mayBeAt(int index, TokenStream tokens) {
        if (index > 1 && List.of("USER", "CATALOG").contains(Terminals.upper(tokens.get(1)))) {
            return true;
        }
        return IntStream.range(0, index).mapToObj(tokens::get).anyMatch(Secrets::isSign);
    }

    private static boolean isSign(Token token) {
        return token.getType() != Token.EOF && SIGN.matcher(token.getText()).find();
    }
}
