package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.plan.Scalar.Constant;
import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;

final class DateConversionFunctions {
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

    private DateConversionFunctions() {}

    static void define(Entries table) {
        table.add(
                        "date_format(d datetime, format text) text",
                        "The date in a format of MySQL's, such as `%Y-%m-%d %H:%i:%s`.")
                .bind(DateConversionFunctions::format);
        table.add(
                        "str_to_date(s text, format text) moment?",
                        "The date that the text spells in such a format, or NULL.")
                .bind(DateConversionFunctions::parse);
        table.add(
                        "convert_tz(d datetime, from_zone text, to_zone text) d",
                        "The same instant in another zone, given by name or offset.")
                .bind(Zones::convert);
        table.add(
                        "unix_timestamp() bigint",
                        "The seconds since 1970, with the argument's fraction; 0 for earlier dates.")
                .bind(call -> new Constant(call.context().now().getEpochSecond(), DataType.BIGINT));
        table.add("unix_timestamp(d datetime) number").bind(DateConversionFunctions::unixTimestamp);
        table.add("unix_timestamp(s text, format text) number?")
                .bind(call -> call.call(
                        "unix_timestamp",
                        call.functions()
                                .cast(
                                        call.call("str_to_date", call.argument(0), call.argument(1)),
                                        DataType.datetime(6))));
        table.add(
                        "from_unixtime(seconds bigint, format text=%Y-%m-%d %H:%i:%s) text",
                        "The seconds since 1970 as text, in the session's time zone.")
                .bind(call -> call.call("date_format", call.call("from_second", call.argument(0)), call.argument(1)));
        table.add("from_unixtime(seconds double, format text=%Y-%m-%d %H:%i:%s.%f) text")
                .bind(call -> call.call(
                        "from_unixtime",
                        call.functions().cast(call.argument(0), DataType.decimal(18, 6)),
                        call.argument(1)));
        table.add("from_unixtime(seconds decimal, format text=%Y-%m-%d %H:%i:%s.%f) text")
                .bind(call -> call.call(
                        "date_format",
                        call.call(
                                "from_microsecond",
                                call.call(
                                        "*",
                                        call.functions().cast(call.argument(0), DataType.decimal(18, 6)),
                                        new Constant(1_000_000L, DataType.INT))),
                        call.argument(1)));
        for (DateUnit unit : List.of(DateUnit.SECOND, DateUnit.MILLISECOND, DateUnit.MICROSECOND)) {
            table.add(
                            "from_" + unit.word() + "(n bigint) datetime",
                            "So many " + unit.word() + "s after 1970 began, in the session's time zone.")
                    .bind(call -> sinceEpoch(call, unit));
            table.add(unit.word() + "_timestamp(d datetime) bigint", "The " + unit.word() + "s since 1970.")
                    .bind(call -> call.call(
                            unit.word() + "s_diff",
                            Zones.toUtc(call, call.argument(0)),
                            new Constant(EPOCH, DataType.DATETIME)));
        }
    }

    private static Scalar format(CallSite call) {
        Row.Body body = row -> DateFormat.print(row.moment(0), row.text(1));
        String pattern = call.known(1) instanceof String format ? DateFormat.forEngine(format) : null;
        return pattern == null
                ? call.java(body)
                : call.folded(
                        body,
                        call.render((sql, engine) -> "strftime(" + sql.get(0) + ", " + EngineSql.text(pattern) + ")"));
    }

    private static Scalar parse(CallSite call) {
        DataType type = call.known(1) instanceof String format
                ? DateFormat.typeOf(format)
                : DataType.datetime(DataType.MAX_TIME_SCALE);
        return call.returning(type).java(row -> {
            LocalDateTime moment = DateReader.read(row.text(0), row.text(1));
            return moment != null && type.is(Kind.DATE) ? moment.toLocalDate() : moment;
        });
    }

    private static Scalar unixTimestamp(CallSite given) {
        int scale = given.type(0).scale();
        DataType type = scale == 0 ? DataType.BIGINT : DataType.decimal(12 + scale, scale);
        CallSite call =
                given.with(List.of(Zones.toUtc(given, given.argument(0)))).returning(type);
        String seconds = scale == 0 ? "epoch_us($d) // 1000000" : "CAST(epoch_us($d) AS DECIMAL(18,0)) * 0.000001";
        return call.folded(
                row -> DecimalSql.checked(
                        BigDecimal.valueOf(Math.max(0, ChronoUnit.MICROS.between(EPOCH, row.moment(0))), 6), type),
                call.sql("CASE WHEN $d < TIMESTAMP '1970-01-01' THEN 0 ELSE " + seconds + " END"));
    }

    /** Doris refuses a negative count, which is sent beyond the range of dates to fail there. */
    private static Scalar sinceEpoch(CallSite given, DateUnit unit) {
        CallSite call =
                given.returning(DataType.datetime(unit == DateUnit.SECOND ? 0 : unit == DateUnit.MILLISECOND ? 3 : 6));
        String moment = "(CASE WHEN $n < 0 THEN TIMESTAMP '10000-01-01' ELSE "
                + unit.addSql("TIMESTAMP '1970-01-01'", "$n") + " END)";
        Scalar utc = call.folded(
                row -> Moments.checked(
                        () -> row.integer(0) < 0 ? LocalDateTime.MAX : unit.add(EPOCH, row.integer(0)), call),
                call.sql(Moments.checkedSql(moment, call)));
        return Zones.fromUtc(call, utc);
    }
}
