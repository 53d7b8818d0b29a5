package dev.tarn.syntax;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import org.antlr.v4.runtime.Token;

/** Refuses a statement before its tokens and its tree fill the heap, which would fail other statements too. */
final class TokenBudget {
    /** How much more a token takes in the parse tree, and then in the engine's own. */
    static final int TREE_WEIGHT = 7;

    private static final long MOST_TOKENS = Runtime.getRuntime().maxMemory() / 256;

    private TokenBudget() {}

    static void require(long tokens, Token reached) {
        if (tokens > MOST_TOKENS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement has more words and symbols than there is memory to parse",
                    Terminals.position(reached),
                    "Split it, load its data from a file, or raise --memory-limit.");
        }
    }
}
