package dev.tarn.write;

import com.google.common.collect.Maps;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Change;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.TableEdit;
import dev.tarn.catalog.WriteQueues;
import dev.tarn.engine.EngineConnection;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Gives a table a new definition, and the files that this takes, in one commit. It writes those outside the table's
 * queue, then catches up with what was loaded or deleted meanwhile, and holds the queue only for the last of that.
 */
public final class SchemaChange {
    private static final int ROUNDS_OUTSIDE_THE_QUEUE = 3;

    private final Catalog catalog;
    private final EngineConnection engine;
    private final Table table;
    private final Table changed;
    private final Rewrite rewrite;
    /** By partition, oldest first. */
    private final Map<Long, List<Piece>> done = new HashMap<>();

    /** Some files of one partition of the table, and the files that were written from their rows. */
    private record Piece(List<DataFile> inputs, List<DataFile> outputs) {
        /** A file's deleted rows only ever grow, so their number tells whether it is as it was. */
        boolean isValidIn(Map<Long, DataFile> files) {
            return inputs.stream()
                    .allMatch(input -> Optional.ofNullable(files.get(input.id()))
                            .filter(now -> now.rows() == input.rows())
                            .isPresent());
        }
    }

    /** {@code changed} is the table with its new definition. Values are converted in the given time zone. */
    public SchemaChange(Catalog catalog, EngineConnection engine, Table table, Table changed, ZoneId zone) {
        this.catalog = catalog;
        this.engine = engine;
        this.table = table;
        this.changed = changed;
        this.rewrite = new Rewrite(table.definition(), changed.definition(), zone);
    }

    /** Whether the change gives up any of the table's files, or writes new ones. */
    public boolean touchesFiles() {
        return rewrite.retiresAny();
    }

    /** {@code first} may add other changes to the commit. It is given the table as that commit finds it. */
    public void run(BiConsumer<Table, Change> first) {
        // Compaction would only make work stale, so it is kept away if it is not running already.
        WriteQueues.Hold lease = catalog.writes().tryLease(table.id()).orElse(() -> {});
        try (lease;
                RunWriter writer = new RunWriter(catalog, engine)) {
            for (int round = 0; rewrite.writesFiles() && round < ROUNDS_OUTSIDE_THE_QUEUE; round++) {
                try (Snapshot snapshot = catalog.snapshot()) {
                    catchUp(newest(snapshot), writer);
                }
            }
            commit(first, writer);
        }
    }

    private void commit(BiConsumer<Table, Change> first, RunWriter writer) {
        WriteQueues.Hold turn = catalog.writes().hold(table.id(), engine::checkNotCancelled);
        try (turn;
                Snapshot snapshot = catalog.snapshot()) {
            Table newest = newest(snapshot);
            if (rewrite.writesFiles()) {
                catchUp(newest, writer);
            }
            TableEdit edit = new TableEdit(newest);
            newest.partitions().forEach(partition -> replaceFiles(partition, edit, writer));
            engine.checkNotCancelled();
            catalog.commit(change -> {
                StagedWrite.requireParkedFit(newest, change);
                first.accept(newest, change);
                change.alterations().define(newest);
                change.alterations().changeRetention(table, newest);
                change.edit(edit);
                if (touchesFiles()) {
                    change.alterations().endHistory(newest);
                }
            });
        }
    }

    /** The table's newest partitions under its new definition. Partitions may have come and gone; nothing else may. */
    private Table newest(Snapshot snapshot) {
        return snapshot.find(table)
                .filter(now ->
                        now.name().equals(table.name()) && now.definition().equals(table.definition()))
                .orElseThrow(() -> new StaleSnapshotException(table.qualifiedName()))
                .defined(changed.definition(), changed.schemaVersion());
    }

    private void catchUp(Table newest, RunWriter writer) {
        List<DataFile> inputs = newest.partitions().stream()
                .flatMap(partition -> pending(partition).stream())
                .toList();
        if (inputs.isEmpty()) {
            return;
        }
        Map<Long, List<DataFile>> outputs = grouped(rewrite.write(newest, inputs, writer), DataFile::partitionId);
        grouped(inputs, DataFile::partitionId)
                .forEach((id, own) -> pieces(id).add(new Piece(own, outputs.getOrDefault(id, List.of()))));
    }

    /** Forgets the work that no longer counts, and gives the files that are left to do. They are newer than the rest. */
    private List<DataFile> pending(Partition partition) {
        Map<Long, DataFile> files = Maps.uniqueIndex(partition.files(), DataFile::id);
        List<Piece> pieces = pieces(partition.id());
        pieces.subList(
                        (int) pieces.stream()
                                .takeWhile(piece -> piece.isValidIn(files))
                                .count(),
                        pieces.size())
                .clear();
        List<DataFile> covered =
                pieces.stream().flatMap(piece -> piece.inputs().stream()).toList();
        Set<Long> ids = covered.stream().map(DataFile::id).collect(Collectors.toSet());
        long newestRun = covered.stream().mapToLong(DataFile::run).max().orElse(Long.MIN_VALUE);
        List<DataFile> rest = partition.files().stream()
                .filter(file -> !ids.contains(file.id()))
                .toList();
        if (rest.stream().anyMatch(file -> file.run() <= newestRun || rewrite.needsWholePartitions())) {
            pieces.clear();
            return partition.files();
        }
        return rest;
    }

    private void replaceFiles(Partition partition, TableEdit edit, RunWriter writer) {
        List<DataFile> retired = partition.allFiles().stream()
                .filter(file -> rewrite.retires(file.indexId()))
                .toList();
        edit.replace(retired, new NewRun(List.of(), List.of()));
        List<Piece> pieces = pieces(partition.id());
        for (int i = 0; i < pieces.size(); i++) {
            for (List<DataFile> run :
                    grouped(pieces.get(i).outputs(), DataFile::indexId).values()) {
                List<DataFile> listed = edit.replace(List.of(), new NewRun(List.of(partition), run));
                if (i > 0) {
                    SumCheck.check(edit.table().index(run.get(0).indexId()).orElseThrow(), listed, writer);
                }
            }
        }
    }

    private List<Piece> pieces(long partitionId) {
        return done.computeIfAbsent(partitionId, id -> new ArrayList<>());
    }

    private static Map<Long, List<DataFile>> grouped(List<DataFile> files, Function<DataFile, Long> key) {
        return files.stream().collect(Collectors.groupingBy(key));
    }
}
