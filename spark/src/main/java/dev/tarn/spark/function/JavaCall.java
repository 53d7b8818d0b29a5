package dev.tarn.spark.function;

import com.google.common.base.Splitter;
import dev.tarn.engine.JavaFunction;
import dev.tarn.engine.Transfer;
import dev.tarn.query.function.CallSettings;
import dev.tarn.query.function.JavaBody;
import dev.tarn.query.function.Row;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Symbol;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Json;
import dev.tarn.types.JsonText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which Java an executor is to run. It travels as JSON, in a literal of the query.
 *
 * @param arguments those of a {@link JavaBody.Recipe}, or null for one of the {@link StandIns}
 */
public record JavaCall(
        String function,
        List<DataType> parameters,
        DataType result,
        ZoneId zone,
        CallSettings settings,
        @Nullable List<Scalar> arguments) {
    public static JavaCall of(JavaBody.Recipe recipe) {
        return new JavaCall(
                recipe.function(),
                recipe.parameters(),
                recipe.result(),
                recipe.zone(),
                recipe.settings(),
                recipe.arguments());
    }

    public static JavaCall ofStandIn(String function, List<DataType> parameters, DataType result, ZoneId zone) {
        return new JavaCall(function, parameters, result, zone, CallSettings.DEFAULT, null);
    }

    public String text() {
        List<Json> parts = new ArrayList<>(List.of(
                new Json.Text(function), each(parameters, JavaCall::json), json(result), new Json.Text(zone.getId())));
        if (arguments != null) {
            parts.add(each(arguments, JavaCall::json));
            parts.add(json(settings));
        }
        return JsonText.print(new Json.Items(parts));
    }

    static JavaCall parse(String text) {
        List<Json> parts = JsonText.read(text).children();
        boolean bound = parts.size() > 4;
        return new JavaCall(
                word(parts.get(0)),
                parts.get(1).children().stream().map(JavaCall::type).toList(),
                type(parts.get(2)),
                ZoneId.of(word(parts.get(3))),
                bound ? settings(parts.get(5).children()) : CallSettings.DEFAULT,
                bound ? parts.get(4).children().stream().map(JavaCall::argument).toList() : null);
    }

    JavaFunction.RowBody body() {
        if (arguments != null) {
            return JavaBody.from(new JavaBody.Recipe(function, arguments, zone, settings, parameters, result))::apply;
        }
        StandIns.Body body = StandIns.named(function);
        return values -> {
            Row row = new Row(values);
            return row.hasNull() ? null : body.apply(row, this);
        };
    }

    private static <T> Json each(List<T> values, Function<T, Json> form) {
        return new Json.Items(values.stream().map(form).toList());
    }

    private static String word(Json text) {
        return ((Json.Text) text).value();
    }

    /** Such as {@code "DECIMAL 9 2"}, or {@code {"ARRAY": {"element": "INT"}}}. */
    private static Json json(DataType type) {
        if (type.isNested()) {
            Json members = new Json.Members(type.children().stream()
                    .map(child -> new Json.Member(child.name(), json(child.type())))
                    .toList());
            return new Json.Members(List.of(new Json.Member(type.kind().name(), members)));
        }
        boolean sized = type.precision() + type.scale() > 0;
        return new Json.Text(type.kind() + (sized ? " " + type.precision() + " " + type.scale() : ""));
    }

    private static DataType type(Json json) {
        if (json instanceof Json.Members nested) {
            Json.Member only = nested.members().get(0);
            List<Field> children = ((Json.Members) only.value())
                    .members().stream()
                            .map(child -> new Field(child.key(), type(child.value())))
                            .toList();
            return new DataType(DataType.Kind.valueOf(only.key()), 0, 0, children);
        }
        List<String> words = Splitter.on(' ').splitToList(word(json) + " 0 0");
        return new DataType(
                DataType.Kind.valueOf(words.get(0)),
                Integer.parseInt(words.get(1)),
                Integer.parseInt(words.get(2)),
                List.of());
    }

    /** Its type, and for a constant its value. */
    private static Json json(Scalar argument) {
        DataType type = argument.type();
        if (!(argument instanceof Scalar.Constant constant)) {
            return new Json.Items(List.of(json(type)));
        }
        Object value = constant.value();
        return new Json.Items(List.of(
                json(type),
                value == null ? Json.Keyword.NULL : new Json.Text(Transfer.NARROW_ENGINE.encode(value, type))));
    }

    private static Scalar argument(Json json) {
        List<Json> parts = json.children();
        DataType type = type(parts.get(0));
        if (parts.size() == 1) {
            return new Symbol(0, "", type).reference();
        }
        return new Scalar.Constant(
                parts.get(1) instanceof Json.Text text ? Transfer.NARROW_ENGINE.decode(text.value(), type) : null,
                type);
    }

    private static Json json(CallSettings settings) {
        String flags = (settings.extendedRegex() ? "r" : "")
                + (settings.strictCasts() ? "s" : "")
                + (settings.wideDecimals() ? "w" : "");
        return each(List.of(settings.blockEncryptionMode(), flags), Json.Text::new);
    }

    /** What is folded is kept, so that the body of a call on constants is found too. */
    private static CallSettings settings(List<Json> parts) {
        String flags = word(parts.get(1));
        return new CallSettings(
                word(parts.get(0)), flags.contains("r"), flags.contains("s"), flags.contains("w"), false, true);
    }
}
