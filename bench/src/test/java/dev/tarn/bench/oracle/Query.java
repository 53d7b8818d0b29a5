package dev.tarn.bench.oracle;

import java.util.List;

/**
 * A query whose rows follow from its tables' rows alone.
 *
 * @param ordered whether their order does too
 */
record Query(String sql, List<Term> items, boolean ordered) {}
