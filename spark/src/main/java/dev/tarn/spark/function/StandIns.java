package dev.tarn.spark.function;

import dev.tarn.query.function.Row;
import dev.tarn.types.Conversions;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Java for what the local engine computes in SQL of its own. Each gives NULL where any argument is NULL. */
public final class StandIns {
    interface Body {
        @Nullable
        Object apply(Row row, JavaCall call);
    }

    private static final Map<String, Body> BODIES = define();

    private StandIns() {}

    public static boolean has(String name) {
        return BODIES.containsKey(name);
    }

    static Body named(String name) {
        return Objects.requireNonNull(BODIES.get(name), name);
    }

    private static Map<String, Body> define() {
        Map<String, Body> table = new HashMap<>();
        table.put(
                "cast",
                (row, call) -> Conversions.cast(row.get(0), call.parameters().get(0), call.result(), call.zone()));
        table.put("sleep", (row, call) -> sleep(row.integer(0)));
        NumberStandIns.define(table);
        TextStandIns.define(table);
        RegexStandIns.define(table);
        ListStandIns.define(table);
        return Map.copyOf(table);
    }

    private static boolean sleep(long seconds) {
        try {
            TimeUnit.SECONDS.sleep(seconds);
            return true;
        } catch (InterruptedException cancelled) {
            Thread.currentThread().interrupt();
            throw new TarnException(ErrorCode.CANCELLED, "The statement was cancelled", "");
        }
    }
}
