package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import dev.tarn.types.Digest;
import dev.tarn.types.Quantiles;
import dev.tarn.types.Sketches;
import java.util.Iterator;
import java.util.List;

/** The aggregates that find the value at a fraction of the sorted values. */
final class QuantileAggregates {
    private QuantileAggregates() {}

    static void define(Entries table) {
        table.add("median(x real) double?", "The middle value, interpolated.").builtIn();
        table.add(
                        "percentile percentile_cont percentile_reservoir(x double, fraction double) double?",
                        "The value at a fraction from 0 to 1, interpolated.")
                .bind(call ->
                        call.sql("@quantile_cont[$x, " + EngineSql.literal(fraction(call, 1), DataType.DOUBLE) + "]"));
        table.add(
                        "percentile_approx(x double, fraction double, compression double=10000) double?",
                        "The same to 7 digits, with each value standing at the middle of its share. No values are merged, so the compression cannot matter.")
                .bind(QuantileAggregates::middles);
        table.add(
                        "percentile_approx_weighted(x double, weight double, fraction double, compression double=10000) double?",
                        "An estimate of that for values with weights.")
                .bind(QuantileAggregates::weighted);
    }

    static double fraction(CallSite call, int index) {
        double fraction = (Double) call.requireKnown(index);
        if (!(fraction >= 0 && fraction <= 1)) {
            throw call.invalid(index, "is " + fraction, "Give a number from 0 to 1.");
        }
        return fraction;
    }

    /** What {@link Digest} gives before it merges anything. */
    private static Scalar middles(CallSite call) {
        call.requireKnown(2);
        String wanted = EngineSql.literal((float) fraction(call, 1), DataType.FLOAT) + " * CAST(len(sorted) AS FLOAT)";
        String place = "least(greatest(CAST(" + wanted + " AS DOUBLE) + 0.5, 1), len(sorted))";
        String between = EngineSql.let(
                List.of("low", "high", "share"),
                List.of(
                        "sorted[CAST(floor(place) AS BIGINT)]",
                        "sorted[CAST(ceil(place) AS BIGINT)]",
                        "CAST(place - floor(place) AS FLOAT)"),
                "CASE WHEN low = high THEN low ELSE least(greatest(low * (1 - share) + high * share, low), high) END");
        return call.aggregate((sql, invocation, engine) -> EngineSql.let(
                List.of("sorted"),
                List.of("list_sort(list_filter(" + invocation.of("list", "TRY_CAST(" + sql.get(0) + " AS FLOAT)")
                        + ", lambda item: NOT isnan(item)))"),
                EngineSql.let(List.of("place"), List.of(place), between)));
    }

    private static Scalar weighted(CallSite call) {
        fraction(call, 2);
        return Gathering.joined(sql -> "CASE WHEN isfinite(%1$s + %2$s) THEN concat(%1$s, ',', %2$s) END"
                        .formatted(sql.get(0), sql.get(1)))
                .finish(call, List.of(2, 3), row -> {
                    boolean valid =
                            row.real(2) >= Quantiles.LEAST_COMPRESSION && row.real(2) <= Quantiles.MOST_COMPRESSION;
                    Digest digest = new Digest(valid ? (float) row.real(2) : Quantiles.MOST_COMPRESSION);
                    Iterator<String> numbers = Sketches.split(row.text(0)).iterator();
                    while (numbers.hasNext()) {
                        digest.add(Float.parseFloat(numbers.next()), Double.parseDouble(numbers.next()));
                    }
                    return (double) digest.at((float) row.real(1));
                });
    }
}
