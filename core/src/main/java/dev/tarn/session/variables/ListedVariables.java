package dev.tarn.session.variables;

import com.google.common.io.Resources;
import com.google.common.primitives.Longs;
import dev.tarn.types.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * The variables of Doris and MySQL that no code in Tarn reads. They are loaded on first use, from two lists of
 * {@code name=value}.
 */
final class ListedVariables {
    static final Map<String, SystemVariable<?>> ALL = load();

    private ListedVariables() {}

    private static Map<String, SystemVariable<?>> load() {
        Map<String, SystemVariable<?>> all = new HashMap<>();
        read("tuning.txt")
                .forEach((name, value) -> all.put(
                        name, SystemVariable.listed(name, value, parserLike(value), "Accepted, and has no effect.")));
        Map<String, String> fixed = read("fixed.txt");
        fixed.put("system_time_zone", ZoneId.systemDefault().getId());
        fixed.forEach((name, value) ->
                all.put(name, SystemVariable.listed(name, value, only(value), "Can have no other value.")));
        return Map.copyOf(all);
    }

    private static Function<String, Object> only(String value) {
        Function<String, Object> parser = parserLike(value);
        return text -> {
            if (!Names.same(String.valueOf(parser.apply(text)), value)) {
                throw new UnsupportedOperationException("In Tarn it is always '" + value + "'.");
            }
            return parser.apply(value);
        };
    }

    /** Doris takes words for some of its numbers, such as 8G, so only flags are checked. */
    private static Function<String, Object> parserLike(String value) {
        if (value.equals("true") || value.equals("false")) {
            return VariableParsers::flag;
        }
        return text -> Objects.requireNonNullElse(Longs.tryParse(text), text);
    }

    private static Map<String, String> read(String resource) {
        try {
            Map<String, String> values = new HashMap<>();
            for (String line : Resources.readLines(
                    Resources.getResource(ListedVariables.class, resource), StandardCharsets.UTF_8)) {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    values.put(line.substring(0, line.indexOf('=')), line.substring(line.indexOf('=') + 1));
                }
            }
            return values;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
