package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The arguments with which a binding began, and the constants that it has found some expressions to come to. */
final class Operands {
    private final List<Scalar> given;
    private final Map<Scalar, Scalar> evaluated = new HashMap<>();

    Operands(List<Scalar> given) {
        this.given = given;
    }

    void note(Scalar expression, Scalar constant) {
        if (!(expression instanceof Scalar.Constant)) {
            evaluated.put(expression, constant);
        }
    }

    /** With a constant for each that had to be one, so that every engine's SQL can rely on that. */
    List<Scalar> settled(List<Scalar> arguments) {
        return evaluated.isEmpty()
                ? arguments
                : arguments.stream()
                        .map(argument -> evaluated.getOrDefault(argument, argument))
                        .toList();
    }

    List<Scalar> given() {
        return settled(given);
    }
}
