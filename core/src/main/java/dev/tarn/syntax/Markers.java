package dev.tarn.syntax;

import dev.tarn.syntax.grammar.TarnSqlLexer;
import dev.tarn.syntax.grammar.TarnSqlParser;
import dev.tarn.types.TarnException;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;

/** Pairs a statement's {@code ?} markers with values, in the order of the text. */
final class Markers {
    private Markers() {}

    static int count(List<CommonToken> tokens) {
        return (int) tokens.stream().filter(Markers::isMarker).count();
    }

    static List<CommonToken> bind(List<CommonToken> tokens, List<?> values) {
        int bound = 0;
        for (int index = 0; index < tokens.size(); index++) {
            CommonToken token = tokens.get(index);
            if (isMarker(token)) {
                check(token, tokens.get(0), bound < values.size());
                tokens.set(index, new Marker(token, values, bound++));
            }
        }
        return tokens;
    }

    private static boolean isMarker(CommonToken token) {
        return token.getType() == TarnSqlLexer.MARKER;
    }

    private static void check(CommonToken marker, CommonToken first, boolean hasValue) {
        if (!hasValue) {
            throw SyntaxErrors.error(
                    "The parameter marker ? has no value",
                    Terminals.position(marker),
                    "Prepare the statement, or write the value in its place.");
        }
        // The text of a definition may be stored, and would lack the value.
        if (first.getType() == TarnSqlParser.CREATE || first.getType() == TarnSqlParser.ALTER) {
            throw TarnException.unsupported(
                    "A parameter in CREATE or ALTER", Terminals.position(marker), "Write the value in its place.");
        }
    }
}
