package dev.tarn.syntax.tree;

import dev.tarn.types.Position;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An item of FROM. */
public sealed interface Relation {
    Position position();

    <R> R accept(Visitor<R> visitor);

    /** A table, view, common table, file or folder. */
    record Table(
            Position position,
            Name name,
            List<Identifier> partitions,
            List<Long> tablets,
            @Nullable Version version,
            @Nullable Alias alias,
            @Nullable Sample sample)
            implements Relation {
        /** All of the rows. */
        public Table(
                Position position,
                Name name,
                List<Identifier> partitions,
                List<Long> tablets,
                @Nullable Version version,
                @Nullable Alias alias) {
            this(position, name, partitions, tablets, version, alias, null);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.table(this);
        }
    }

    /** So many rows, or percent of them. The seed is that of REPEATABLE. */
    record Sample(long size, boolean percent, @Nullable Long seed) {}

    record Derived(Position position, Query query, @Nullable Alias alias) implements Relation {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.derived(this);
        }
    }

    /** Doris's {@code numbers("number" = "10")}. The name is in lower case. */
    record TableFunction(
            Position position,
            String function,
            Map<String, String> properties,
            @Nullable Alias alias) implements Relation {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.tableFunction(this);
        }
    }

    /** Dremio's {@code TABLE(catalog.path(option => value))}. */
    record TableCall(
            Position position,
            Name name,
            List<Argument> arguments,
            @Nullable Alias alias) implements Relation {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.tableCall(this);
        }
    }

    /** It has a condition, or USING columns, or neither. */
    record Join(
            Position position,
            Kind kind,
            Relation left,
            Relation right,
            @Nullable Expression condition,
            List<Identifier> using)
            implements Relation {
        public enum Kind {
            INNER,
            CROSS,
            LEFT,
            RIGHT,
            FULL,
            LEFT_SEMI,
            RIGHT_SEMI,
            LEFT_ANTI,
            RIGHT_ANTI
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.join(this);
        }
    }

    /** {@code input LATERAL VIEW function(arguments) alias AS columns}. The function's name is in lower case. */
    record Lateral(Position position, Relation input, String function, List<Expression> arguments, Alias alias)
            implements Relation {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.lateral(this);
        }
    }

    /** {@code AT SNAPSHOT '12'}, {@code FOR TIME AS OF '…'} and their kin. */
    record Version(Position position, Kind kind, String text) {
        public enum Kind {
            SNAPSHOT,
            TIMESTAMP,
            BRANCH,
            TAG,
            /** A branch or a tag. */
            REF
        }
    }

    record Alias(Position position, String name, List<Identifier> columns) {}

    interface Visitor<R> {
        R table(Table table);

        R derived(Derived derived);

        R tableFunction(TableFunction function);

        R tableCall(TableCall call);

        R join(Join join);

        R lateral(Lateral view);
    }
}
