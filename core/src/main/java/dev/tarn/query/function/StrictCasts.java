package dev.tarn.query.function;

import com.google.common.base.Ascii;
import dev.tarn.engine.JavaFunction;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.Conversions;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.DateText;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import dev.tarn.types.ValueText;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Casts under {@code enable_strict_cast}, which fail the statement where others give NULL. */
final class StrictCasts {
    static final String NAME = "strict_cast";

    private static final String FIX = "Use TRY_CAST to get NULL for such values.";

    private StrictCasts() {}

    /** The strict form of a cast that can fail. */
    static Scalar of(Scalar value, Scalar lenient, CallContext context) {
        ZoneId zone = context.zone();
        DataType from = value.type().isText() ? DataType.STRING : value.type();
        DataType to = lenient.type();
        if (value instanceof Constant constant
                && (constant.value() == null || cast(constant.value(), from, to, zone) != null)) {
            return lenient;
        }
        // A constant that fails is left to the engine too, as it may be in a branch that no row takes.
        JavaFunction function = JavaFunction.perRow(
                JavaFunction.nameIn(NAME, zone), List.of(from), to, values -> checked(values[0], from, to, zone));
        JavaBody.Recipe recipe = new JavaBody.Recipe(NAME, List.of(value), zone, context.settings(), List.of(from), to);
        return new JavaBody(recipe, false, row -> checked(row.get(0), from, to, zone))
                .attachedTo(new Scalar.Call(
                        NAME,
                        List.of(value),
                        to,
                        new Scalar.Traits(value.nullable() || from.is(Kind.JSON), false),
                        (sql, engine) -> engine.call(function, sql)));
    }

    private static @Nullable Object checked(Object value, DataType from, DataType to, ZoneId zone) {
        Object result = cast(value, from, to, zone);
        if (result != null || (from.is(Kind.JSON) && value.equals("null"))) {
            return result;
        }
        String shown = Ascii.truncate(ValueText.of(value, from), 100, "…");
        throw from.isNumeric() && to.isNumeric()
                ? new TarnException(ErrorCode.OUT_OF_RANGE, "The value " + shown + " is out of range for " + to, FIX)
                : new TarnException(ErrorCode.INVALID_VALUE, "'" + shown + "' is not a valid " + to, FIX);
    }

    private static @Nullable Object cast(Object value, DataType from, DataType to, ZoneId zone) {
        if (from.isText()
                && value instanceof String text
                && ((to.isInteger() && text.contains(".")) || (to.isMoment() && !DateText.isStandard(text)))) {
            return null;
        }
        return to.isNested() ? Conversions.fit(value, from, to, zone) : Conversions.cast(value, from, to, zone);
    }
}
