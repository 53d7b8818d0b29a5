package dev.tarn.formats;

import dev.tarn.engine.InputVector;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.OutputVector;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Numbers the partitions as their rows pass, so that no value reaches a path and too many are refused at once. */
final class PartitionNumbers implements JavaFunction.Body {
    private final Map<List<Optional<String>>, Integer> numbers = new ConcurrentHashMap<>();
    private final List<List<Optional<String>>> partitions = new ArrayList<>();

    @Override
    public void apply(List<InputVector> arguments, int rows, OutputVector results) {
        for (int row = 0; row < rows; row++) {
            List<Optional<String>> values = new ArrayList<>(arguments.size());
            for (InputVector argument : arguments) {
                values.add(Optional.ofNullable((String) argument.get(row)));
            }
            Integer known = numbers.get(values);
            results.setLong(row, known != null ? known : numbers.computeIfAbsent(values, this::add));
        }
    }

    synchronized List<Optional<String>> values(int number) {
        return partitions.get(number);
    }

    private synchronized int add(List<Optional<String>> values) {
        Export.requireFewPartitions(partitions.size() + 1);
        partitions.add(values);
        return partitions.size() - 1;
    }
}
