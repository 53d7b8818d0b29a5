package dev.tarn.query.function;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tarn.engine.JavaFunction;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;

/** All but {@code sleep} are constants, so pruning can use them. */
final class SessionFunctions {
    private static final int NAPS_PER_SECOND = 20;

    private SessionFunctions() {}

    static void define(Entries table) {
        table.add(
                        "now current_timestamp localtime localtimestamp(scale int=0) datetime",
                        "When the statement began, in the session's time zone.")
                .bind(call -> now(call, call.context().zone()));
        table.add("curdate current_date() date", "Today.")
                .bind(call -> today(call, call.context().zone()));
        table.add("curtime current_time(scale int=0) time", "The time of day.")
                .bind(call -> timeOfDay(call, call.context().zone()));
        table.add("utc_timestamp(scale int=0) datetime", "`now` in UTC.").bind(call -> now(call, ZoneOffset.UTC));
        table.add("utc_date() date", "`curdate` in UTC.").bind(call -> today(call, ZoneOffset.UTC));
        table.add("utc_time(scale int=0) time", "`curtime` in UTC.").bind(call -> timeOfDay(call, ZoneOffset.UTC));
        table.add("database schema() text", "The current database.")
                .bind(call -> text(call.context().database()));
        table.add("current_catalog() text", "The catalog of the current database, which is always `internal`.")
                .bind(call -> text("internal"));
        table.add("current_user() text", "The account, as `'root'@'%'`.")
                .bind(call -> text(call.context().user()));
        table.add("user session_user() text", "The user's name and the client's address, as `'root'@'127.0.0.1'`.")
                .bind(call -> text(call.context().client()));
        table.add("connection_id() bigint", "The number of this session.")
                .bind(call -> new Constant(call.context().connectionId(), DataType.BIGINT));
        table.add("sleep(seconds int) boolean", "True, after waiting so long for each row.")
                .bind(SessionFunctions::sleep);
        table.add("version() text", "The MySQL version that Doris reports, 5.7.99.")
                .bind(call -> text("5.7.99"));
    }

    private static Scalar now(CallSite call, ZoneId zone) {
        long scale = (Long) call.requireKnown(0);
        if (scale < 0 || scale > DataType.MAX_TIME_SCALE) {
            throw call.invalid(0, "is " + scale, "Give a number from 0 to 6.");
        }
        Instant now = call.context().now();
        Instant cut = now.minusNanos(now.get(ChronoField.NANO_OF_SECOND) % (long) Math.pow(10, 9.0 - (int) scale));
        return new Constant(LocalDateTime.ofInstant(cut, zone), DataType.datetime((int) scale));
    }

    private static Scalar today(CallSite call, ZoneId zone) {
        return new Constant(LocalDate.ofInstant(call.context().now(), zone), DataType.DATE);
    }

    private static Scalar timeOfDay(CallSite call, ZoneId zone) {
        Scalar now = now(call, zone);
        return call.functions().cast(now, DataType.time(now.type().scale()));
    }

    private static Scalar sleep(CallSite call) {
        return call.varying((sql, engine) -> {
            JavaFunction.Body waits = JavaFunction.perRow(call.name(), List.of(DataType.INT), DataType.BOOLEAN, row -> {
                        // The engine cannot stop a function that is running.
                        for (long left = (Long) row[0] * NAPS_PER_SECOND; left > 0; left--) {
                            engine.checkNotCancelled();
                            Uninterruptibles.sleepUninterruptibly(
                                    Duration.ofSeconds(1).dividedBy(NAPS_PER_SECOND));
                        }
                        return true;
                    })
                    .body();
            return engine.statementCallbacks().call(waits, List.of(DataType.INT), sql, DataType.BOOLEAN);
        });
    }

    private static Scalar text(String value) {
        return new Constant(value, DataType.VARCHAR);
    }
}
