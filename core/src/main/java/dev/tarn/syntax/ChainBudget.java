package dev.tarn.syntax;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * Bounds the depth that chains give a tree. {@code a + b + c} and a run of joins are flat in the text, but each link
 * is one more level for every later stage to recurse through.
 */
final class ChainBudget {
    static final int MAX_LINKS = 500;

    private int links;

    /** Counts a chain until {@link #leave}, together with the chains that it stands in. */
    void enter(int length, ParserRuleContext chain) {
        links += length;
        if (links > MAX_LINKS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement chains more than " + MAX_LINKS + " operators or joins",
                    Terminals.position(chain),
                    "Group them with parentheses, or compute parts of it first.");
        }
    }

    void leave(int length) {
        links -= length;
    }
}
