package dev.tarn.bench.oracle;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the parts of one generated statement share. */
final class Draft {
    final Dice dice;
    final List<Table> tables;

    /** The views and common tables in sight, by name. */
    final Map<String, List<Term>> named;

    private int spareParts;
    private int aliases;
    private boolean mayOverflow;

    /** The statement may have {@code spareParts} joins, subqueries and set operations in all. */
    Draft(Schema schema, int spareParts) {
        this.dice = schema.dice;
        this.tables = schema.tables;
        this.named = new TreeMap<>(schema.views);
        this.spareParts = spareParts;
    }

    /** Whether to add such a part here, which is this likely while there is room for one. */
    boolean grows(int percent) {
        boolean grows = spareParts > 0 && dice.chance(percent);
        spareParts -= grows ? 1 : 0;
        return grows;
    }

    String newAlias() {
        return "a" + aliases++;
    }

    void riskOverflow() {
        mayOverflow = true;
    }

    /** If so, which rows meet the error may depend on the plan. */
    boolean mayOverflow() {
        return mayOverflow;
    }
}
