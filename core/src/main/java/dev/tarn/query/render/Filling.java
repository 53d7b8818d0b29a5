package dev.tarn.query.render;

import dev.tarn.query.plan.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills templates with their arguments, in any engine's SQL. Where a template repeats one that is a fresh draw each
 * time, or so long that nested calls would multiply the text, the arguments are computed once and named.
 */
public final class Filling {
    /** SQL that computes each value once, and then the body, which is given a name for each. */
    public interface Naming {
        String let(List<String> values, Function<List<String>, String> body);
    }

    // No SQL holds a NUL, so this cannot be mistaken for a user's text.
    private static final Pattern PLACEHOLDER = Pattern.compile("\0(\\d+)\0");
    private static final int LONGEST_REPEATED = 1000;
    /** Macros that repeat an argument where the text does not show it, and so double it at each level. */
    private static final Pattern MACRO =
            Pattern.compile("\\b(nullif|split_part|fmod|array_to_string|array_pop_back)\\(");

    private static final int MOST_NESTED_MACROS = 4;

    private final Function<Scalar, String> renderer;
    private final Naming naming;

    public Filling(Function<Scalar, String> renderer, Naming naming) {
        this.renderer = renderer;
        this.naming = naming;
    }

    public String fill(List<Scalar> arguments, Function<List<String>, String> template) {
        return fill(arguments, template, sql -> false);
    }

    /** {@code repeats} tells of a filled template whether it computes an argument many times though it names it once. */
    public String fill(List<Scalar> arguments, Function<List<String>, String> template, Predicate<String> repeats) {
        List<Scalar> compound = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        List<String> slots = new ArrayList<>();
        for (Scalar argument : arguments) {
            if (argument instanceof Scalar.Reference || argument.isLiteral()) {
                slots.add(renderer.apply(argument));
            } else {
                slots.add("\0" + texts.size() + "\0");
                compound.add(argument);
                texts.add(renderer.apply(argument));
            }
        }
        String sql = template.apply(slots);
        Set<Integer> seen = new HashSet<>();
        boolean once = (!texts.isEmpty() && (repeats.test(sql) || stacksMacros(sql, texts)))
                || PLACEHOLDER
                        .matcher(sql)
                        .results()
                        .map(slot -> Integer.parseInt(slot.group(1)))
                        .anyMatch(i -> !seen.add(i)
                                && (texts.get(i).length() > LONGEST_REPEATED
                                        || compound.get(i).isVolatile()));
        return once ? naming.let(texts, names -> substitute(sql, names)) : substitute(sql, texts);
    }

    private static boolean stacksMacros(String template, List<String> arguments) {
        return MACRO.matcher(template).find()
                && arguments.stream()
                        .anyMatch(argument -> MACRO.matcher(argument).results().count() >= MOST_NESTED_MACROS);
    }

    private static String substitute(String sql, List<String> values) {
        return PLACEHOLDER
                .matcher(sql)
                .replaceAll(slot -> Matcher.quoteReplacement(values.get(Integer.parseInt(slot.group(1)))));
    }
}
