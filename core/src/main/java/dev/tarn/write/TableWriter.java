package dev.tarn.write;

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
import dev.tarn.formats.RowSource;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes one statement's rows. Writers make their files side by side, and then take turns to commit them. */
public final class TableWriter {
    private final Catalog catalog;
    private final EngineConnection engine;
    private final @Nullable OpenTransaction transaction;
    private final Consumer<Change> withRows;
    private final NewPartitions newPartitions;

    public TableWriter(Catalog catalog, EngineConnection engine) {
        this(catalog, engine, null);
    }

    public TableWriter(Catalog catalog, EngineConnection engine, @Nullable OpenTransaction transaction) {
        this(catalog, engine, transaction, change -> {});
    }

    /** {@code withRows} joins each commit that this writer makes, as a label does. */
    public TableWriter(
            Catalog catalog,
            EngineConnection engine,
            @Nullable OpenTransaction transaction,
            Consumer<Change> withRows) {
        this(catalog, engine, transaction, withRows, NewPartitions.MADE);
    }

    private TableWriter(
            Catalog catalog,
            EngineConnection engine,
            @Nullable OpenTransaction transaction,
            Consumer<Change> withRows,
            NewPartitions newPartitions) {
        this.newPartitions = newPartitions;
        this.withRows = withRows;
        this.catalog = catalog;
        this.engine = engine;
        this.transaction = transaction;
    }

    /** A writer with this rule. A load that has only some of its table's partitions must not make any. */
    public TableWriter with(NewPartitions rule) {
        return new TableWriter(catalog, engine, transaction, withRows, rule);
    }

    /** Adds the rows, and gives their number. */
    public long append(Table table, Load load) {
        try (StagedWrite write = stage(table, load)) {
            write.commit();
            return write.rows();
        }
    }

    /** The table may be one that only describes the columns of something else. */
    public Rehearsal rehearse(Table table, Load load) {
        return new Rehearsal(
                load, new Defaults(table, catalog.rowNumbers(), load.fitting().now(), engine));
    }

    /** Writes the files for a table or a draft. */
    public StagedWrite stage(Table table, Load load) {
        return stage(table, load, runs -> staged(table, load, runs, runs.load(table, load, newPartitions)));
    }

    /** The same for rows that a cluster computes. It writes their files, and those of the rollups. */
    public StagedWrite stage(Table table, Load load, LoadCluster cluster) {
        return stage(table, load, (RunWriter runs) -> {
            ClusterLoad.Loaded loaded = new ClusterLoad(catalog, runs, cluster, table).write(load, newPartitions);
            return staged(table, load, runs, loaded.base()).withRollups(loaded.rollups());
        });
    }

    private StagedWrite staged(Table table, Load load, RunWriter runs, RunWriter.Loaded loaded) {
        engine.checkNotCancelled();
        StagedWrite.Terms terms = new StagedWrite.Terms(
                table,
                loaded.rows(),
                loaded.leftOut(),
                load.columns().coverage(),
                load.fitting().now());
        return new StagedWrite(this, table, runs, loaded.run(), terms);
    }

    private StagedWrite stage(Table table, Load load, Function<RunWriter, StagedWrite> work) {
        keepPartitionsCurrent(table, load.fitting().now());
        RunWriter runs = new RunWriter(catalog, engine);
        try {
            return work.apply(runs);
        } catch (RuntimeException | Error failure) {
            runs.close();
            throw failure;
        }
    }

    /** The same for rows at hand. A few of them need neither a file nor the engine. */
    public StagedWrite stage(Table table, ValueRows values, List<Partition> partitions) {
        keepPartitionsCurrent(table, values.now());

        RunWriter runs = new RunWriter(catalog, engine);
        List<Column> columns = values.mapping().written();
        Optional<NewRun> inline = InlineFiles.suit(values.count(), partitions)
                ? values.completed(runs.defaults(table, values.now()))
                        .filter(InlineFiles::areSmall)
                        .flatMap(rows -> new InlineFiles(table, columns).route(rows, partitions))
                : Optional.empty();
        if (inline.isEmpty()) {
            return stage(table, values.toLoad(partitions, engine.statementCallbacks()));
        }
        return new StagedWrite(
                this,
                table,
                runs,
                inline.get(),
                new StagedWrite.Terms(table, values.count(), 0, values.mapping().coverage(), values.now()));
    }

