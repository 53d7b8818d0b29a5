package dev.tarn.catalog;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * The writers of a table take turns, in this process and across processes, so each works on the newest rows and none
 * has to retry. Writes that wait together are committed together.
 */
public final class WriteQueues {
    private static final Duration PAUSE = Duration.ofMillis(1);
    private static final Duration GATHERING = Duration.ofNanos(400_000);
    private static final long CHECK_MILLIS = 20;

    private final Catalog catalog;
    private final Locks locks;
    private final Map<Long, Line> lines = new HashMap<>();
    private volatile Consumer<Table> listener = table -> {};

    /** Something held until it is closed. */
    public interface Hold extends AutoCloseable {
        @Override
        void close();
    }

    /** A table's waiting writers. It exists while it has any. */
    private static final class Line {
        final ReentrantLock turn = new ReentrantLock(true);
        final Queue<GroupCommit.Member> waiting = new ConcurrentLinkedQueue<>();
        final AtomicBoolean hasLeader = new AtomicBoolean();
        volatile int lastGroupSize;
        int users;
    }

    WriteQueues(Catalog catalog, Locks locks) {
        this.catalog = catalog;
        this.locks = locks;
    }

    /** The listener hears of each table after a commit to its rows, and must not block. */
    public void onCommit(Consumer<Table> tableListener) {
        listener = tableListener;
    }

    /**
     * Waits for the table's turn, which a thread may hold more than once. A snapshot taken after that has the table's
     * newest rows until the turn ends. Whoever needs several tables takes them in the order of their ids.
     *
     * @param checkCancelled ends the wait by throwing
     */
    public Hold hold(long tableId, Runnable checkCancelled) {
        Line line = join(tableId);
        try {
            while (!Uninterruptibles.tryLockUninterruptibly(line.turn, Duration.ofMillis(CHECK_MILLIS))) {
                checkCancelled.run();
            }
            Optional<Locks.Held> acrossProcesses = line.turn.getHoldCount() > 1
                    ? Optional.empty()
                    : Optional.of(await(tableId, Locks.TableLock.TURN, false, checkCancelled));
            return () -> {
                try {
                    acrossProcesses.ifPresent(Locks.Held::close);
                } finally {
                    leave(tableId, line, true);
                }
            };
        } catch (RuntimeException failure) {
            leave(tableId, line, line.turn.isHeldByCurrentThread());
            throw failure;
        }
    }

    /**
     * In the table's turn, lets the work edit its newest state, and commits that. Either consumer may be called again
     * if another write of the same group fails, and from another thread while this one waits.
     *
     * @param first other changes for the same commit, which are made before the edit
     */
    public void commit(Table table, Consumer<TableEdit> work, Consumer<Change> first, Runnable checkCancelled) {
        GroupCommit.Member member = new GroupCommit.Member(work, first);
        Line line = join(table.id());
        try {
            // A thread that has the turn already has read the table, so nobody may slip in before it.
            if (line.turn.isHeldByCurrentThread()) {
                commitGroup(table, List.of(member));
            } else {
                line.waiting.add(member);
                commitInLine(table, line, member, checkCancelled);
            }
        } finally {
            leave(table.id(), line, false);
        }
        member.requireCommitted();
    }

    /** The lease on a table's compaction, unless another thread or process has it. */
    public Optional<Hold> tryLease(long tableId) {
        return locks.tryLock(tableId, Locks.TableLock.COMPACTION, false).map(held -> held::close);
    }

    /** The lease on moving and repairing the copies of all tables' files. */
    public Optional<Hold> tryMoversLease() {
        return tryLease(Replicas.LEASE);
    }

    /** Asks compaction to leave the table's files alone. Call it in the table's turn. */
    public Hold keepFiles(long tableId, Runnable checkCancelled) {
        return await(tableId, Locks.TableLock.FILES, true, checkCancelled)::close;
    }

    /** Whether {@link #keepFiles} is in force. For a caller that has the table's turn, the answer holds until it ends. */
    public boolean areFilesKept(long tableId, Runnable checkCancelled) {
        Hold turn = hold(tableId, checkCancelled);
        try (turn;
                Locks.Held probe =
                        locks.tryLock(tableId, Locks.TableLock.FILES, false).orElse(null)) {
            return probe == null;
        }
    }

    /** Commits edits that were made in their tables' turns, which the caller still holds. */
    public void commitAll(List<TableEdit> edits) {
        catalog.commit(change -> edits.forEach(change::edit));
        edits.forEach(this::announce);
    }

    /** One waiting writer leads: it takes the turn and commits for all. The others sleep until they are done, or lead. */
    private void commitInLine(Table table, Line line, GroupCommit.Member member, Runnable checkCancelled) {
        try {
            while (!member.isDone()) {
                if (line.hasLeader.compareAndSet(false, true)) {
                    lead(table, line, member, checkCancelled);
                } else {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CHECK_MILLIS));
                    checkCancelled.run();
                }
            }
        } catch (RuntimeException cancelled) {
            // If a group has taken the write, its outcome is the answer.
            if (line.waiting.remove(member)) {
                throw cancelled;
            }
        }
    }

    private void lead(Table table, Line line, GroupCommit.Member member, Runnable checkCancelled) {
        try (Hold unused = member.isDone() ? () -> {} : hold(table.id(), checkCancelled)) {
            gather(line);
            List<GroupCommit.Member> group = new ArrayList<>();
            while (!member.isDone() && group.size() < GroupCommit.MOST_MEMBERS && !line.waiting.isEmpty()) {
                Optional.ofNullable(line.waiting.poll()).ifPresent(group::add);
            }
            if (!group.isEmpty()) {
                commitGroup(table, group);
                line.lastGroupSize = group.size() + line.waiting.size();
            }
        } finally {
            line.hasLeader.set(false);
            Optional.ofNullable(line.waiting.peek()).ifPresent(GroupCommit.Member::wake);
        }
    }

    /** Writers that were just answered are often about to write again, and waiting for them costs less than a commit. */
    @SuppressWarnings("ThreadPriorityCheck") // The wait is shorter than the time that a sleep takes to end.
    private static void gather(Line line) {
        long end = System.nanoTime() + GATHERING.toNanos();
        while (line.waiting.size() < line.lastGroupSize && System.nanoTime() - end < 0) {
            Thread.yield();
        }
    }

    private void commitGroup(Table table, List<GroupCommit.Member> group) {
        new GroupCommit(catalog, table, this::announce).commit(group);
    }

    private void announce(TableEdit edit) {
        if (edit.wroteRows()) {
            listener.accept(edit.base());
        }
    }

    private Locks.Held await(long tableId, Locks.TableLock kind, boolean shared, Runnable checkCancelled) {
        while (true) {
            Optional<Locks.Held> held = locks.tryLock(tableId, kind, shared);
            if (held.isPresent()) {
                return held.get();
            }
            checkCancelled.run();
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private synchronized Line join(long tableId) {
        Line line = lines.computeIfAbsent(tableId, id -> new Line());
        line.users++;
        return line;
    }

    private synchronized void leave(long tableId, Line line, boolean hadTurn) {
        if (hadTurn) {
            line.turn.unlock();
        }
        if (--line.users == 0) {
            lines.remove(tableId);
        }
    }
}
