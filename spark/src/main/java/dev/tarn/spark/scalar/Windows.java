package dev.tarn.spark.scalar;

import com.google.common.primitives.Longs;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.SortKey;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.DataType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The functions that stand only before OVER, and what follows that. */
final class Windows {
    private Windows() {}

    static void define(Aggregates table) {
        table.add(
                "row_number rank dense_rank percent_rank cume_dist",
                call -> call.over(call.call().name() + "()", false));
        table.add("ntile", call -> call.over("ntile(" + count(call, 0) + ")", false));
        table.add("lag lead", call -> {
            String otherwise = call.arguments().size() > 2 ? ", " + call.argument(2) : "";
            String shifted = "%s(%s, %s%s)".formatted(call.call().name(), call.argument(0), count(call, 1), otherwise);
            return call.over(shifted + nulls(call.ignoresNulls()), false);
        });
        table.add(
                "first_value last_value",
                call -> call.over(
                        call.call().name() + "(" + call.argument(0) + ")"
                                + nulls(call.ignoresNulls() || (Boolean) call.known(1)),
                        true));
        table.add(
                "nth_value",
                call -> call.over(
                        "nth_value(" + call.argument(0) + ", " + count(call, 1) + ")" + nulls(call.ignoresNulls()),
                        true));
    }

    /** Spark takes no frame for a function that has no use for one, and always wants an order. */
    static String clauses(Scalar.Window window, boolean framed, SparkScalars scalars) {
        String partition = window.partition().stream().map(scalars::render).collect(Collectors.joining(", "));
        Scalar.Frame frame = framed ? window.frame() : null;
        String order = window.order().isEmpty() ? "true" : scalars.orderBy(window.order());
        if (frame != null && !frame.rows() && (isOffset(frame.start()) || isOffset(frame.end()))) {
            order = scalars.orderBy(List.of(widened(window.order().get(0))));
        } else if (frame != null) {
            frame = new Scalar.Frame(frame.rows(), bounded(frame.start()), bounded(frame.end()));
        }
        return (partition.isEmpty() ? "" : "PARTITION BY " + partition + " ") + "ORDER BY " + order
                + (frame == null ? "" : frame.sql());
    }

    private static boolean isOffset(@Nullable Long distance) {
        return distance != null && distance != 0;
    }

    /** Spark adds an offset to the key in the key's own type. */
    private static SortKey widened(SortKey key) {
        DataType type = key.value().type();
        if (Casts.isWide(type)) {
            throw SparkSql.unsupported("RANGE with an offset over a LARGEINT");
        }
        int precision = Math.min(DataType.MAX_DECIMAL_PRECISION, Math.max(type.precision(), type.scale() + 19) + 1);
        return type.isFloating()
                ? key
                : key.with(new Scalar.Cast(key.value(), DataType.decimal(precision, type.scale()), true));
    }

    /** Spark counts rows in 32 bits, and adds to the count. */
    private static @Nullable Long bounded(@Nullable Long rows) {
        return rows == null ? null : Longs.constrainToRange(rows, -(1 << 30), 1 << 30);
    }

    private static long count(SparkAggregate call, int index) {
        return Objects.requireNonNull(bounded((Long) call.known(index)));
    }

    private static String nulls(boolean ignored) {
        return ignored ? " IGNORE NULLS" : "";
    }
}
