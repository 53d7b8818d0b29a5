package dev.tarn.lake.hive;

import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.ZoneSql;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** SQL that fits a query's values to a Hive table's columns, and gives them the form that its Parquet files hold. */
record StoredValues(EngineConnection engine, ZoneId zone) {
    /** The value in the column's type. One that does not fit fails the statement. */
    String fitted(String sql, DataType from, TableColumn column) {
        DataType to = column.type().shown();
        if (!column.type().isReadable()) {
            throw TarnException.unsupported(
                    "Writing the type " + column.type() + " of '" + column.name() + "'", null, "");
        }
        if (!CastSql.isPossible(from, to)) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH,
                    "The column '" + column.name() + "' is " + column.type() + ", and gets " + from,
                    "Convert the value with a function.");
        }
        // Hive counts a length in characters, and Tarn in bytes.
        boolean sized = to.isText() && to.precision() > 0;
        String value = CastSql.fit(sql, from, sized ? DataType.STRING : to, zone, engine);
        if (CastSql.alwaysFits(from, to)) {
            return value;
        }
        String shown = CastSql.isPossible(from, DataType.STRING)
                ? "left(" + CastSql.cast(sql, from, DataType.STRING, zone, engine) + ", 100)"
                : "''";
        String reason = "'The value ''' || " + shown + " || "
                + EngineSql.text("' does not fit the column '" + column.name() + "' of type " + column.type());
        return "CASE WHEN %s IS NOT NULL THEN coalesce(%s, %s) END"
                .formatted(
                        sql,
                        sized ? "CASE WHEN length(%1$s) <= %2$d THEN %1$s END".formatted(value, to.precision()) : value,
                        EngineSql.typed(
                                EngineSql.failure(ErrorCode.INVALID_VALUE, reason, "Correct the value, or cast it."),
                                to));
    }

    /** Real maps, members under their names, and moments in UTC. */
    String parquet(String sql, HiveType type) {
        List<HiveType> parts = type.parts();
        return switch (type.shown().kind()) {
            case ARRAY -> EngineSql.eachOf(sql, item -> parquet(item, parts.get(0)));
            case MAP ->
                "map_from_entries("
                        + EngineSql.eachOf(
                                sql,
                                entry -> "row(%s, %s)"
                                        .formatted(
                                                parquet(EngineSql.member(entry, 0), parts.get(0)),
                                                parquet(EngineSql.member(entry, 1), parts.get(1))))
                        + ")";
            case STRUCT ->
                IntStream.range(0, parts.size())
                        .mapToObj(i -> EngineSql.identifier(type.memberName(i)) + " := "
                                + parquet(EngineSql.member(sql, i), parts.get(i)))
                        .collect(Collectors.joining(
                                ", ", "CASE WHEN " + sql + " IS NOT NULL THEN struct_pack(", ") END"));
            default -> type.isMoment() ? ZoneSql.moment(sql, zone) : sql;
        };
    }
}
