package dev.tarn.formats;

import dev.tarn.engine.InputVector;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.OutputVector;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Numbers the partitions as their rows pass, so that no value reaches a path and too many are refused at once. */
public final class PartitionNumbers<K> implements JavaFunction.Body {
    private static final int MOST_PARTITIONS = 10_000;

    private final String statement;
    private final Function<List<@Nullable Object>, K> keyOf;
    private final Map<K, Integer> numbers = new ConcurrentHashMap<>();
    private final List<K> keys = new ArrayList<>();

    /**
     * @param statement what a refusal calls it
     * @param keyOf gives the partition of a row, from the function's arguments
     */
    public PartitionNumbers(String statement, Function<List<@Nullable Object>, K> keyOf) {
        this.statement = statement;
        this.keyOf = keyOf;
    }

    public static void requireFew(long partitions, String statement) {
        if (partitions > MOST_PARTITIONS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    statement + " cancelled because it will generate more than the limit of " + MOST_PARTITIONS
                            + " partitions",
                    "Partition by fewer values, or write the rows in several statements.");
        }
    }

    @Override
    public void apply(List<InputVector> arguments, int rows, OutputVector results) {
        for (int row = 0; row < rows; row++) {
            List<@Nullable Object> values = new ArrayList<>(arguments.size());
            for (InputVector argument : arguments) {
                values.add(argument.get(row));
            }
            K key = keyOf.apply(values);
            Integer known = numbers.get(key);
            results.setLong(row, known != null ? known : numbers.computeIfAbsent(key, this::add));
        }
    }

    public synchronized K key(long number) {
        return keys.get((int) number);
    }

    private synchronized int add(K key) {
        requireFew(keys.size() + 1L, statement);
        keys.add(key);
        return keys.size() - 1;
    }
}
