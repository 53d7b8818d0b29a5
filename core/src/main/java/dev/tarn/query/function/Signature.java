package dev.tarn.query.function;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.tarn.engine.CastSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.Names;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A function's names, parameters and result, written as {@code "round dround(x double, digits int=0) double"}.
 *
 * <p>A parameter is a name and a {@link Domain}, then perhaps {@code =default}, or {@code ...} for one or more. The
 * result is a type, a parameter whose type it takes, or a word for the reader where the entry works the type out. It is
 * NULL only when an argument is, unless it ends in {@code ?} (it may always be) or {@code !} (it never is).
 */
record Signature(List<String> names, List<Parameter> parameters, boolean variadic, String result, Nulls nulls) {
    static final int NO_MATCH = Integer.MAX_VALUE;

    record Parameter(String name, Domain domain, @Nullable String fallback) {}

    enum Nulls {
        WITH_ARGUMENTS,
        POSSIBLE,
        NEVER
    }

    static Signature parse(String text) {
        int open = text.indexOf('(');
        int close = text.indexOf(')');
        String list = text.substring(open + 1, close);
        List<Parameter> parameters = new ArrayList<>();
        for (String parameter : Splitter.on(", ").omitEmptyStrings().split(list.replace("...", ""))) {
            String[] words = parameter.replace('=', ' ').split(" ", 3);
            Domain domain = Domain.valueOf(words[1].toUpperCase(Locale.ROOT));
            parameters.add(new Parameter(words[0], domain, words.length > 2 ? words[2] : null));
        }
        Nulls nulls = text.endsWith("?") ? Nulls.POSSIBLE : text.endsWith("!") ? Nulls.NEVER : Nulls.WITH_ARGUMENTS;
        String result = text.substring(close + 2, text.length() - (nulls == Nulls.WITH_ARGUMENTS ? 0 : 1));
        return new Signature(
                List.of(text.substring(0, open).split(" ")), parameters, list.endsWith("..."), result, nulls);
    }

    String name() {
        return names.get(0);
    }

    /** How much the arguments must be converted, or {@link #NO_MATCH}. */
    int cost(List<Scalar> arguments) {
        long required = parameters.stream()
                .filter(parameter -> parameter.fallback() == null)
                .count();
        if (arguments.size() < required || (!variadic && arguments.size() > parameters.size())) {
            return NO_MATCH;
        }
        int cost = 0;
        for (int i = 0; i < arguments.size(); i++) {
            DataType from = arguments.get(i).type();
            DataType to = domain(i).typeFor(arguments.get(i));
            if (to == null || !CastSql.isPossible(from, to)) {
                return NO_MATCH;
            }
            cost += from.equals(to) ? 0 : widens(from, to) ? 1 : isUnreadable(arguments.get(i), to) ? 3 : 2;
        }
        return cost;
    }

    /** This is how {@code hour('12:30:00')} comes to take a TIME. */
    private static boolean isUnreadable(Scalar argument, DataType to) {
        return argument instanceof Constant constant
                && constant.value() instanceof String text
                && ((to.isDate() && TextConstants.isClock(text))
                        || Conversions.cast(text, argument.type(), to, ZoneOffset.UTC) == null);
    }

    private static boolean widens(DataType from, DataType to) {
        return (from.isInteger() && to.isInteger() && from.bits() < to.bits())
                || (from.isFloating() && to.isFloating())
                || (from.isDate() && to.is(Kind.DATETIME));
    }

    /** The arguments in their parameters' types, followed by the defaults of those left out. */
    List<Scalar> convert(List<Scalar> arguments, Functions functions) {
        List<Scalar> all = new ArrayList<>(arguments);
        for (Parameter omitted : parameters.subList(Math.min(arguments.size(), parameters.size()), parameters.size())) {
            all.add(new Constant(omitted.fallback(), DataType.STRING));
        }
        DataType common = CommonTypes.holding(IntStream.range(0, all.size())
                .filter(i -> domain(i) == Domain.COMMON)
                .mapToObj(all::get)
                .toList());
        for (int i = 0; i < all.size(); i++) {
            if (domain(i) == Domain.BYTES) {
                all.set(i, Bytes.behind(all.get(i)));
            }
            DataType type = domain(i) == Domain.COMMON ? common : domain(i).typeFor(all.get(i));
            all.set(i, functions.convert(all.get(i), Objects.requireNonNull(type)));
        }
        return List.copyOf(all);
    }

    private Domain domain(int argument) {
        return parameters.get(Math.min(argument, parameters.size() - 1)).domain();
    }

    /** The place of the parameter, or -1. */
    int indexOf(String parameter) {
        return Lists.transform(parameters, Parameter::name).indexOf(parameter);
    }

    DataType resultType(List<Scalar> arguments) {
        int parameter = indexOf(result);
        return parameter >= 0
                ? arguments.get(parameter).type()
                : Domain.valueOf(result.toUpperCase(Locale.ROOT)).usualType();
    }

    /** As the reference and error messages show it: {@code round(x double[, digits int])}. */
    String usage(String name) {
        StringBuilder text = new StringBuilder();
        for (Parameter parameter : parameters) {
            String declared = (text.isEmpty() ? "" : ", ") + parameter.name() + " "
                    + Names.fold(parameter.domain().name());
            text.append(
                    parameter.fallback() == null
                            ? declared
                            : "[" + declared + (parameter.fallback().isEmpty() ? "" : " = " + parameter.fallback())
                                    + "]");
        }
        return name + "(" + text + (variadic ? ", ...)" : ")");
    }
}
