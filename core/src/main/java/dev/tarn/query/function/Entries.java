package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The functions of one family. An entry is a {@link Signature}, a description for the reference, and a body. Choose the
 * first body that gives Doris's answers: the engine's own function, a {@link Template}, or Java, which is about ten
 * times slower.
 *
 * <pre>{@code
 * table.add("sqrt dsqrt(x double) double?", "Square root.").sql("CASE WHEN $x >= 0 THEN sqrt($x) END");
 * }</pre>
 */
final class Entries {
    private final Map<String, List<Definition>> byName = new LinkedHashMap<>();

    Entry add(String signature, String description) {
        return new Entry(Signature.parse(signature), description);
    }

    /** An operator, or a further overload. Of those that suit a call equally, the first is chosen. */
    Entry add(String signature) {
        return add(signature, "");
    }

    List<Definition> overloads(String name) {
        return byName.getOrDefault(name, List.of());
    }

    Set<String> names() {
        return byName.keySet();
    }

    final class Entry {
        private final Signature signature;
        private final String description;

        private Entry(Signature signature, String description) {
            this.signature = signature;
            this.description = description;
        }

        /** The engine's function of the same name. */
        void builtIn() {
            builtIn(signature.name());
        }

        void builtIn(String engineName) {
            bind(call -> call.builtIn(engineName));
        }

        void sql(String template) {
            bind(call -> call.sql(template));
        }

        /** The body computes calls on constants, so that pruning sees their values. */
        void sql(String template, Row.Body body) {
            bind(call -> call.folded(body, call.sql(template)));
        }

        /** The template serves the rows that meet the condition, and the body the others. */
        void sqlWhere(String condition, String template, Row.Body body) {
            bind(call -> call.sqlWhere(condition, template, body));
        }

        void java(Row.Body body) {
            bind(call -> call.java(body));
        }

        void javaWithNulls(Row.Body body) {
            bind(call -> call.javaWithNulls(body));
        }

        /** For a body that may refuse an argument, which it does through the call. */
        void checked(BiFunction<Row, CallSite, @Nullable Object> body) {
            bind(call -> call.java(row -> body.apply(row, call)));
        }

        /** The body gives bytes, which Doris would keep in text. */
        void decoded(Row.Body body) {
            bind(call -> Bytes.asText(call.returning(DataType.VARBINARY).java(body)));
        }

        /** For a function whose type or SQL depends on its arguments. */
        void bind(Function<CallSite, Scalar> binding) {
            Definition definition = new Definition(signature, description, binding);
            signature
                    .names()
                    .forEach(name -> byName.computeIfAbsent(name, absent -> new ArrayList<>())
                            .add(definition));
        }
    }
}
