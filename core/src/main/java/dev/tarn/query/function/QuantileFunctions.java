package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.Quantiles;
import dev.tarn.types.Sketches;
import java.util.List;

/** The functions of single QUANTILE_STATE values. */
final class QuantileFunctions {
    private QuantileFunctions() {}

    static void define(Entries table) {
        table.add("quantile_state_empty() quantile_state!", "The state of no numbers.")
                .bind(call -> new Constant(Sketches.EMPTY, DataType.QUANTILE_STATE));
        table.add(
                        "to_quantile_state(x double, compression double) quantile_state!",
                        "The state of one number; empty for NULL. A compression from 2048 to 10000 sets the precision of unions.")
                .bind(call -> {
                    call.requireKnown(1);
                    return call.javaWithNulls(row ->
                            row.isNull(0) ? Sketches.EMPTY : Quantiles.single(row.real(0), compression(row.real(1))));
                });
        table.add(
                        "quantile_percent(q quantile_state, fraction double) double!",
                        "The number at a fraction from 0 to 1: exact up to 2048 numbers, and NaN for none.")
                .bind(call -> {
                    QuantileAggregates.fraction(call, 1);
                    return call.javaWithNulls(
                            row -> row.isNull(0) ? Double.NaN : state(row).at((float) row.real(1)));
                });
        table.add("quantile_state_to_base64(q quantile_state) text", "The state in Doris's serialisation, in Base64.")
                .java(row -> state(row).encode());
        table.add(
                        "quantile_state_from_base64(s text) quantile_state?",
                        "The state that `quantile_state_to_base64` wrote, here or in Doris.")
                .checked((row, call) -> SketchFunctions.imported(
                        row, call, Quantiles.tryDecode(row.text(0)).map(Quantiles::encode)));
    }

    /** Doris passes over a compression outside its range. */
    private static float compression(double stated) {
        return stated >= Quantiles.LEAST_COMPRESSION && stated <= Quantiles.MOST_COMPRESSION
                ? (float) stated
                : Quantiles.LEAST_COMPRESSION;
    }

    private static Quantiles state(Row row) {
        return Quantiles.union(List.of(row.text(0)));
    }
}
