package dev.tarn.catalog;

import com.google.common.base.Throwables;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Commits the writes that waited for one turn at a table. Each sees those before it, and fails alone. */
final class GroupCommit {
    static final int MOST_MEMBERS = 256;
    private static final int MOST_ATTEMPTS = 50;

    private final Catalog catalog;
    private final Table table;
    private final Consumer<TableEdit> listener;

    /** One write and its outcome. */
    static final class Member {
        private final Consumer<TableEdit> work;
        private final Consumer<Change> first;
        private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();

        private final Thread writer = Thread.currentThread();

        Member(Consumer<TableEdit> work, Consumer<Change> first) {
            this.work = work;
            this.first = first;
            CompletableFuture<?> unused = outcome.whenComplete((done, failure) -> wake());
        }

        void wake() {
            LockSupport.unpark(writer);
        }

        boolean isDone() {
            return outcome.isDone();
        }

        void requireCommitted() {
            try {
                outcome.join();
            } catch (CompletionException wrapped) {
                Throwables.throwIfUnchecked(Objects.requireNonNull(wrapped.getCause()));
                throw wrapped;
            }
        }
    }

    GroupCommit(Catalog catalog, Table table, Consumer<TableEdit> listener) {
        this.catalog = catalog;
        this.table = table;
        this.listener = listener;
    }

    /** Gives every member an outcome. */
    void commit(List<Member> group) {
        try {
            TableEdit edit = commitTogether(group);
            group.forEach(member -> member.outcome.complete(true));
            listener.accept(edit);
        } catch (RuntimeException | Error failure) {
            boolean unknown = failure instanceof TarnException known && known.code() == ErrorCode.COMMIT_UNKNOWN;
            if (group.size() == 1 || unknown) {
                group.forEach(member -> member.outcome.completeExceptionally(failure));
            } else {
                group.stream().filter(member -> !member.isDone()).forEach(member -> commit(List.of(member)));
            }
        }
    }

    private TableEdit commitTogether(List<Member> group) {
        for (int attempt = 1; ; attempt++) {
            try (Snapshot snapshot = catalog.snapshot()) {
                Optional<Table> newest;
                try {
                    newest = snapshot.find(table);
                } catch (StaleSnapshotException ddlGotInBetween) {
                    if (attempt == MOST_ATTEMPTS) {
                        throw ddlGotInBetween.toConflict();
                    }
                    continue;
                }
                return commitOn(newest, group);
            }
        }
    }

    /** A table that is not there is a draft, or else the commit says that it was dropped. */
    private TableEdit commitOn(Optional<Table> newest, List<Member> group) {
        TableEdit edit = new TableEdit(newest.orElse(table));
        group.forEach(member -> member.work.accept(edit));
        catalog.commit(change -> {
            // If it was recovered just now, the work has not seen its newest rows.
            if (newest.isEmpty() && change.isListed(table)) {
                throw new StaleSnapshotException(table.qualifiedName());
            }
            group.forEach(member -> member.first.accept(change));
            change.edit(edit);
        });
        return edit;
    }
}
