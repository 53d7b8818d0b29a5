package dev.tarn.query.plan;

import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Table;
import dev.tarn.formats.TableSource;
import dev.tarn.schema.Column;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One step of a bound query. */
public sealed interface Plan {
    List<Symbol> outputs();

    default List<Plan> inputs() {
        return List.of();
    }

    default List<Scalar> expressions() {
        return List.of();
    }

    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R scan(Scan scan);

        R source(Source source);

        R values(Values values);

        R filter(Filter filter);

        R extend(Extend extend);

        R unnest(Unnest unnest);

        R project(Project project);

        R aggregate(Aggregate aggregate);

        R join(Join join);

        R distinct(Distinct distinct);

        R sort(Sort sort);

        R limit(Limit limit);

        R combine(Combine combine);

        R recursion(Recursion recursion);

        R with(With with);

        R read(Read read);
    }

    /** SEMI and ANTI keep rows of the left side. */
    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI
    }

    /** The given partitions of a table, with a symbol for each of its columns. */
    record Scan(
            Table table, List<Partition> partitions, List<Column> columns, boolean withTombstones, List<Symbol> outputs)
            implements Plan {
        /** The stored column that this symbol stands for, if any. */
        public Optional<Column> column(Symbol symbol) {
            int index = outputs.indexOf(symbol);
            return index < 0 ? Optional.empty() : Optional.of(columns.get(index));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.scan(this);
        }
    }

    /** Files of the lake, or generated rows. */
    record Source(String description, TableSource table, List<Symbol> outputs) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.source(this);
        }
    }

    /** One row of no columns stands for a missing FROM. */
    record Values(List<List<Scalar>> rows, List<Symbol> outputs) implements Plan {
        @Override
        public List<Scalar> expressions() {
            return rows.stream().flatMap(List::stream).toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.values(this);
        }
    }

    record Filter(Plan input, Scalar condition) implements Plan {
        @Override
        public List<Symbol> outputs() {
            return input.outputs();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(input);
        }

        @Override
        public List<Scalar> expressions() {
            return List.of(condition);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.filter(this);
        }
    }

    /** The input with more columns. */
    record Extend(Plan input, List<Assignment> added) implements Plan {
        @Override
        public List<Symbol> outputs() {
            return joined(input.outputs(), symbols(added));
        }

        @Override
        public List<Plan> inputs() {
            return List.of(input);
        }

        @Override
        public List<Scalar> expressions() {
            return added.stream().map(Assignment::value).toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.extend(this);
        }
    }

    /** Each row of the input once for every element of its array. */
    record Unnest(Plan input, Scalar array, Symbol element) implements Plan {
        @Override
        public List<Symbol> outputs() {
            return joined(input.outputs(), List.of(element));
        }

        @Override
        public List<Plan> inputs() {
            return List.of(input);
        }

        @Override
        public List<Scalar> expressions() {
            return List.of(array);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.unnest(this);
        }
    }

    /** Some of the input's columns. */
    record Project(Plan input, List<Symbol> outputs) implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.project(this);
        }
    }

    /** A plain GROUP BY has one set, which holds all the keys. */
    record Aggregate(Plan input, List<Symbol> keys, List<List<Symbol>> sets, List<Assignment> aggregates)
            implements Plan {
        @Override
        public List<Symbol> outputs() {
            return joined(keys, symbols(aggregates));
        }

        @Override
        public List<Plan> inputs() {
            return List.of(input);
        }

        @Override
        public List<Scalar> expressions() {
            return Stream.concat(
                            keys.stream().map(Symbol::reference),
                            aggregates.stream().map(Assignment::value))
                    .toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.aggregate(this);
        }
    }

    record Join(JoinKind kind, Plan left, Plan right, Scalar condition) implements Plan {
        @Override
        public List<Symbol> outputs() {
            return kind == JoinKind.SEMI || kind == JoinKind.ANTI
                    ? left.outputs()
                    : joined(left.outputs(), right.outputs());
        }

        @Override
        public List<Plan> inputs() {
            return List.of(left, right);
        }

        @Override
        public List<Scalar> expressions() {
            return List.of(condition);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.join(this);
        }
    }

    record Distinct(Plan input) implements Plan {
        @Override
        public List<Symbol> outputs() {
            return input.outputs();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.distinct(this);
        }
    }

    /** Each key is a reference to a column of the input. */
    record Sort(Plan input, List<SortKey> keys) implements Plan {
        @Override
        public List<Symbol> outputs() {
            return input.outputs();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(input);
        }

        @Override
        public List<Scalar> expressions() {
            return keys.stream().map(SortKey::value).toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.sort(this);
        }
    }

    record Limit(Plan input, @Nullable Long count, long offset) implements Plan {
        @Override
        public List<Symbol> outputs() {
            return input.outputs();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.limit(this);
        }
    }

    /** A set operation, such as {@code UNION ALL}, on inputs whose columns have the outputs' types. */
    record Combine(String operator, List<Plan> inputs, List<Symbol> outputs) implements Plan {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.combine(this);
        }
    }

    /** The first round's rows, then those that the step makes of each round before, until a round has none. */
    record Recursion(CommonTable previous, Plan step, boolean all, long mostRounds, List<Symbol> outputs)
            implements Plan {
        @Override
        public List<Plan> inputs() {
            return List.of(previous.plan(), step);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.recursion(this);
        }
    }

    /** Where shared common tables are computed. */
    record With(List<CommonTable> shared, Plan body) implements Plan {
        @Override
        public List<Symbol> outputs() {
            return body.outputs();
        }

        @Override
        public List<Plan> inputs() {
            return joined(shared.stream().map(CommonTable::plan).toList(), List.of(body));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.with(this);
        }
    }

    record Read(CommonTable table, List<Symbol> outputs) implements Plan {
        @Override
        public List<Plan> inputs() {
            return table.isShared() ? List.of() : List.of(table.plan());
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.read(this);
        }
    }

    private static List<Symbol> symbols(List<Assignment> assignments) {
        return assignments.stream().map(Assignment::symbol).toList();
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
