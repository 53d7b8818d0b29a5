package dev.tarn.query.prune;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.TarnException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Computes the parts of conditions that read no row, such as {@code date_sub(curdate(), 7)}. */
public final class Constants {
    // Each costs a round trip to the engine.
    private static final int MOST_COMPUTED = 100;

    private final Function<Scalar, Scalar.Constant> engine;
    private final ZoneId zone;
    private final Map<Scalar, Optional<Scalar.Constant>> computed = new HashMap<>();

    public Constants(Function<Scalar, Scalar.Constant> engine, ZoneId zone) {
        this.engine = engine;
        this.zone = zone;
    }

    ZoneId zone() {
        return zone;
    }

    Optional<Scalar.Constant> evaluate(Scalar expression) {
        if (expression instanceof Scalar.Constant constant) {
            return Optional.of(constant);
        }
        if (computed.size() >= MOST_COMPUTED
                || expression.isVolatile()
                || expression.contains(part -> part instanceof Scalar.Reference || part instanceof Scalar.Subquery)) {
            return Optional.empty();
        }
        return computed.computeIfAbsent(expression, this::compute);
    }

    private Optional<Scalar.Constant> compute(Scalar expression) {
        try {
            return Optional.of(engine.apply(expression));
        } catch (TarnException failure) {
            // The query meets the same failure if it ever needs the value.
            return Optional.empty();
        }
    }
}
