package dev.tarn.catalog;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says when files go to a resource: after a time to live, or at a moment. It has exactly one of the two. */
public record StoragePolicy(
        String name,
        long resourceId,
        @Nullable Duration timeToLive,
        @Nullable Instant moment) {
    /** When data goes whose age counts from {@code base}. */
    public Instant coldFrom(Instant base) {
        return moment != null ? moment : base.plus(Objects.requireNonNull(timeToLive));
    }

    /** In order of name. */
    static List<StoragePolicy> readAll(Sql sql) {
        return sql.list(
                "SELECT `NAME`, `BACKEND_ID`, `TTL_SECONDS`, `COOLDOWN_MILLIS` FROM `TARN_STORAGE_POLICIES` ORDER BY 1",
                row -> {
                    boolean timed = row.getObject(3) != null;
                    return new StoragePolicy(
                            row.getString(1),
                            row.getLong(2),
                            timed ? Duration.ofSeconds(row.getLong(3)) : null,
                            timed ? null : Instant.ofEpochMilli(row.getLong(4)));
                });
    }

    static StoragePolicy require(Sql sql, String name) {
        List<StoragePolicy> all = readAll(sql);
        return all.stream()
                .filter(policy -> policy.name().equals(name))
                .findAny()
                .orElseThrow(() -> new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "The storage policy '" + name + "' does not exist",
                        Spelling.suggest(
                                name,
                                all.stream().map(StoragePolicy::name).toList(),
                                "Make it with CREATE STORAGE POLICY.")));
    }

    void insert(Sql sql) {
        sql.insert(
                "TARN_STORAGE_POLICIES",
                "NAME, BACKEND_ID, TTL_SECONDS, COOLDOWN_MILLIS",
                name,
                resourceId,
                timeToLive == null ? null : timeToLive.toSeconds(),
                moment == null ? null : moment.toEpochMilli());
    }
}
