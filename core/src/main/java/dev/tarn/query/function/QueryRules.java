package dev.tarn.query.function;

/**
 * The variables that change what a query means.
 *
 * @param strictCasts whether a cast fails where it would give NULL
 * @param looseGrouping whether a column that is not grouped by stands for any one of its values
 */
public record QueryRules(boolean strictCasts, boolean looseGrouping) {
    public static final QueryRules DEFAULT = new QueryRules(false, false);
}
