package dev.tarn.engine;

import dev.tarn.types.DataType;
import dev.tarn.types.DataType.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Casts from and to text. The engine reads more than Doris does ('1_000', '0x10', 'epoch') and reads some text
 * differently ('2.7', '20-01-01'), so it gets only the usual spellings, and Java gets the rest. Every CSV load runs this.
 */
final class TextCastSql {
    private static final String DATETIME_SHAPE =
            "'\\d{4}-\\d\\d-\\d\\d([ T]([01]\\d|2[0-3]):\\d\\d:\\d\\d(\\.\\d{1,6})?)?'";

    private TextCastSql() {}

    static String parse(String sql, Conversion conversion, EngineConnection engine) {
        String usual = parseUsual(sql, conversion.to());
        String anyOther = conversion.inJava(sql, engine);
        return usual == null
                ? anyOther
                : "coalesce(" + usual + ", " + CastSql.when(sql + " IS NOT NULL", anyOther) + ")";
    }

    /** The right value or NULL. Each guard is the cheapest that was found to be enough. */
    static @Nullable String parseUsual(String sql, DataType to) {
        String parsed = CastSql.attempt(sql, to);
        return switch (to.kind()) {
            case BOOLEAN ->
                "CASE WHEN lower(%1$s) IN ('1', 'true', 't', 'yes') THEN true WHEN lower(%1$s) IN ('0', 'false', 'f', 'no') THEN false END"
                        .formatted(sql);
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT ->
                "CASE WHEN CAST(%2$s AS VARCHAR) = %1$s THEN %2$s WHEN regexp_full_match(%1$s, '[+-]?\\d+(\\.0*)?') THEN %2$s END"
                        .formatted(sql, parsed);
            case DECIMAL ->
                "CASE WHEN CAST(%2$s AS VARCHAR) = %1$s THEN %2$s WHEN NOT contains(%1$s, '_') AND NOT contains(%1$s, 'e') AND NOT contains(%1$s, 'E') THEN %2$s END"
                        .formatted(sql, parsed);
            case FLOAT, DOUBLE -> {
                String number = CastSql.attempt(sql, DataType.DOUBLE);
                String guard = "%1$s >= '-' AND NOT contains(%1$s, '_') AND isfinite(%2$s)".formatted(sql, number);
                yield CastSql.when(guard, CastSql.attempt(number, to));
            }
            case DATE -> CastSql.when("%1$s LIKE '____-__-__' AND %1$s >= '0'".formatted(sql), parsed);
            case DATETIME ->
                CastSql.when(
                        "regexp_full_match(%1$s, %2$s) AND %1$s < '9999-12-31 23'".formatted(sql, DATETIME_SHAPE),
                        to.scale() == DataType.MAX_TIME_SCALE ? parsed : CastSql.roundSeconds(parsed, to.scale()));
            default -> null;
        };
    }

    static String print(String sql, Conversion conversion, EngineConnection engine) {
        DataType from = conversion.from();
        return switch (from.kind()) {
            case BOOLEAN -> text(EngineSql.typed(sql, DataType.TINYINT));
            case TINYINT, SMALLINT, INT, BIGINT, LARGEINT -> text(sql);
            // With no digit before its point, a DECIMAL prints as .5.
            case DECIMAL ->
                from.precision() > from.scale() ? text(sql) : "regexp_replace(" + text(sql) + ", '^(-?)\\.', '\\10.')";
            case DECIMAL256 -> WideDecimalSql.toText(sql, from);
            case FLOAT, DOUBLE ->
                "CASE WHEN isfinite(%1$s) THEN printf('%%.%2$sg', %1$s) WHEN isnan(%1$s) THEN 'NaN' WHEN %1$s > 0 THEN 'Infinity' WHEN %1$s < 0 THEN '-Infinity' END"
                        .formatted(sql, from.is(Kind.FLOAT) ? 7 : 16);
            case VARBINARY -> "decode(" + sql + ")";
            case DATE -> "strftime(" + sql + ", '%Y-%m-%d')";
            case DATETIME ->
                from.scale() == 0
                        ? "strftime(" + sql + ", '%Y-%m-%d %H:%M:%S')"
                        : "left(strftime(" + sql + ", '%Y-%m-%d %H:%M:%S.%f'), " + (20 + from.scale()) + ")";
            default -> conversion.inJava(sql, engine);
        };
    }

    private static String text(String sql) {
        return EngineSql.typed(sql, DataType.STRING);
    }
}
