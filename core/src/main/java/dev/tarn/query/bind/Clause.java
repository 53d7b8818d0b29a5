package dev.tarn.query.bind;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.TarnException;

/** The place where an expression stands, which decides what it may hold. */
enum Clause {
    SELECT("SELECT", true, true),
    ORDER_BY("ORDER BY", true, true),
    QUALIFY("QUALIFY", true, true),
    HAVING("HAVING", true, false),
    WINDOW("a window function", true, false),
    AGGREGATE("an aggregate function", false, false),
    WHERE("WHERE", false, false),
    ON("ON", false, false),
    GROUP_BY("GROUP BY", false, false),
    LAMBDA("a lambda", false, false),
    ALIAS("an alias function", false, false),
    LATERAL_VIEW("LATERAL VIEW", false, false),
    GENERATED("a generated column", false, false),
    VALUE("a plain value", false, false);

    private final String words;
    private final boolean takesAggregates;
    private final boolean takesWindows;

    Clause(String words, boolean takesAggregates, boolean takesWindows) {
        this.words = words;
        this.takesAggregates = takesAggregates;
        this.takesWindows = takesWindows;
    }

    /** Whether it is computed before the select list is. */
    boolean isBeforeItems() {
        return this == GROUP_BY || this == AGGREGATE;
    }

    void checkAggregate(Position position) {
        if (!takesAggregates) {
            throw misplaced("An aggregate function", position, this == WHERE ? "Use HAVING." : "");
        }
    }

    void checkWindow(Position position) {
        if (!takesWindows) {
            throw misplaced("A window function", position, this == WHERE || this == HAVING ? "Use QUALIFY." : "");
        }
    }

    /** Checks an expression that an alias or a number brings here from the select list. */
    Scalar admit(Scalar value, Position position) {
        if (value.contains(Scalar.Window.class::isInstance)) {
            checkWindow(position);
        }
        if (value.contains(Scalar.Aggregate.class::isInstance)) {
            checkAggregate(position);
        }
        return value;
    }

    private TarnException misplaced(String subject, Position position, String fix) {
        return new TarnException(
                ErrorCode.INVALID_GROUPING,
                subject + " cannot stand in " + words,
                position,
                fix.isEmpty() ? "Compute it in a subquery." : fix);
    }
}
