package dev.tarn.spark.scalar;

import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The calls that Spark's own functions compute, under the names that the binder gives them. The arguments are those of
 * the bound call, already cast. The result is cast to the call's type, which fails on an overflow.
 */
final class Templates {
    private static final Templates ALL = new Templates();

    private final Map<String, Function<SparkCall, String>> byName = new HashMap<>();

    private Templates() {
        LogicTemplates.define(this);
        NumberTemplates.define(this);
        DateTemplates.define(this);
        TextTemplates.define(this);
        ArrayTemplates.define(this);
    }

    static String print(SparkCall call) {
        return ALL.byName.getOrDefault(call.name(), SparkCall::inJava).apply(call);
    }

    /** Several names have spaces between. */
    void add(String names, Function<SparkCall, String> printer) {
        Splitter.on(' ').split(names).forEach(name -> byName.put(name, printer));
    }

    void add(String names, String template) {
        add(names, call -> call.sql(template));
    }

    /** Spark's functions of the same names. */
    void builtIn(String names) {
        add(names, call -> call.sql(call.name() + "($*)"));
    }
}
