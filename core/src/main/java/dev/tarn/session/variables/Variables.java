package dev.tarn.session.variables;

import dev.tarn.query.plan.Scalar;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One session's variables. They start as the global ones were when it began. */
public final class Variables {
    private final Map<String, String> system;
    private final Map<String, Scalar.Constant> user = new HashMap<>();

    public Variables(Map<String, String> globals) {
        this.system = new ConcurrentHashMap<>(globals);
    }

    /** Forgets all that the session has set. */
    public void reset(Map<String, String> globals) {
        system.clear();
        system.putAll(globals);
        user.clear();
    }

    public <T> T get(SystemVariable<T> variable) {
        return variable.valueIn(system);
    }

    /** Null takes it back to its default. */
    public void set(SystemVariable<?> variable, @Nullable String text) {
        system.put(variable.name(), text == null ? variable.defaultText() : text);
    }

    public void setUser(String name, Scalar.Constant value) {
        user.put(Names.fold(name), value);
    }

    public String text(SystemVariable<?> variable, boolean global, Map<String, String> globals) {
        return String.valueOf(value(variable, global, globals));
    }

    /** The value of {@code @name} or {@code @@name}. */
    public Scalar.Constant read(Expression.Variable mention, Map<String, String> globals) {
        if (mention.scope() == Expression.Variable.Scope.USER) {
            return user.getOrDefault(Names.fold(mention.name()), new Scalar.Constant(null, DataType.NULL));
        }
        SystemVariable<?> variable = SystemVariable.named(mention.name(), mention.position());
        Object value = value(variable, mention.scope() == Expression.Variable.Scope.GLOBAL, globals);
        DataType numeric = value instanceof Boolean ? DataType.BOOLEAN : DataType.BIGINT;
        return new Scalar.Constant(value, value instanceof String ? DataType.VARCHAR : numeric);
    }

    private Object value(SystemVariable<?> variable, boolean global, Map<String, String> globals) {
        return variable.valueIn(global || variable.isGlobalOnly() ? globals : system);
    }
}
