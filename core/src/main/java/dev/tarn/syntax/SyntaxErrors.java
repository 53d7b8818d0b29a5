package dev.tarn.syntax;

import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Turns the parser's first failure into a message with the place, the offending text and a hint. */
final class SyntaxErrors extends DefaultErrorStrategy {
    private static final int LONGEST_QUOTATION = 40;
    private static final int MOST_CHOICES_LISTED = 12;
    private static final List<String> AFTER_ALIAS = List.of(
            "FROM",
            "WHERE",
            "GROUP",
            "HAVING",
            "QUALIFY",
            "ORDER",
            "LIMIT",
            "UNION",
            "EXCEPT",
            "INTERSECT",
            "JOIN",
            "INNER",
            "LEFT",
            "RIGHT",
            "FULL",
            "CROSS",
            "USING");

    // The first choice made at the current token: what could have come there is what the user needs to hear.
    private int choiceIndex = -1;
    private int choiceState;
    private @Nullable ParserRuleContext choiceContext;
    private @Nullable Token lastAlias;

    static TarnException error(String reason, Position position, String fix) {
        return new TarnException(ErrorCode.SYNTAX, reason, position, fix);
    }

    void aliasRead(Token alias) {
        lastAlias = alias;
    }

    @Override
    public void sync(Parser parser) {
        if (parser.getTokenStream().index() != choiceIndex) {
            choiceIndex = parser.getTokenStream().index();
            choiceState = parser.getState();
            choiceContext = parser.getContext();
        }
    }

    @Override
    public Token recoverInline(Parser parser) {
        throw describe(parser, new InputMismatchException(parser));
    }

    @Override
    public void reportError(Parser parser, RecognitionException failure) {
        throw describe(parser, failure);
    }

    private TarnException describe(Parser parser, RecognitionException failure) {
        Token offending = failure.getOffendingToken();
        Position position = Terminals.position(offending);
        Token alias =
                lastAlias != null && lastAlias.getTokenIndex() + 1 == offending.getTokenIndex() ? lastAlias : null;
        IntervalSet expected = expected(parser, failure);
        Optional<String> meant = keywordMeant(offending, expected);
        TarnException refusal = new Refusals(parser, offending).find(lastAlias, meant.isPresent());
        if (refusal != null) {
            return refusal;
        }
        if (offending.getType() == TarnSqlLexer.UNCLOSED_COMMENT) {
            return error("Syntax error: this comment is never closed", position, "End it with */.");
        }
        boolean secret = offending.getType() != Token.EOF
                && meant.isEmpty()
                && Secrets.mayBeAt(offending.getTokenIndex(), parser.getTokenStream());
        if (offending.getType() == TarnSqlLexer.STRAY && (!secret || "'\"`".contains(offending.getText()))) {
            return stray(offending.getText(), position);
        }
        if (secret) {
            return error(
                    "Syntax error", position, choices(parser, expected, expected.contains(TarnSqlLexer.BACKQUOTED)));
        }
        Optional<String> meantByAlias = alias == null || alias.getType() != TarnSqlLexer.WORD
                ? Optional.empty()
                : Spelling.closest(alias.getText(), AFTER_ALIAS)
                        .map(word -> "Did you mean " + word + " for '" + alias.getText() + "'?");
        String fix = meantByAlias
                .or(() -> meant.map(word -> "Did you mean " + word + "?"))
                .orElseGet(() -> advice(parser, offending, expected));
        return error("Syntax error at " + quote(offending), position, fix);
    }

    private static TarnException stray(String character, Position position) {
        if ("'\"`".contains(character)) {
            return error(
                    "Syntax error: this " + character + " is never closed",
                    position,
                    "Close it. Inside quotes, write a quote twice, and a backslash as \\\\.");
        }
        return error(
                "Syntax error at '" + character + "'",
                position,
                "‘’“”".contains(character) ? "Use straight quotes." : "This character can stand only inside quotes.");
    }

