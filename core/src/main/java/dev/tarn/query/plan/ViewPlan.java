package dev.tarn.query.plan;

import java.util.List;
import java.util.Optional;

/**
 * A materialized view's query, bound to a scan of its table.
 *
 * @param values what each of its columns holds: an expression of one row, or an aggregate of such
 */
public record ViewPlan(Optional<Scalar> filter, List<Scalar> values) {}
