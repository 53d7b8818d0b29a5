package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;

/**
 * PLAIN, ROLLUP and CUBE list their keys in {@code keys}; GROUPING SETS lists its sets in {@code sets}. The other list
 * is empty.
 */
public record GroupBy(Position position, Kind kind, List<Expression> keys, List<List<Expression>> sets) {
    public enum Kind {
        PLAIN,
        ROLLUP,
        CUBE,
        GROUPING_SETS
    }
}
