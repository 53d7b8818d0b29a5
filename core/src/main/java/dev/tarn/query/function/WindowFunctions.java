package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;

/** The functions that stand only before OVER. */
final class WindowFunctions {
    private WindowFunctions() {}

    static void define(Entries table) {
        table.add("row_number() bigint!", "The row's place in its partition, from 1.")
                .builtIn();
        table.add("rank() bigint!", "The row's rank, with gaps after ties.").builtIn();
        table.add("dense_rank() bigint!", "The row's rank, without gaps.").builtIn();
        table.add("percent_rank() double!", "(rank - 1) / (rows - 1).").builtIn();
        table.add("cume_dist() double!", "The share of rows up to this one and its ties.")
                .builtIn();
        table.add("ntile(buckets bigint) bigint!", "Which of so many equal buckets the row is in.")
                .bind(call -> atLeast(1, call, 0));
        table.add("lag(x any, rows bigint=1) x?", "The value so many rows before, or else the default or NULL.")
                .bind(call -> atLeast(0, call, 1));
        table.add("lag(x common, rows bigint, default common) x?").bind(call -> atLeast(0, call, 1));
        table.add("lead(x any, rows bigint=1) x?", "The value so many rows after, or else the default or NULL.")
                .bind(call -> atLeast(0, call, 1));
        table.add("lead(x common, rows bigint, default common) x?").bind(call -> atLeast(0, call, 1));
        table.add("first_value(x any, ignore_nulls boolean=false) x?", "The value in the frame's first row.")
                .bind(WindowFunctions::edge);
        table.add("last_value(x any, ignore_nulls boolean=false) x?", "The value in the frame's last row.")
                .bind(WindowFunctions::edge);
        table.add("nth_value(x any, n bigint) x?", "The value in the frame's nth row.")
                .bind(call -> atLeast(1, call, 1));
    }

    private static Scalar atLeast(long least, CallSite call, int index) {
        long value = (Long) call.requireKnown(index);
        if (value < least) {
            throw call.invalid(index, "is " + value, "Give a number from " + least + " up.");
        }
        return call.builtIn(call.name());
    }

    private static Scalar edge(CallSite call) {
        return call.sql("@" + call.name() + ((Boolean) call.requireKnown(1) ? "[$x IGNORE NULLS]" : "[$x]"));
    }
}
