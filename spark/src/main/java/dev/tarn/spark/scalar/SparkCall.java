package dev.tarn.spark.scalar;

import com.google.common.collect.Lists;
import dev.tarn.query.function.JavaBody;
import dev.tarn.query.plan.Scalar;
import dev.tarn.spark.function.JavaCall;
import dev.tarn.spark.function.StandIns;
import dev.tarn.spark.sql.SparkSql;
import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call, with the SQL of its arguments. */
record SparkCall(Scalar.Call call, List<String> arguments, Executors executors) {
    private static final Pattern HOLE = Pattern.compile("\\$(\\d|\\*)");

    /** In a template, {@code $0} is the first argument, and {@code $*} is all of them with commas between. */
    static String fill(String template, List<String> arguments) {
        return HOLE.matcher(template)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        hole.group(1).equals("*")
                                ? String.join(", ", arguments)
                                : arguments.get(Integer.parseInt(hole.group(1)))));
    }

    String name() {
        return call.name();
    }

    int size() {
        return arguments.size();
    }

    DataType type(int index) {
        return call.arguments().get(index).type();
    }

    /** The argument's value, or null if it is NULL or not a constant. */
    @Nullable
    Object known(int index) {
        return call.arguments().get(index) instanceof Scalar.Constant constant ? constant.value() : null;
    }

    boolean isWide() {
        return Casts.isWide(call.type())
                || call.arguments().stream().map(Scalar::type).anyMatch(Casts::isWide);
    }

    String sql(String template) {
        return fill(template, arguments);
    }

    /** NULL where any argument is. */
    String strictly(String template) {
        return "CASE WHEN " + joined(" IS NOT NULL AND ") + " IS NOT NULL THEN " + sql(template) + " END";
    }

    String joined(String separator) {
        return String.join(separator, arguments);
    }

    /** The arguments from this one on, with commas between. */
    String from(int first) {
        return String.join(", ", arguments.subList(first, size()));
    }

    /** The call as the executors compute it in Java. */
    String inJava() {
        Optional<JavaBody> own = JavaBody.of(call);
        if (own.isEmpty() && !StandIns.has(name())) {
            throw refusal("");
        }
        JavaCall java = own.map(body -> JavaCall.of(body.recipe()))
                .orElseGet(
                        () -> executors.standIn(name(), Lists.transform(call.arguments(), Scalar::type), call.type()));
        return executors.call(java, arguments, call.traits().isVolatile());
    }

    /** The form, if any, starts with a space. */
    TarnException refusal(String form) {
        return SparkSql.unsupported("The function " + name() + form);
    }
}
