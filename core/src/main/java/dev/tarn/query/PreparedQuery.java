package dev.tarn.query;

import dev.tarn.formats.RowSource;
import dev.tarn.formats.TableSource;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.prune.Selection;
import java.util.function.Function;

/** A query that is ready to run, with the plan behind it and what each of its scans reads. */
public record PreparedQuery(
        RowSource source,
        Plan plan,
        Function<Plan.Scan, Selection> selection,
        Function<Plan.Source, TableSource.Read> reads) {}
