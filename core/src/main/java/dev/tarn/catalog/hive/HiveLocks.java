package dev.tarn.catalog.hive;

import dev.tarn.catalog.Claims;
import dev.tarn.catalog.Sequence;
import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveStore.Work;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.TarnException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hive's locks outside transactions, as Iceberg takes them around a commit. They are granted in the order asked, bind
 * only those who ask, and lapse without a heartbeat. Tarn's own also end with their work or its process.
 */
public final class HiveLocks {
    public static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(3);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private static final Pattern OWN_AGENT = Pattern.compile("tarn claim ([0-9a-f]{15})");

    private final HiveStore store;
    private final Claims claims;

    public enum Mode {
        SHARED_READ("r"),
        SHARED_WRITE("w"),
        EXCL_WRITE("x"),
        EXCLUSIVE("e");

        private final String letter;

        Mode(String letter) {
            this.letter = letter;
        }

        private boolean excludes(Mode other) {
            return this == EXCLUSIVE || (this == EXCL_WRITE && other != SHARED_READ);
        }

        private static Mode of(String letter) {
            return Stream.of(values())
                    .filter(mode -> mode.letter.equals(letter))
                    .findAny()
                    .orElseThrow();
        }
    }

    /** Without a table it is the whole database, and without a partition the whole table. */
    public record Target(
            String database,
            @Nullable String table,
            @Nullable String partition,
            Mode mode) {
        public Target {
            database = Names.fold(database);
            table = table == null ? null : Names.fold(table);
        }

        private boolean conflictsWith(Target other) {
            return database.equals(other.database)
                    && overlap(table, other.table)
                    && overlap(partition, other.partition)
                    && (mode.excludes(other.mode) || other.mode.excludes(mode));
        }

        private static boolean overlap(@Nullable String one, @Nullable String other) {
            return one == null || other == null || one.equals(other);
        }
    }

    public record Holder(String user, String host, @Nullable String agent) {}

    public record State(long id, boolean acquired) {}

    /** One target of a lock. Its times are in milliseconds, and the first is 0 while it waits. */
    public record Listed(State state, Target target, Holder holder, long acquiredAt, long lastHeartbeat) {}

    HiveLocks(HiveStore store, Claims claims) {
        this.claims = claims;
        this.store = store;
    }

    /** Takes all the targets, or joins the queue for them. */
    public State lock(List<Target> targets, Holder holder) {
        if (targets.isEmpty()) {
            throw HiveException.other("The lock names nothing to lock", "");
        }
        dropAbandoned();
        return store.write(work -> {
            long id = Sequence.LOCK.next(work.sql());
            int place = 1;
            for (Target target : targets) {
                work.sql()
                        .insert(
                                "HIVE_LOCKS",
                                "HL_LOCK_EXT_ID, HL_LOCK_INT_ID, HL_DB, HL_TABLE, HL_PARTITION, HL_LOCK_STATE, HL_LOCK_TYPE, HL_LAST_HEARTBEAT, HL_USER, HL_HOST, HL_AGENT_INFO",
                                id,
                                place++,
                                target.database(),
                                target.table(),
                                target.partition(),
                                "w",
                                target.mode().letter,
                                work.time().toEpochMilli(),
                                holder.user(),
                                holder.host(),
                                holder.agent());
            }
            return advance(work, id);
        });
    }

    /** A heartbeat, which also takes the lock if its turn has come. */
    public State check(long id) {
        dropAbandoned();
        return store.write(work -> advance(work, id));
    }

    public void unlock(long id) {
        store.update(work -> work.sql().update("DELETE FROM `HIVE_LOCKS` WHERE `HL_LOCK_EXT_ID` = ?", id));
    }

    public List<Listed> list() {
        return store.read(sql -> read(sql, store.now()));
    }

    /**
     * Runs short work under a table's exclusive lock. An Iceberg commit needs that besides compare-and-swap, because
     * engines that lock do not compare.
     */
    public <T> T holding(HiveName table, Supplier<T> work) {
        return claims.during(
                claim -> holding(table, new Holder("tarn", "", "tarn claim " + Long.toHexString(claim)), work));
    }

    private <T> T holding(HiveName table, Holder holder, Supplier<T> work) {
        Target target = new Target(table.database().name(), table.name(), null, Mode.EXCLUSIVE);
        State state = lock(List.of(target), holder);
        try {
            for (long left = LONGEST_WAIT.dividedBy(PAUSE); !state.acquired(); left--) {
                if (left == 0 || Thread.currentThread().isInterrupted()) {
                    throw new TarnException(
                            ErrorCode.TIMED_OUT, "Another engine keeps " + table + " locked", "Try again later.");
                }
                LockSupport.parkNanos(PAUSE.toNanos());
                state = check(state.id());
            }
            return work.get();
        } finally {
            unlockQuietly(state.id());
        }
    }

    private void dropAbandoned() {
        for (Listed lock : list()) {
            Matcher own = OWN_AGENT.matcher(String.valueOf(lock.holder().agent()));
            if (own.matches() && claims.hasEnded(Long.parseLong(own.group(1), 16))) {
                unlock(lock.state().id());
            }
        }
    }

    private void unlockQuietly(long id) {
        try {
            unlock(id);
        } catch (TarnException failure) {
            // The lock lapses by itself, and the work's outcome must not be hidden.
        }
    }

    private static State advance(Work work, long id) {
        Sql sql = work.sql();
        long now = work.time().toEpochMilli();
        sql.update("DELETE FROM `HIVE_LOCKS` WHERE `HL_LAST_HEARTBEAT` < ?", now - TIMEOUT.toMillis());
        List<Listed> all = read(sql, work.time());
        List<Target> own = all.stream()
                .filter(lock -> lock.state().id() == id)
                .map(Listed::target)
                .toList();
        if (own.isEmpty()) {
            throw HiveException.missing(ErrorCode.CONFLICT, "Lock " + id);
        }
        boolean free = all.stream()
                .noneMatch(lock -> lock.state().id() < id && own.stream().anyMatch(lock.target()::conflictsWith));
        sql.update("""
                UPDATE `HIVE_LOCKS` SET `HL_LAST_HEARTBEAT` = ?, `HL_LOCK_STATE` = ?, `HL_ACQUIRED_AT` = coalesce(`HL_ACQUIRED_AT`, ?)
                WHERE `HL_LOCK_EXT_ID` = ?
                """, now, free ? "a" : "w", free ? now : null, id);
        return new State(id, free);
    }

    private static List<Listed> read(Sql sql, Instant now) {
        return sql.list(
                """
                SELECT `HL_LOCK_EXT_ID`, `HL_LOCK_STATE`, `HL_DB`, `HL_TABLE`, `HL_PARTITION`, `HL_LOCK_TYPE`, `HL_USER`, `HL_HOST`,
                    `HL_AGENT_INFO`, `HL_ACQUIRED_AT`, `HL_LAST_HEARTBEAT`
                FROM `HIVE_LOCKS` WHERE `HL_LAST_HEARTBEAT` >= ? ORDER BY 1, `HL_LOCK_INT_ID`
                """,
                row -> new Listed(
                        new State(row.getLong(1), row.getString(2).equals("a")),
                        new Target(row.getString(3), row.getString(4), row.getString(5), Mode.of(row.getString(6))),
                        new Holder(row.getString(7), row.getString(8), row.getString(9)),
                        row.getLong(10),
                        row.getLong(11)),
                now.minus(TIMEOUT).toEpochMilli());
    }
}