    private IntervalSet expected(Parser parser, RecognitionException failure) {
        IntervalSet expected = new IntervalSet();
        int index = failure.getOffendingToken().getTokenIndex();
        if (index == choiceIndex) {
            expected.addAll(parser.getATN().getExpectedTokens(choiceState, choiceContext));
        } else if (failure instanceof NoViableAltException deadEnd
                && deadEnd.getStartToken().getTokenIndex() < index) {
            for (ATNConfig path : deadEnd.getDeadEndConfigs()) {
                expected.addAll(parser.getATN().nextTokens(path.state));
            }
            expected.remove(Token.EPSILON);
        } else {
            expected.addAll(failure.getExpectedTokens());
        }
        return expected;
    }

    private static Optional<String> keywordMeant(Token offending, IntervalSet expected) {
        if (offending.getType() != TarnSqlLexer.WORD) {
            return Optional.empty();
        }
        List<String> keywords = expected.toList().stream()
                .filter(Tokenizer::isKeyword)
                .map(SyntaxErrors::display)
                .toList();
        return Spelling.closest(offending.getText(), keywords);
    }

    private static String advice(Parser parser, Token offending, IntervalSet expected) {
        int index = offending.getTokenIndex();
        if (index == 0) {
            return "A statement starts with a word such as SELECT, INSERT, CREATE or SHOW.";
        }
        int previous = parser.getTokenStream().get(index - 1).getType();
        if (previous == TarnSqlLexer.SEMICOLON) {
            return "Send one statement at a time.";
        }
        if (offending.getType() == TarnSqlLexer.DASH && previous == TarnSqlLexer.WORD) {
            return "A name with a hyphen needs backquotes, as in `my-name`.";
        }
        boolean nameExpected = expected.contains(TarnSqlLexer.BACKQUOTED);
        String choices = choices(parser, expected, nameExpected);
        return nameExpected && Tokenizer.isKeyword(offending.getType())
                ? choices + " To use this reserved word as a name, write " + Names.quote(offending.getText()) + "."
                : choices;
    }

    private static String choices(Parser parser, IntervalSet expected, boolean nameExpected) {
        if (expected.contains(TarnSqlParser.CASE)) {
            return "Expected an expression.";
        }
        IntervalSet names = parser.getATN().nextTokens(parser.getATN().ruleToStartState[TarnSqlParser.RULE_identifier]);
        List<String> choices = new ArrayList<>(nameExpected ? List.of("a name") : List.of());
        (nameExpected ? expected.subtract(names) : expected)
                .toList().stream()
                        .filter(type -> type != TarnSqlLexer.SEMICOLON)
                        .map(SyntaxErrors::display)
                        .distinct()
                        .forEach(choices::add);
        if (choices.size() > MOST_CHOICES_LISTED
                && (expected.contains(Token.EOF) || expected.contains(TarnSqlLexer.STAR))) {
            return expected.contains(TarnSqlLexer.CLOSE)
                    ? "Check for a missing comma, operator or ')'."
                    : "Check for a missing comma or operator, and the order of the clauses.";
        }
        String last = choices.remove(choices.size() - 1);
        return "Expected " + (choices.isEmpty() ? "" : String.join(", ", choices) + " or ") + last + ".";
    }

    private static String display(int type) {
        return switch (type) {
            case Token.EOF -> "the end of the statement";
            case TarnSqlParser.QUERY_OPEN -> "'('";
            case TarnSqlLexer.STRING, TarnSqlLexer.DOUBLE_QUOTED, TarnSqlLexer.HEX -> "a string";
            case TarnSqlLexer.INTEGER, TarnSqlLexer.NUMBER -> "a number";
            case TarnSqlLexer.SYSTEM_VARIABLE, TarnSqlLexer.USER_VARIABLE -> "a variable";
            case TarnSqlLexer.WORD -> "a name";
            case TarnSqlLexer.EQ -> "'='";
            default -> TarnSqlParser.VOCABULARY.getDisplayName(type);
        };
    }

    private static String quote(Token token) {
        if (token.getType() == Token.EOF) {
            return display(Token.EOF);
        }
        String text = token.getText();
        String shown = text.length() > LONGEST_QUOTATION ? text.substring(0, LONGEST_QUOTATION) + "…" : text;
        return token.getType() == TarnSqlLexer.STRING ? shown : "'" + shown + "'";
    }
}
