package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar.Invocation;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the engine's SQL for a call. {@code $name} is the argument of that parameter, or all of its arguments with
 * commas between. In an aggregate, {@code @sum[$x]} is a call that takes the user's DISTINCT, ORDER BY and OVER.
 */
record Template(
        Signature signature,
        List<String> arguments,
        @Nullable Invocation invocation) {
    private static final Pattern HOLE = Pattern.compile("\\$([a-z_]+)|@(\\w+)\\[(.*?)]");

    String fill(String template) {
        return HOLE.matcher(template)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        hole.group(1) != null
                                ? argument(hole.group(1))
                                : Objects.requireNonNull(invocation).of(hole.group(2), fill(hole.group(3)))));
    }

    private String argument(String parameter) {
        int index = signature.indexOf(parameter);
        return signature.variadic() && index == signature.parameters().size() - 1
                ? String.join(", ", arguments.subList(index, arguments.size()))
                : arguments.get(index);
    }
}
