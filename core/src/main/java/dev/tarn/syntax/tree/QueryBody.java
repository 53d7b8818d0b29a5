package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What produces a query's rows. */
public sealed interface QueryBody permits Query, QueryBody.Select, QueryBody.SetOperation, QueryBody.Values {
    Position position();

    <R> R accept(Visitor<R> visitor);

    /** Commas in FROM are cross joins. FROM DUAL is the same as no FROM. */
    record Select(
            Position position,
            boolean distinct,
            List<SelectItem> items,
            @Nullable Relation from,
            @Nullable Expression where,
            @Nullable GroupBy groupBy,
            @Nullable Expression having,
            @Nullable Expression qualify)
            implements QueryBody {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.select(this);
        }
    }

    /** Two or more operands, combined from left to right. A run of the same operator is one node. */
    record SetOperation(Position position, Operator operator, boolean all, List<QueryBody> operands)
            implements QueryBody {
        public enum Operator {
            UNION,
            INTERSECT,
            EXCEPT
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.setOperation(this);
        }
    }

    /** The rows may differ in length; whoever uses them checks that. */
    record Values(Position position, List<ValuesRow> rows) implements QueryBody {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.values(this);
        }
    }

    record ValuesRow(Position position, List<Expression> values) {}

    interface Visitor<R> {
        R query(Query query);

        R select(Select select);

        R setOperation(SetOperation operation);

        R values(Values values);
    }
}
