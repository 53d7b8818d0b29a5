package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;

/** A body with the clauses that apply to all of it. Parentheses make a query the body of another. */
public record Query(
        Position position,
        boolean recursive,
        List<CommonTable> with,
        QueryBody body,
        List<SortItem> orderBy,
        Limit limit)
        implements QueryBody {
    /** One entry of WITH. */
    public record CommonTable(Identifier name, List<Identifier> columns, Query query) {}

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.query(this);
    }
}
