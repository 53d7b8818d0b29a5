package dev.tarn.write;

import com.google.common.collect.Maps;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.TableEdit;
import dev.tarn.catalog.WriteQueues;
import dev.tarn.engine.EngineConnection;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The writes between BEGIN and COMMIT, which no other session sees. From its first write to a table, it reads that table
 * as it was then, with its own writes. Loads are applied again to whatever others have committed meanwhile. UPDATE,
 * DELETE and MERGE depend on the rows that they read, so another write to their table fails the COMMIT.
 */
public final class OpenTransaction implements AutoCloseable {
    private static final int MOST_ATTEMPTS = 5;

    private final Catalog catalog;
    private final Runnable checkCancelled;
    private final Map<Long, Part> parts = new TreeMap<>();
    private final Set<RunWriter> runs = new HashSet<>();
    private final Deque<Runnable> releases = new ArrayDeque<>();

    /** What the transaction has done to one table. */
    private static final class Part {
        final List<Consumer<TableEdit>> steps = new ArrayList<>();
        TableEdit edit;
        boolean hasRead;

        Part(Table base) {
            edit = new TableEdit(base);
        }
    }

    public OpenTransaction(Catalog catalog, EngineConnection engine) {
        this.catalog = catalog;
        this.checkCancelled = engine::checkNotCancelled;
    }

    public static TarnException refusal() {
        return new TarnException(
                ErrorCode.INVALID_STATEMENT,
                "This is in a transaction, where only queries, INSERT, UPDATE, DELETE and MERGE can run",
                "Run COMMIT or ROLLBACK first.");
    }

    /** Makes the snapshot show this transaction's writes. */
    public void showIn(Snapshot snapshot) {
        snapshot.showUncommitted(Maps.transformValues(parts, part -> part.edit.table()));
    }

    /** Publishes all the writes in one commit, or fails and publishes none. Close it afterwards in either case. */
    public void commit() {
        parts.values().removeIf(part -> part.steps.isEmpty());
        if (parts.isEmpty()) {
            return;
        }
        parts.keySet().forEach(id -> releases.push(catalog.writes().hold(id, checkCancelled)::close));
        // The session cannot run COMMIT again, since the transaction ends with it.
        for (int attempt = 1; ; attempt++) {
            try (Snapshot snapshot = catalog.snapshot()) {
                catalog.writes()
                        .commitAll(parts.values().stream()
                                .map(part -> onNewest(part, snapshot))
                                .toList());
                return;
            } catch (StaleSnapshotException stale) {
                if (attempt == MOST_ATTEMPTS) {
                    throw stale.toConflict();
                }
            }
        }
    }

    /** Gives up whatever was not committed. */
    @Override
    public void close() {
        while (!releases.isEmpty()) {
            releases.pop().run();
        }
        runs.forEach(RunWriter::close);
    }

    /** A statement that fails leaves the transaction as it was. */
    void apply(Table table, Consumer<TableEdit> step, RunWriter writer) {
        Part part = partOf(table);
        TableEdit edit = part.edit.copy();
        step.accept(edit);
        part.edit = edit;
        part.steps.add(step);
        runs.add(writer);
    }

    /** Notes that the next write depends on the table's rows. Nothing is held meanwhile. */
    WriteQueues.Hold dependOn(Table table) {
        partOf(table).hasRead = true;
        return () -> {};
    }

    boolean owns(RunWriter writer) {
        return runs.contains(writer);
    }

    private Part partOf(Table table) {
        Part part = parts.get(table.id());
        if (part == null) {
            WriteQueues.Hold turn = catalog.writes().hold(table.id(), checkCancelled);
            try (turn) {
                releases.push(catalog.writes().keepFiles(table.id(), checkCancelled)::close);
                Snapshot snapshot = catalog.snapshot();
                releases.push(snapshot::close);
                part = new Part(
                        snapshot.find(table).orElseThrow(() -> new StaleSnapshotException(table.qualifiedName())));
                parts.put(table.id(), part);
            }
        }
        return part;
    }

    private static TableEdit onNewest(Part part, Snapshot snapshot) {
        Table base = part.edit.base();
        Table newest = snapshot.find(base).orElseThrow(() -> conflict(base, "dropped"));
        if (isAsItWas(newest, base)) {
            return part.edit;
        }
        if (part.hasRead) {
            throw conflict(base, "changed");
        }
        TableEdit edit = new TableEdit(newest);
        part.steps.forEach(step -> step.accept(edit));
        return edit;
    }

    /** It may have gained empty partitions, as it does when the transaction's own rows need automatic ones. */
    private static boolean isAsItWas(Table newest, Table base) {
        Map<Long, Long> before = versions(base.partitions().stream());
        Stream<Partition> notable = newest.partitions().stream()
                .filter(partition ->
                        before.containsKey(partition.id()) || !partition.files().isEmpty());
        boolean definedAlike = newest.definedVersion() == base.definedVersion()
                || (newest.qualifiedName().equals(base.qualifiedName())
                        && newest.schemaVersion() == base.schemaVersion()
                        && newest.definition().equals(base.definition())
                        && DefaultPartition.among(newest.partitions(), newest).isEmpty());
        return definedAlike && versions(notable).equals(before);
    }

    private static Map<Long, Long> versions(Stream<Partition> partitions) {
        return partitions.collect(Collectors.toMap(Partition::id, Partition::visibleVersion));
    }

    private static TarnException conflict(Table table, String event) {
        return new TarnException(
                ErrorCode.CONFLICT,
                "Another statement " + event + " " + table + " after this transaction had begun to write to it",
                "The transaction was rolled back. Run it again.");
    }
}
