package dev.tarn.engine;

import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Java code with state of its own, which SQL can call until this is closed. The engine never forgets a function, so
 * all callbacks of one signature share one, whose first argument says which of them is meant.
 */
public final class Callbacks implements AutoCloseable {
    /** An engine's open callbacks. */
    static final class Registry {
        private final Map<Long, JavaFunction.Body> bodies = new ConcurrentHashMap<>();
        private final AtomicLong lastHandle = new AtomicLong();

        private void dispatch(List<InputVector> arguments, int rows, OutputVector results) {
            if (rows > 0) {
                Objects.requireNonNull(bodies.get(arguments.get(0).getLong(0)))
                        .apply(arguments.subList(1, arguments.size()), rows, results);
            }
        }
    }

    private final Registry registry;
    private final EngineConnection connection;
    private final List<Long> handles = new ArrayList<>();

    Callbacks(Registry registry, EngineConnection connection) {
        this.registry = registry;
        this.connection = connection;
    }

    /** The SQL that calls the body, from several threads at once. The engine neither folds nor repeats the calls. */
    public String call(JavaFunction.Body body, List<DataType> parameters, List<String> arguments, DataType result) {
        return call(body, parameters, arguments, result, false);
    }

    /**
     * The same for a body whose result follows from its arguments alone. Scans must use this: above any other, the
     * engine runs a correlated subquery before its joins' conditions, on the product of their tables.
     */
    public String callPure(JavaFunction.Body body, List<DataType> parameters, List<String> arguments, DataType result) {
        return call(body, parameters, arguments, result, true);
    }

    private String call(
            JavaFunction.Body body, List<DataType> parameters, List<String> arguments, DataType result, boolean pure) {
        long handle = registry.lastHandle.incrementAndGet();
        registry.bodies.put(handle, body);
        handles.add(handle);
        List<DataType> allParameters = new ArrayList<>(List.of(DataType.BIGINT));
        parameters.forEach(parameter -> allParameters.add(withoutLength(parameter)));
        List<String> allArguments = new ArrayList<>(List.of(EngineSql.literal(handle, DataType.BIGINT)));
        allArguments.addAll(arguments);
        return connection.call(
                new JavaFunction(
                        pure ? "pure_callback" : "callback",
                        allParameters,
                        withoutLength(result),
                        pure,
                        registry::dispatch),
                allArguments);
    }

    boolean isEmpty() {
        return handles.isEmpty();
    }

    private static DataType withoutLength(DataType type) {
        return type.isText() ? DataType.STRING : type;
    }

    @Override
    public void close() {
        handles.forEach(registry.bodies::remove);
        handles.clear();
    }
}
