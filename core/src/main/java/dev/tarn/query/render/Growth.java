package dev.tarn.query.render;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.function.MadeValues;
import dev.tarn.query.plan.Assignment;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Plans;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.DataType;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds where calls on calls could multiply a value's length, as {@code hex} does thirty times over, and has the length
 * checked there. Each expression gets an estimate of how many times its stored inputs it can be. Usual queries stay
 * under {@link #SAFE}, and get no check.
 */
final class Growth {
    private static final int SAFE = 64;
    private static final int ANY = SAFE + 1;
    private static final int MOST_UNCHECKED_CALLS = 256;

    private static final Set<String> CHOICES = Set.of("case", "coalesce");
    /** These lengthen nothing themselves, and array_map has its lambda's parameter among its arguments. */
    private static final Set<String> UNCHECKED = Set.of("case", "coalesce", "array_map", MadeValues.CHECK);

    private static final Set<String> MULTIPLIERS =
            Set.of("repeat", "space", "lpad", "rpad", "array_repeat", "array_with_constant", "array_range", "sequence");

    private final Map<Symbol, Integer> columns = new HashMap<>();
    private final IdentityHashMap<Scalar, Integer> known = new IdentityHashMap<>();

    /** The greatest so far. It stands for columns that are not followed, as of a union, and for lambdas' parameters. */
    private int greatest = 1;

    private int calls;

    void learn(Plan step) {
        if (step instanceof Plan.Recursion) {
            greatest = ANY;
        }
        step.inputs().forEach(this::learn);
        Plans.subqueries(step).forEach(this::learn);
        if (step instanceof Plan.Scan || step instanceof Plan.Source) {
            step.outputs().forEach(column -> columns.put(column, 1));
        }
        step.expressions().forEach(this::of);
        for (Assignment added : step instanceof Plan.Extend extend ? extend.added() : List.<Assignment>of()) {
            columns.put(added.symbol(), of(added.value()));
        }
    }

    /** The call's arguments, of which those that may be long pass a check. */
    List<Scalar> checkedArguments(Scalar.Call call) {
        if (!varies(call.type())
                || UNCHECKED.contains(call.name())
                || (of(call) <= SAFE && calls <= MOST_UNCHECKED_CALLS)) {
            return call.arguments();
        }
        return MadeValues.checked(
                call.arguments(), argument -> varies(argument.type()), argument -> of(argument) > SAFE);
    }

    private int of(Scalar value) {
        Integer times = known.get(value);
        if (times == null) {
            times = estimate(value);
            known.put(value, times);
            greatest = Math.max(greatest, times);
        }
        return times;
    }

    private int estimate(Scalar value) {
        List<Integer> parts = value.children().stream().map(this::of).toList();
        if (!varies(value.type()) || value instanceof Scalar.Constant) {
            return 0;
        }
        if (value instanceof Scalar.Reference reference) {
            return columns.getOrDefault(reference.symbol(), greatest);
        }
        if (value instanceof Scalar.Subquery) {
            return greatest;
        }
        int sum = Math.max(1, parts.stream().mapToInt(Integer::intValue).sum());
        if (!(value instanceof Scalar.Call call)) {
            return Math.min(ANY, sum);
        }
        if (CHOICES.contains(call.name())) {
            return parts.stream().reduce(1, Math::max);
        }
        calls++;
        int factor = MULTIPLIERS.contains(call.name()) ? ANY : call.name().contains("replace") ? 8 : 2;
        return Math.min(ANY, sum * factor);
    }

    private static boolean varies(DataType type) {
        return type.isNested()
                || type.is(DataType.Kind.VARBINARY)
                || EngineSql.type(type).equals("VARCHAR");
    }
}
