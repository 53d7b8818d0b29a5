package dev.tarn.query.function;

import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.JavaFunction;
import dev.tarn.query.plan.Scalar;
import dev.tarn.types.DataType;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Java that computes a call, or that finishes an aggregate. Another process gets the same code by binding the call
 * again from its {@link Recipe}, so an engine on other machines needs no second implementation.
 */
public final class JavaBody {
    /**
     * @param arguments those of the function as it was called; only their types count, and the values of constants
     * @param parameters what the body takes, which may be what the binding has made of the arguments
     */
    public record Recipe(
            String function,
            List<Scalar> arguments,
            ZoneId zone,
            CallSettings settings,
            List<DataType> parameters,
            DataType result) {}

    private record OfCall(Scalar.Rendering sql, JavaBody body) implements Scalar.Rendering {
        @Override
        public String render(List<String> arguments, EngineConnection engine) {
            return sql.render(arguments, engine);
        }
    }

    private record OfAggregate(Scalar.AggregateRendering sql, JavaBody body) implements Scalar.AggregateRendering {
        @Override
        public String render(List<String> arguments, Scalar.Invocation invocation, EngineConnection engine) {
            return sql.render(arguments, invocation, engine);
        }
    }

    private final Recipe recipe;
    private final boolean seesNulls;
    private final Row.Body body;

    JavaBody(Recipe recipe, boolean seesNulls, Row.Body body) {
        this.recipe = recipe;
        this.seesNulls = seesNulls;
        this.body = body;
    }

    public static Optional<JavaBody> of(Scalar value) {
        if (value instanceof Scalar.Call call && call.rendering() instanceof OfCall java) {
            return Optional.of(java.body());
        }
        return value instanceof Scalar.Aggregate call && call.rendering() instanceof OfAggregate java
                ? Optional.of(java.body())
                : Optional.empty();
    }

    public static JavaBody from(Recipe recipe) {
        // No body depends on the moment or the user: what does is a constant.
        Functions functions = new Functions(
                new CallContext(new Occasion(Instant.EPOCH, 0), recipe.zone(), "", "", "", recipe.settings()));
        String name = recipe.function();
        Scalar bound;
        if (name.equals(StrictCasts.NAME)) {
            bound = functions.convert(recipe.arguments().get(0), recipe.result());
        } else if (functions.isAggregate(name)) {
            bound = functions.aggregate(name, recipe.arguments(), false, List.of());
        } else {
            bound = functions.scalar(name, recipe.arguments());
        }
        return within(bound)
                .filter(found -> found.recipe.function().equals(name)
                        && found.recipe.parameters().equals(recipe.parameters())
                        && found.recipe.result().equals(recipe.result()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No body is bound for " + recipe));
    }

    private static Stream<JavaBody> within(Scalar value) {
        Scalar whole =
                value instanceof Scalar.Constant constant && constant.source() != null ? constant.source() : value;
        return Stream.concat(of(whole).stream(), whole.children().stream().flatMap(JavaBody::within));
    }

    public Recipe recipe() {
        return recipe;
    }

    public @Nullable Object apply(Object[] values) {
        Row row = new Row(values);
        return !seesNulls && row.hasNull() ? null : body.apply(row);
    }

    /** SQL for a call of this body by the local engine. */
    String call(List<String> arguments, EngineConnection engine) {
        return engine.call(function(), arguments);
    }

    JavaFunction function() {
        JavaFunction.RowBody rows = values -> body.apply(new Row(values));
        return seesNulls
                ? JavaFunction.perRowWithNulls(recipe.function(), recipe.parameters(), recipe.result(), rows)
                : JavaFunction.perRow(recipe.function(), recipe.parameters(), recipe.result(), rows);
    }

    /** The call, which may have SQL of its own, with this as another way to the same values. */
    Scalar.Call attachedTo(Scalar.Call call) {
        return new Scalar.Call(
                call.name(), call.arguments(), call.type(), call.traits(), new OfCall(call.rendering(), this));
    }

    Scalar.AggregateRendering finishing(Scalar.AggregateRendering sql) {
        return new OfAggregate(sql, this);
    }
}
