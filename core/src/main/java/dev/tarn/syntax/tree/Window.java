package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The OVER clause of a call. */
public record Window(
        Position position,
        List<Expression> partitionBy,
        List<SortItem> orderBy,
        @Nullable Frame frame) {
    /** A frame written with one bound ends at the current row. */
    public record Frame(Position position, Unit unit, Bound start, Bound end) {}

    public enum Unit {
        ROWS,
        RANGE
    }

    /** Only PRECEDING and FOLLOWING have an offset. */
    public record Bound(
            Position position, Kind kind, @Nullable Expression offset) {
        public enum Kind {
            UNBOUNDED_PRECEDING,
            PRECEDING,
            CURRENT_ROW,
            FOLLOWING,
            UNBOUNDED_FOLLOWING
        }
    }
}
