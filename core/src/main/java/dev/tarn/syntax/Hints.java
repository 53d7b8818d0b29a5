package dev.tarn.syntax;

import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.tree.SqlMode;
import dev.tarn.types.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

/** Reads SET_VAR from a comment after any word of a statement. It is the one hint that can change an answer. */
public final class Hints {
    private static final Pattern HINT = Pattern.compile("\\s*/\\*\\+(.*?)\\*/", Pattern.DOTALL);

    /** One variable's value for one statement. The place is that of the word before the hint. */
    public record Setting(Position position, String name, String value) {}

    private Hints() {}

    public static List<Setting> settings(String sql, SqlMode mode) {
        if (!sql.contains("/*+")) {
            return List.of();
        }
        List<Setting> settings = new ArrayList<>();
        List<? extends Token> tokens = Tokenizer.tokenize(sql, mode, new Position(1, 1));
        for (int index = 0; index + 1 < tokens.size(); index++) {
            Token token = tokens.get(index);
            Interval gap =
                    Interval.of(token.getStopIndex() + 1, tokens.get(index + 1).getStartIndex() - 1);
            if (gap.length() > 0) {
                Matcher hint = HINT.matcher(token.getInputStream().getText(gap));
                if (hint.lookingAt()) {
                    read(
                            Tokenizer.tokenize(hint.group(1), mode, new Position(1, 1)),
                            Terminals.position(token),
                            settings);
                }
            }
        }
        return settings;
    }

    private static void read(List<? extends Token> hint, Position position, List<Setting> settings) {
        boolean inside = false;
        List<String> words = new ArrayList<>();
        for (Token token : hint) {
            int type = token.getType();
            if (!inside) {
                inside = Terminals.upper(token).equals("SET_VAR");
            } else if (type == TarnSqlLexer.CLOSE
                    || type == Token.EOF
                    || token.getText().equals(",")) {
                if (words.size() < 3 || !words.get(1).equals("=")) {
                    throw SyntaxErrors.error("Syntax error in this hint", position, "Write SET_VAR(name = value, …).");
                }
                settings.add(new Setting(position, words.get(0), String.join("", words.subList(2, words.size()))));
                words.clear();
                inside = type != TarnSqlLexer.CLOSE;
            } else if (type != TarnSqlLexer.OPEN) {
                words.add(type == TarnSqlLexer.STRAY ? token.getText() : Terminals.unquote(token.getText()));
            }
        }
    }
}
