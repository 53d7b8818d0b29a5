package dev.tarn.write;

import dev.tarn.catalog.Change;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.ParkedWrites;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.TableEdit;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Durable rows that no reader sees yet. They meet the table's other rows only when they commit, in its queue. Unless a
 * commit has taken them when this is closed, clean-up deletes them.
 */
public final class StagedWrite implements AutoCloseable {
    private final TableWriter writer;
    private final Table table;
    private final RunWriter runs;
    private final NewRun run;
    private final Terms terms;
    private Consumer<Change> unpark = change -> {};
    private Function<Table, Map<Long, NewRun>> rollupRuns = newest -> Map.of();

    /** What a commit must know besides the files. {@code keys} are those by which the files were sorted and merged. */
    record Terms(long rows, long leftOut, Coverage coverage, ZonedDateTime now, String keys) {
        Terms(Table table, long rows, long leftOut, Coverage coverage, ZonedDateTime now) {
            this(rows, leftOut, coverage, now, keysOf(table));
        }

        static String keysOf(Table table) {
            return table.definition().keyColumns().stream()
                    .map(key -> key.id() + " " + key.type().kind())
                    .collect(Collectors.joining(","));
        }

        static Terms parse(List<String> notes) {
            return new Terms(
                    Long.parseLong(notes.get(0)),
                    0,
                    Coverage.valueOf(notes.get(1)),
                    ZonedDateTime.parse(notes.get(2)),
                    notes.get(3));
        }

        List<String> notes() {
            return List.of(Long.toString(rows), coverage.name(), now.toString(), keys);
        }
    }

    StagedWrite(TableWriter writer, Table table, RunWriter runs, NewRun run, Terms terms) {
        this.writer = writer;
        this.table = table;
        this.runs = runs;
        this.run = run;
        this.terms = terms;
    }

    /** The rows that were given, before any merged, but for those that a lenient write found no place for. */
    public long rows() {
        return terms.rows();
    }

    /** The rows that a lenient write without a {@link Sieve} found no place for. */
    public long leftOut() {
        return terms.leftOut();
    }

    /** At least the partitions that got rows, some of which the write may have made. */
    public List<Partition> partitions() {
        return run.partitions();
    }

    /** The ids of the partitions that got rows. */
    public Set<Long> filledPartitions() {
        return run.files().stream().map(DataFile::partitionId).collect(Collectors.toSet());
    }

    /** Commits the rows, or hands them to the session's transaction. */
    public void commit() {
        writer.publish(table, this::applyTo, unpark, runs);
    }

    /**
     * Commits the rows together with other changes, which are made first, so they may create the table or the
     * partitions. Writes that wait together share a commit, and {@code first} runs again if another of them fails.
     */
    public void commit(Consumer<Change> first) {
        commit(edit -> {}, first);
    }

    /** The same, after an edit of the table's newest files, such as retiring those that the rows overwrite. */
    public void commit(Consumer<TableEdit> before, Consumer<Change> first) {
        writer.commitNow(table, before.andThen(this::applyTo), unpark.andThen(first));
    }

    /** Keeps the rows, across restarts, for {@link TableWriter#unpark} or {@link ParkedWrites#remove}. */
    public void park(long ticket, Change change) {
        change.park(ticket, table, new ParkedWrites.Parked(run.files(), terms.notes()));
    }

    /** Parks the rows in the table's queue, so that no change of the table slips between their check and their record. */
    public void prepare(long ticket, Consumer<Change> first) {
        writer.commitNow(
                table,
                edit -> {
                    Set<Long> present =
                            edit.base().partitions().stream().map(Partition::id).collect(Collectors.toSet());
                    if (!fits(run.files(), terms.keys(), edit.base()) || !present.containsAll(filledPartitions())) {
                        throw new StaleSnapshotException(table.qualifiedName());
                    }
                },
                first.andThen(change -> park(ticket, change)));
    }

    /** Refuses a definition under which a parked write, which was promised its commit, could not have it. */
    static void requireParkedFit(Table changed, Change change) {
        change.parkedWrites().of(changed).forEach((ticket, parked) -> {
            if (!fits(parked.files(), Terms.parse(parked.notes()).keys(), changed)) {
                throw new TarnException(
                        ErrorCode.CONFLICT,
                        "Transaction [" + ticket + "] has prepared rows for " + changed
                                + " that could not be committed after this change",
                        "Commit or abort it first.");
            }
        });
    }

    private static boolean fits(List<DataFile> files, String keys, Table table) {
        return keys.equals(Terms.keysOf(table)) && Rewrite.canRead(files, table.definition());
    }

    @Override
    public void close() {
        writer.release(runs);
    }

    StagedWrite parkedAs(long ticket) {
        unpark = change -> {
            if (!change.parkedWrites().remove(ticket)) {
                throw new TarnException(
                        ErrorCode.CONFLICT,
                        "The prepared write " + ticket + " was committed or aborted meanwhile",
                        "Ask for its state.");
            }
        };
        return this;
    }

    /** Its rollups were written elsewhere, so none may be made here: if the table has others by the commit, it runs again. */
    StagedWrite withRollups(Map<Long, ClusterLoad.Rollup> written) {
        rollupRuns = newest -> {
            Map<Long, NewRun> taken = new HashMap<>();
            for (Table rollup : run.files().isEmpty() ? List.<Table>of() : newest.rollups()) {
                ClusterLoad.Rollup found = written.get(rollup.indexId());
                if (found == null || !fits(found.run().files(), Terms.keysOf(found.index()), rollup)) {
                    throw new StaleSnapshotException(table.qualifiedName());
                }
                taken.put(rollup.indexId(), found.run());
            }
            return taken;
        };
        return this;
    }

    private void applyTo(TableEdit edit) {
        if (!fits(run.files(), terms.keys(), edit.base())) {
            throw new StaleSnapshotException(table.qualifiedName());
        }
        TableEditor editor = new TableEditor(edit, runs);
        if (!terms.coverage().isPartial()) {
            editor.add(run, rollupRuns.apply(edit.base()));
        } else {
            editor.addPartial(run, terms.coverage(), terms.now());
        }
    }
}
