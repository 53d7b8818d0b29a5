package dev.tarn.write;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.Snapshot;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.TableEdit;
import dev.tarn.catalog.WriteQueues;
import dev.tarn.engine.EngineConnection;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableModel;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a table's rows again in fewer files, a step at a time. A step works outside the table's queue, and commits only
 * if its inputs are still as it read them. Otherwise it does the work again within its turn.
 */
public final class Compaction {
    private final Catalog catalog;
    private final EngineConnection engine;
    private final Choice policy;

    /** Says which files of a partition the next step writes again. */
    public interface Choice {
        /** None ends the work. Where their order matters, they are of one run, or adjacent whole runs. */
        List<DataFile> choose(TableModel model, Partition partition);
    }

    private enum Outcome {
        STEPPED,
        FINISHED,
        BLOCKED
    }

    /** One partition of one index. */
    private record Place(long indexId, long partitionId) {
        Optional<Step> choose(Table table, Choice policy) {
            return indexesOf(table)
                    .filter(index -> index.indexId() == indexId)
                    .flatMap(index -> index.partitions().stream()
                            .filter(partition -> partition.id() == partitionId)
                            .map(partition -> new Step(
                                    index,
                                    partition,
                                    policy.choose(index.definition().model(), partition))))
                    .findAny();
        }
    }

    private record Step(Table index, Partition partition, List<DataFile> inputs) {
        long newestRun() {
            return inputs.stream().mapToLong(DataFile::run).max().orElseThrow();
        }

        /** Later runs may have been added. */
        boolean isValidIn(Step now) {
            return index.definedVersion() == now.index.definedVersion()
                    && stateOf(now.partition).equals(stateOf(partition));
        }

        private Map<Long, Long> stateOf(Partition state) {
            Set<Long> ids = inputs.stream().map(DataFile::id).collect(Collectors.toSet());
            long newest = newestRun();
            boolean ordered = index.definition().model().mergesOnRead();
            return state.files().stream()
                    .filter(file -> ordered ? file.run() <= newest : ids.contains(file.id()))
                    .collect(Collectors.toMap(DataFile::id, file -> ids.contains(file.id()) ? file.rows() : 0));
        }
    }

    private record Output(List<DataFile> inputs, NewRun run) {}

    public Compaction(Catalog catalog, EngineConnection engine, Choice policy) {
        this.catalog = catalog;
        this.engine = engine;
        this.policy = policy;
    }

    /**
     * Compacts these partitions, in all indexes, for as long as {@code goOn} says so. It does not chase the writes that
     * come meanwhile.
     *
     * @return false if an open transaction needs the files to stay as they are
     */
    public boolean run(Table table, List<Partition> partitions, BooleanSupplier goOn) {
        Set<Long> wanted = partitions.stream().map(Partition::id).collect(Collectors.toSet());
        for (Table index : indexesOf(table).toList()) {
            for (Partition partition : index.partitions()) {
                if (!wanted.contains(partition.id())
                        || policy.choose(index.definition().model(), partition).isEmpty()) {
                    continue;
                }
                Outcome outcome = Outcome.STEPPED;
                long newestId =
                        partition.files().stream().mapToLong(DataFile::id).max().orElse(0);
                while (outcome == Outcome.STEPPED && goOn.getAsBoolean()) {
                    outcome = step(table, new Place(index.indexId(), partition.id()), newestId);
                }
                if (outcome == Outcome.BLOCKED) {
                    return false;
                }
            }
        }
        return true;
    }

    private Outcome step(Table table, Place place, long newestId) {
        try (Snapshot snapshot = catalog.snapshot();
                RunWriter writer = new RunWriter(catalog, engine)) {
            Step step = snapshot.find(table)
                    .flatMap(now -> place.choose(now, policy))
                    .orElse(null);
            if (step == null || step.inputs().stream().noneMatch(file -> file.id() <= newestId)) {
                return Outcome.FINISHED;
            }
            if (isBlocked(table)) {
                return Outcome.BLOCKED;
            }
            return commit(table, place, step, rewrite(step, writer), writer);
        }
    }

    private Outcome commit(Table table, Place place, Step step, Output output, RunWriter writer) {
        WriteQueues.Hold turn = catalog.writes().hold(table.id(), engine::checkNotCancelled);
        try (turn) {
            if (isBlocked(table)) {
                return Outcome.BLOCKED;
            }
            Step done = new Step(step.index(), step.partition(), output.inputs());
            Consumer<TableEdit> replace = edit -> place.choose(edit.table(), policy)
                    .filter(now -> done.isValidIn(now) || !now.inputs().isEmpty())
                    .map(now -> done.isValidIn(now) ? output : rewrite(now, writer))
                    .ifPresent(valid -> edit.replace(valid.inputs(), valid.run()));
            catalog.writes().commit(table, replace, change -> {}, engine::checkNotCancelled);
            return Outcome.STEPPED;
        }
    }

    private boolean isBlocked(Table table) {
        return catalog.writes().areFilesKept(table.id(), engine::checkNotCancelled);
    }

    /** A part of a SUM can overflow where the whole does not, so then the whole partition is merged. */
    private static Output rewrite(Step step, RunWriter writer) {
        try {
            return new Output(step.inputs(), write(step, writer));
        } catch (TarnException failure) {
            if (failure.code() != ErrorCode.OUT_OF_RANGE) {
                throw failure;
            }
            Step whole =
                    new Step(step.index(), step.partition(), step.partition().files());
            return new Output(whole.inputs(), write(whole, writer));
        }
    }

    private static NewRun write(Step step, RunWriter writer) {
        TableDefinition table = step.index().definition();
        List<Column> columns = RunWriter.placedColumns(step.index());
        String rows = needsTombstones(step)
                ? writer.reader().merged(table, step.inputs(), columns)
                : writer.reader().visible(table, step.inputs(), columns);
        return writer.rewrite(step.index(), rows, step.inputs());
    }

    /** A tombstone stays while it hides a row in an older run, or could outrank one that arrives late. */
    private static boolean needsTombstones(Step step) {
        TableModel model = step.index().definition().model();
        long oldestRun = step.inputs().stream().mapToLong(DataFile::run).min().orElseThrow();
        return model.sequence().isPresent()
                || (model.mergesOnRead() && step.partition().files().get(0).run() < oldestRun);
    }

    private static Stream<Table> indexesOf(Table table) {
        return Stream.concat(Stream.of(table), table.rollups().stream());
    }
}
