package dev.tarn.catalog;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * A dropped database, table or partition that RECOVER can bring back.
 *
 * @param parentId a table's database or a partition's table, or 0
 */
public record Recycled(Kind kind, long id, long parentId, String name, Instant dropped) {
    public static final Duration LIFE = Duration.ofDays(1);

    public enum Kind {
        DATABASE,
        TABLE,
        PARTITION
    }

    /** The newest first, and without those whose day has passed. */
    static List<Recycled> readAll(Sql sql, Instant now) {
        return read(sql, ">", now);
    }

    static List<Recycled> readExpired(Sql sql, Instant now) {
        return read(sql, "<=", now);
    }

    private static List<Recycled> read(Sql sql, String comparison, Instant now) {
        return sql.list(
                "SELECT `KIND`, `OBJECT_ID`, `PARENT_ID`, `NAME`, `DROP_MILLIS` FROM `TARN_RECYCLED` WHERE `DROP_MILLIS` "
                        + comparison + " ? ORDER BY `VERSION` DESC, `OBJECT_ID`",
                row -> new Recycled(
                        Kind.valueOf(row.getString(1)),
                        row.getLong(2),
                        row.getLong(3),
                        row.getString(4),
                        Instant.ofEpochMilli(row.getLong(5))),
                now.minus(LIFE).toEpochMilli());
    }
}
