package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.types.DataType.Kind;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.function.Supplier;

/** Keeps computed dates within the years 0 to 9999. Beyond them Doris fails, and the engine would go on. */
final class Moments {
    private static final String FIX = "Dates run from 0000-01-01 to 9999-12-31.";

    private Moments() {}

    static String checkedSql(String sql, CallSite call) {
        String failure = EngineSql.failure(ErrorCode.OUT_OF_RANGE, EngineSql.text(reason(call)), FIX);
        return "CASE WHEN %1$s < TIMESTAMP '0000-01-01' OR %1$s >= TIMESTAMP '10000-01-01' THEN %2$s ELSE %1$s END"
                .formatted(sql, failure);
    }

    /** The moment as a value of the call's type. */
    static Object checked(Supplier<LocalDateTime> computation, CallSite call) {

        try {
            LocalDateTime moment = computation.get();
            if (moment.getYear() < 0 || moment.getYear() > 9999) {
                throw outOfRange(call);
            }
            return call.resultType().is(Kind.DATE) ? moment.toLocalDate() : moment;
        } catch (ArithmeticException | DateTimeException beyondJava) {
            throw outOfRange(call).because(beyondJava);
        }
    }

    private static TarnException outOfRange(CallSite call) {
        return new TarnException(ErrorCode.OUT_OF_RANGE, reason(call), FIX);
    }

    private static String reason(CallSite call) {
        return "The result of " + call.name() + " is out of range";
    }
}
