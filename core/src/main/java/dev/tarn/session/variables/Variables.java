package dev.tarn.session.variables;

import dev.tarn.query.plan.Scalar;
import dev.tarn.syntax.Hints;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.types.DataType;
import dev.tarn.types.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One session's variables. They start as the global ones were when it began. */
public final class Variables {
    private final Map<String, String> system;
    private final Map<String, Scalar.Constant> user = new HashMap<>();

    private volatile Map<String, String> hinted = Map.of();
    private long changes;

    public Variables(Map<String, String> globals) {
        this.system = new ConcurrentHashMap<>(globals);
    }

    /** Forgets all that the session has set. */
    public void reset(Map<String, String> globals) {
        changes++;
        system.clear();
        system.putAll(globals);
        user.clear();
    }

    public <T> T get(SystemVariable<T> variable) {
        return variable.valueIn(hinted.containsKey(variable.name()) ? hinted : system);
    }

    /** Gives variables the values of a statement's hints, until the next call. */
    public void hint(List<Hints.Setting> settings) {
        Map<String, String> texts = new HashMap<>();
        for (Hints.Setting setting : settings) {
            SystemVariable<?> variable = SystemVariable.named(setting.name(), setting.position());
            variable.checkSettable(false, setting.position());
            texts.put(
                    variable.name(),
                    variable.check(new Scalar.Constant(setting.value(), DataType.STRING), setting.position()));
        }
        hinted = texts;
    }

    /** A number that differs after any system variable was set. */
    public long changes() {
        return changes;
    }

    /** Null takes it back to its default. */
    public void set(SystemVariable<?> variable, @Nullable String text) {
        changes++;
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
        return global || variable.isGlobalOnly() ? variable.valueIn(globals) : get(variable);
    }
}
