package dev.tarn.query.function;

import dev.tarn.engine.EngineSql;
import dev.tarn.query.plan.Scalar;
import java.util.HexFormat;

/** LIKE. In Doris the escape character counts only before %, _ or itself; in the engine, before anything. */
final class LikePatterns {
    private LikePatterns() {}

    static Scalar likeWithEscape(CallSite call) {
        String escape = (String) call.requireKnown(2);
        if (escape.length() != 1 || escape.charAt(0) > Byte.MAX_VALUE) {
            throw call.invalid(2, "must be one ASCII character", "Write, for example, ESCAPE '!'.");
        }
        return like(call, escape);
    }

    static Scalar like(CallSite call, String escape) {
        // Only without ESCAPE does the engine turn a pattern into a search for a prefix or a substring.
        if (call.known(1) instanceof String pattern && !pattern.contains(escape)) {
            return call.with(call.arguments().subList(0, 2)).infix("LIKE");
        }
        String mark = "\\x" + HexFormat.of().toHexDigits((byte) escape.charAt(0));
        // An escape that escapes nothing is doubled: the second group is empty for one that does.
        String sequence = EngineSql.text("(" + mark + "[%_" + mark + "])|(" + mark + ")");
        return call.render((sql, engine) -> "%s LIKE regexp_replace(%s, %s, '\\1\\2\\2', 'g') ESCAPE %s"
                .formatted(sql.get(0), sql.get(1), sequence, EngineSql.text(escape)));
    }
}
