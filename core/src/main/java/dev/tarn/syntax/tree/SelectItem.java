package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a select list. */
public sealed interface SelectItem {
    Position position();

    /** {@code text} is the expression as typed, which names the column when there is no alias. */
    record Single(
            Position position,
            Expression expression,
            @Nullable String alias,
            String text) implements SelectItem {}

    /** {@code *} or {@code qualifier.*}, less the columns of its EXCEPT, and with other values for those of its REPLACE. */
    record Star(Position position, List<String> qualifier, List<Expression.Column> except, List<Replacement> replace)
            implements SelectItem {
        public Star(Position position) {
            this(position, List.of(), List.of(), List.of());
        }
    }

    record Replacement(Expression.Column column, Expression value) {}
}
