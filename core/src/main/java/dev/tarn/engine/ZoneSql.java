package dev.tarn.engine;

import java.time.Instant;
import java.time.ZoneId;

/** Between the engine's moments (TIMESTAMPTZ) and the readings of a zone's clock (TIMESTAMP). */
public final class ZoneSql {
    private ZoneSql() {}

    public static String local(String moment, ZoneId zone) {
        return shift(moment, zone, "make_timestamp", "+");
    }

    public static String moment(String local, ZoneId zone) {
        return shift(local, zone, "make_timestamptz", "-");
    }

    private static String shift(String sql, ZoneId zone, String maker, String sign) {
        if (!zone.getRules().isFixedOffset()) {
            return "timezone(" + EngineSql.text(zone.getId()) + ", " + sql + ")";
        }
        long micros = zone.getRules().getOffset(Instant.EPOCH).getTotalSeconds() * 1_000_000L;
        return maker + "(epoch_us(" + sql + ") " + sign + " (" + micros + "))";
    }
}