    /** A write that {@link StagedWrite#park} kept, if it is still there. Committing it ends its ticket. */
    public Optional<StagedWrite> unpark(Table table, long ticket) {
        return catalog.parkedWrite(ticket).map(parked -> {
            Set<Long> missing =
                    parked.files().stream().map(DataFile::partitionId).collect(Collectors.toCollection(HashSet::new));
            table.partitions().forEach(partition -> missing.remove(partition.id()));
            if (!missing.isEmpty()) {
                throw new TarnException(
                        ErrorCode.CONFLICT,
                        "A partition of " + table + " was dropped or truncated after the write was prepared",
                        "Abort it, and load the rows again.");
            }
            NewRun run = new NewRun(table.partitions(), parked.files());
            return new StagedWrite(
                            this, table, new RunWriter(catalog, engine), run, StagedWrite.Terms.parse(parked.notes()))
                    .parkedAs(ticket);
        });
    }

    /**
     * Runs a statement that reads a table and then writes to it. No other write gets in between: it holds the table's
     * turn, or else its transaction checks at COMMIT. The work must read through the snapshot that it is given.
     */
    public <T> T readThenWrite(Table table, Function<Snapshot, T> work) {
        WriteQueues.Hold turn = transaction == null
                ? catalog.writes().hold(table.id(), engine::checkNotCancelled)
                : transaction.dependOn(table);
        try (turn;
                Snapshot snapshot = catalog.snapshot()) {
            if (transaction != null) {
                transaction.showIn(snapshot);
            }
            if (snapshot.find(table)
                    .filter(now -> now.definedVersion() == table.definedVersion())
                    .isEmpty()) {
                throw new StaleSnapshotException(table.qualifiedName());
            }
            return work.apply(snapshot);
        }
    }

    /**
     * Within {@link #readThenWrite}, deletes rows and gives their number.
     *
     * @param addresses a query for the {@link Address#FILE} and {@link Address#POSITION} of each
     */
    public long delete(Table table, RowSource addresses) {
        RowMarks marks = RowMarks.read(addresses.sql(), engine);
        AtomicLong deleted = new AtomicLong();
        RunWriter runs = new RunWriter(catalog, engine);
        try {
            publish(table, edit -> deleted.set(new TableEditor(edit, runs).delete(marks)), change -> {}, runs);
            return deleted.get();
        } finally {
            release(runs);
        }
    }

    /** Within {@link #readThenWrite}, writes the rows of a MERGE, as {@link ClauseRows} takes them. */
    public long merge(Table table, RowSource choices, List<Map<Column, Integer>> clauses, Fitting fitting) {
        Defaults defaults = new Defaults(table, catalog.rowNumbers(), fitting.now(), engine);
        return append(table, new ClauseRows(choices, clauses, fitting, defaults).toLoad());
    }

    /** Within {@link #readThenWrite}, gives the table's regular partitions the rows of this older state. */
    public void restore(Table older) {
        Table regular = older.withPartitions(older.regularPartitions());
        try (RunWriter runs = new RunWriter(catalog, engine)) {
            DefaultPartition.check(regular, TableEditor.filesOf(regular), runs);
        }
        commitNow(older, edit -> edit.restore(regular), change -> {});
    }

    /** Commits a change after which the table's rows are those of the kept partitions and of the added ones. */
    public void repartition(
            Table table, List<Partition> kept, List<PartitionDefinition> added, Consumer<Change> change) {
        if (DefaultPartition.among(kept, table).isEmpty()) {
            catalog.commit(change);
            return;
        }
        readThenWrite(table, snapshot -> {
            try (RunWriter runs = new RunWriter(catalog, engine)) {
                List<DataFile> files = TableEditor.filesOf(snapshot.find(table).orElseThrow());
                DefaultPartition.check(table, kept, added, files, runs);
            }
            catalog.commit(change);
            return table;
        });
    }

    /** A warehouse that is only ever opened for a command has no rounds of upkeep, so each write looks too. */
    private void keepPartitionsCurrent(Table table, ZonedDateTime now) {
        if (transaction == null && new DynamicUpkeep(catalog).maintain(table, now.toInstant())) {
            throw new StaleSnapshotException(table.qualifiedName());
        }
    }

    void publish(Table table, Consumer<TableEdit> work, Consumer<Change> first, RunWriter runs) {
        if (transaction == null) {
            commitNow(table, work, first);
        } else {
            transaction.apply(table, work, runs);
        }
    }

    void commitNow(Table table, Consumer<TableEdit> work, Consumer<Change> first) {
        if (transaction != null) {
            throw OpenTransaction.refusal();
        }
        catalog.writes().commit(table, work, first.andThen(withRows), engine::checkNotCancelled);
    }

    void release(RunWriter runs) {
        if (transaction == null || !transaction.owns(runs)) {
            runs.close();
        }
    }
}
