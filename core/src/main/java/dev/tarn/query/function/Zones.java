package dev.tarn.query.function;

import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.DateText;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Moves moments between time zones. The engine adds fixed offsets, and Java applies the rules of named zones. */
final class Zones {
    private static final Constant UTC = new Constant("UTC", DataType.STRING);

    private Zones() {}

    static Scalar toUtc(CallSite call, Scalar local) {
        return call.call("convert_tz", local, sessionZone(call), UTC);
    }

    static Scalar fromUtc(CallSite call, Scalar utc) {
        return call.call("convert_tz", utc, UTC, sessionZone(call));
    }

    static Scalar convert(CallSite call) {
        Row.Body body =
                row -> Moments.checked(() -> DateText.move(row.moment(0), zone(row.text(1)), zone(row.text(2))), call);
        ZoneOffset from = fixedOffset(call.known(1));
        ZoneOffset to = fixedOffset(call.known(2));
        if (from == null || to == null) {
            return call.java(body);
        }
        String moved =
                DateUnit.SECOND.addSql("$d", "CAST(" + (to.getTotalSeconds() - from.getTotalSeconds()) + " AS BIGINT)");
        return from.equals(to) ? call.argument(0) : call.folded(body, call.sql(Moments.checkedSql(moved, call)));
    }

    private static Constant sessionZone(CallSite call) {
        return new Constant(call.context().zone().getId(), DataType.STRING);
    }

    private static @Nullable ZoneOffset fixedOffset(@Nullable Object name) {
        return name instanceof String text && zone(text).normalized() instanceof ZoneOffset offset ? offset : null;
    }

    private static ZoneId zone(String name) {
        try {
            return DateText.zone(name);
        } catch (DateTimeException unknown) {
            throw new TarnException(
                            ErrorCode.INVALID_ARGUMENT,
                            "Unknown time zone '" + name + "'",
                            "Give a name such as Europe/Paris, or an offset such as +08:00.")
                    .because(unknown);
        }
    }
}
