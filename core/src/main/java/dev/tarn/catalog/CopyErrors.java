package dev.tarn.catalog;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What COPY INTO has rejected in the last 30 days. It is not part of a snapshot. */
public final class CopyErrors {
    private static final Duration LIFE = Duration.ofDays(30);
    private static final String COLUMNS =
            "JOB_ID, INTEGER_IDX, EXECUTED_MILLIS, TABLE_NAME, USER_NAME, BASE_SNAPSHOT_ID, LOCATION, PATH, LOADED, REJECTED";

    /** {@code baseSnapshot} is the one that an Iceberg table had before. */
    public record Job(
            String id,
            Instant executed,
            String table,
            String user,
            @Nullable Long baseSnapshot,
            String location) {}

    /** {@code index} tells the files of one job apart. */
    public record BadFile(Job job, int index, String path, long loaded, long rejected) {}

    /** The line is unknown in Parquet, the column for a malformed row, and all three for an unreadable file. */
    public record BadRow(
            @Nullable Long line,
            @Nullable Long row,
            @Nullable String column,
            String error) {}

    private final Metastore metastore;
    private final Clock clock;

    CopyErrors(Metastore metastore, Clock clock) {
        this.metastore = metastore;
        this.clock = clock;
    }

    /** Oldest first. */
    public List<BadFile> history() {
        return metastore.read(sql -> sql.list(
                "SELECT `" + COLUMNS.replace(", ", "`, `") + "` FROM `TARN_COPY_ERRORS` WHERE `EXECUTED_MILLIS` >= ?"
                        + " ORDER BY `EXECUTED_MILLIS`, `JOB_ID`, `INTEGER_IDX`",
                row -> new BadFile(
                        new Job(
                                row.getString(1),
                                Instant.ofEpochMilli(row.getLong(3)),
                                row.getString(4),
                                row.getString(5),
                                row.getObject(6) == null ? null : row.getLong(6),
                                row.getString(7)),
                        row.getInt(2),
                        row.getString(8),
                        row.getLong(9),
                        row.getLong(10)),
                clock.instant().minus(LIFE).toEpochMilli()));
    }

    /** The rejected rows that were kept. */
    public List<BadRow> rows(BadFile file) {
        return metastore
                .read(sql -> sql.find(
                        "SELECT `ERRORS` FROM `TARN_COPY_ERRORS` WHERE `JOB_ID` = ? AND `INTEGER_IDX` = ?",
                        row -> ValueCodec.decode(row.getBytes(1)),
                        file.job().id(),
                        file.index()))
                .orElse(List.of())
                .stream()
                .map(ValueCodec::list)
                .map(row -> new BadRow(
                        (Long) row.get(0), (Long) row.get(1), (String) row.get(2), String.valueOf(row.get(3))))
                .toList();
    }

    static void add(Sql sql, Map<BadFile, List<BadRow>> files) {
        files.keySet().stream()
                .findAny()
                .ifPresent(file -> sql.update(
                        "DELETE FROM `TARN_COPY_ERRORS` WHERE `EXECUTED_MILLIS` < ?",
                        file.job().executed().minus(LIFE).toEpochMilli()));
        files.forEach((file, rows) -> sql.insert(
                "TARN_COPY_ERRORS",
                COLUMNS + ", ERRORS",
                file.job().id(),
                file.index(),
                file.job().executed().toEpochMilli(),
                file.job().table(),
                file.job().user(),
                file.job().baseSnapshot(),
                file.job().location(),
                file.path(),
                file.loaded(),
                file.rejected(),
                ValueCodec.encode(rows.stream()
                        .map(row -> Arrays.<@Nullable Object>asList(row.line(), row.row(), row.column(), row.error()))
                        .toList())));
    }
}
