package dev.tarn.syntax.tree;

import dev.tarn.types.DataType;
import dev.tarn.types.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value, before its names are resolved. */
public sealed interface Expression {
    Position position();

    <R> R accept(Visitor<R> visitor);

    /** The value has the Java class that its type's kind names. */
    record Literal(Position position, @Nullable Object value, DataType type) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.literal(this);
        }
    }

    /** A lone name in double quotes is marked, because its author may have meant a string. */
    record Column(Position position, List<String> parts, boolean doubleQuoted) implements Expression {
        public String name() {
            return parts.get(parts.size() - 1);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.column(this);
        }
    }

    /**
     * A function, an operator or a special form. The name is in lower case; {@code star} marks {@code count(*)}, which
     * has no arguments.
     *
     * <p>Operators are {@code + - * / % div negate & | ^ ~ = <> < <= > >= <=> xor not is_null is_true is_false regexp
     * between}; {@code and} and {@code or}, which take two or more arguments; {@code like}, with an optional escape
     * character as its third; and {@code in}, whose list follows its first. A negated form is wrapped in {@code not}.
     * Special forms become Doris's plain functions: {@code d + INTERVAL 1 DAY} is {@code days_add(d, 1)}.
     */
    record Call(
            Position position,
            String function,
            List<Expression> arguments,
            boolean distinct,
            boolean star,
            List<SortItem> orderBy,
            boolean ignoreNulls,
            @Nullable Window window)
            implements Expression {
        public Call(Position position, String function, List<Expression> arguments) {
            this(position, function, arguments, false, false, List.of(), false, null);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.call(this);
        }
    }

    /** With an operand, each branch's condition is a value to compare it with. */
    record Case(
            Position position,
            @Nullable Expression operand,
            List<When> branches,
            @Nullable Expression otherwise) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.caseOf(this);
        }
    }

    record When(Expression condition, Expression result) {}

    /** {@code lenient} marks TRY_CAST. */
    record Cast(Position position, Expression operand, DataType type, boolean lenient) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.cast(this);
        }
    }

    /** Two or more values in parentheses. */
    record Row(Position position, List<Expression> values) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.row(this);
        }
    }

    /** {@code x -> body} or {@code (x, y) -> body}. */
    record Lambda(Position position, List<String> parameters, Expression body) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.lambda(this);
        }
    }

    record Subquery(Position position, Query query) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.subquery(this);
        }
    }

    record Exists(Position position, Query query) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.exists(this);
        }
    }

    record InSubquery(Position position, Expression operand, Query query) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.inSubquery(this);
        }
    }

    /** {@code operand > ALL (query)}, or ANY when {@code all} is false. The operator is named as in a call. */
    record Quantified(Position position, Expression operand, String operator, boolean all, Query query)
            implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.quantified(this);
        }
    }

    record Variable(Position position, Scope scope, String name) implements Expression {
        /** {@code @name} is USER; {@code @@name} without a scope is SESSION. */
        public enum Scope {
            USER,
            SESSION,
            GLOBAL
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.variable(this);
        }
    }

    /** The word DEFAULT, which occurs only as a whole value in a row of VALUES or in SET. */
    record Default(Position position) implements Expression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.defaultValue(this);
        }
    }

    interface Visitor<R> {
        R literal(Literal literal);

        R column(Column column);

        R call(Call call);

        R caseOf(Case choice);

        R cast(Cast cast);

        R row(Row row);

        R lambda(Lambda lambda);

        R subquery(Subquery subquery);

        R exists(Exists exists);

        R inSubquery(InSubquery in);

        R quantified(Quantified quantified);

        R variable(Variable variable);

        R defaultValue(Default marker);
    }
}
