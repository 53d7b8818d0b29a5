package dev.tarn.query.plan;

import dev.tarn.types.TarnException;
import java.util.Arrays;
import java.util.Optional;

/** The six comparisons, under the names that their calls have. */
public enum Comparison {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">=");

    private final String sql;

    Comparison(String sql) {
        this.sql = sql;
    }

    public static Optional<Comparison> find(String operator) {
        return Arrays.stream(values()).filter(one -> one.sql.equals(operator)).findFirst();
    }

    public static Comparison of(String operator) {
        return find(operator)
                .orElseThrow(() -> TarnException.unsupported(operator + " before ANY or ALL", null, "Use EXISTS."));
    }

    public String sql() {
        return sql;
    }

    /** True where this one is false. */
    public Comparison negated() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> AT_LEAST;
            case AT_MOST -> GREATER;
            case GREATER -> AT_MOST;
            case AT_LEAST -> LESS;
        };
    }

    /** The same test with its operands exchanged. */
    public Comparison mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case AT_MOST -> AT_LEAST;
            case GREATER -> LESS;
            case AT_LEAST -> AT_MOST;
        };
    }
}
