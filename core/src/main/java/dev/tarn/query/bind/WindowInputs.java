package dev.tarn.query.bind;

import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is computed a step before the windows. In a window, the engine takes no subquery and no fresh draw, nor a key that may fail. */
final class WindowInputs {
    private final Symbols symbols;
    private final List<Assignment> computed = new ArrayList<>();
    // Windows over the same columns share one sort.
    private final Map<Scalar, Scalar> keys = new HashMap<>();

    WindowInputs(Symbols symbols) {
        this.symbols = symbols;
    }

    List<Assignment> computed() {
        return computed;
    }

    Scalar restate(Scalar expression) {
        return Plans.replace(
                expression,
                part -> part instanceof Scalar.Window window ? window.map(input -> plain(input, window)) : null);
    }

    private Scalar plain(Scalar input, Scalar.Window window) {
        if (input.isVolatile() || input.contains(Scalar.Subquery.class::isInstance)) {
            return column(input);
        }
        boolean key = window.partition().contains(input)
                || window.order().stream().anyMatch(order -> order.value().equals(input));
        return key && !(input instanceof Scalar.Constant) ? keys.computeIfAbsent(input, this::column) : input;
    }

    private Scalar column(Scalar value) {
        return symbols.column(value, computed).reference();
    }
}
