package dev.tarn.lake.iceberg;

import dev.tarn.engine.CastSql;
import dev.tarn.engine.EngineConnection;
import dev.tarn.engine.EngineSql;
import dev.tarn.engine.ZoneSql;
import dev.tarn.types.DataType;
import dev.tarn.types.ErrorCode;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** Converts between the stored form of values and Tarn's. */
final class ValueSql {
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private final EngineConnection engine;
    private final ZoneId zone;

    ValueSql(Workspace workspace) {
        engine = workspace.engine();
        zone = workspace.zone();
    }

    String shown(String stored, Type type) {
        if (type.isNestedType()) {
            List<NestedField> parts = type.asNestedType().fields();
            return EngineSql.typed(
                    NestedSql.rebuild(
                            NestedSql.opened(stored, type),
                            type.asNestedType(),
                            (i, part) -> shown(part, parts.get(i).type())),
                    IcebergTypes.shown(type));
        }
        return switch (type.typeId()) {
            case TIME -> "epoch_us(" + stored + ")";
            case UUID -> EngineSql.typed(stored, DataType.STRING);
            default -> IcebergTypes.hasZone(type) ? ZoneSql.local(stored, zone) : stored;
        };
    }

    /** A value that does not fit the column fails the statement. */
    String stored(String sql, DataType from, NestedField column) {
        return stored(sql, from, column, column.name());
    }

    private String stored(String sql, DataType from, NestedField field, String path) {
        String value = from.is(DataType.Kind.NULL)
                ? IcebergTypes.cast("NULL", field.type())
                : converted(sql, from, field.type(), path);
        if (field.isOptional()) {
            return value;
        }
        String failure = EngineSql.failure(
                ErrorCode.INVALID_VALUE, EngineSql.text("'" + path + "' cannot be NULL"), "Give it a value.");
        return "CASE WHEN %s IS NULL THEN %s ELSE %s END".formatted(sql, failure, value);
    }

    private String converted(String sql, DataType from, Type type, String path) {
        DataType to = IcebergTypes.shown(type);
        if (type.isNestedType() && from.kind() == to.kind()) {
            List<NestedField> parts = type.asNestedType().fields();
            return NestedSql.closed(
                    NestedSql.rebuild(
                            sql,
                            type.asNestedType(),
                            (i, part) -> stored(
                                    part,
                                    from.child(i),
                                    parts.get(i),
                                    path + "." + parts.get(i).name())),
                    type);
        }
        if (from.is(DataType.Kind.TIMESTAMPTZ) && IcebergTypes.hasZone(type)) {
            return "make_timestamptz(epoch_us(" + sql + "))";
        }
        boolean isAlreadyText = from.is(DataType.Kind.JSON) && to.isText();
        String fitted = isAlreadyText ? sql : CastSql.fit(sql, from, to, zone, engine);
        String value = switch (type.typeId()) {
            case LIST, MAP, STRUCT -> converted(fitted, to, type, path);
            case TIME ->
                "CASE WHEN %1$s >= 0 AND %1$s < %2$s THEN CAST(make_timestamp(%1$s) AS TIME) END"
                        .formatted("(" + fitted + ")", MICROS_PER_DAY);
            case UUID -> "TRY_CAST(" + fitted + " AS UUID)";
            default -> IcebergTypes.hasZone(type) ? ZoneSql.moment(fitted, zone) : fitted;
        };
        if (CastSql.alwaysFits(from, to) && type.typeId() != TypeID.TIME && type.typeId() != TypeID.UUID) {
            return IcebergTypes.cast(value, type);
        }
        String text = CastSql.isPossible(from, DataType.STRING)
                ? CastSql.cast(sql, from, DataType.STRING, zone, engine)
                : "''";
        String reason = "'The value ''' || left(" + text + ", 100) || "
                + EngineSql.text("' does not fit the column '" + path + "' of type " + type);
        String failure = EngineSql.failure(ErrorCode.INVALID_VALUE, reason, "Correct the value, or cast it.");
        return IcebergTypes.cast(
                "coalesce(%s, CASE WHEN %s IS NOT NULL THEN %s END)".formatted(value, sql, failure), type);
    }

    /** The stored form of a value as Iceberg's metadata holds it: a default, or a partition's value. */
    static String constant(@Nullable Object value, Type type) {
        if (value == null) {
            return IcebergTypes.cast("NULL", type);
        }
        String maker = IcebergTypes.hasZone(type) ? "make_timestamptz(" : "make_timestamp(";
        String sql = switch (type.typeId()) {
            case DATE -> "DATE '1970-01-01' + (" + value + ")";
            case TIME, TIMESTAMP -> maker + value + ")";
            case TIMESTAMP_NANO -> maker + Math.floorDiv((Long) value, 1000L) + ")";
            case BINARY, FIXED ->
                EngineSql.literal(
                        value instanceof ByteBuffer bytes ? ByteBuffers.toByteArray(bytes) : value, DataType.VARBINARY);
            case DECIMAL -> EngineSql.text(((BigDecimal) value).toPlainString());
            case FLOAT, DOUBLE -> EngineSql.literal(((Number) value).doubleValue(), DataType.DOUBLE);
            default -> EngineSql.text(value.toString());
        };
        return IcebergTypes.cast(sql, type);
    }
}
