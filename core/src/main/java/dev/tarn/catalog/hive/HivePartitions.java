package dev.tarn.catalog.hive;

import dev.tarn.catalog.Sql;
import dev.tarn.catalog.hive.HiveException.Kind;
import dev.tarn.catalog.hive.HiveStore.Work;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** The partitions of Hive's tables. Those of Tarn's own tables are not shown. A batch is made whole or not at all. */
public final class HivePartitions {
    /** For a limit. */
    public static final int ALL = -1;

    private final HiveStore store;
    private final TableRows tables;
    private final PartitionCache cache = new PartitionCache();

    HivePartitions(HiveStore store, TableRows tables) {
        this.store = store;
        this.tables = tables;
    }

    /** The first so many names, in order. */
    public List<String> names(HiveName table, Selection selection, int most) {
        return read(table, (sql, stored) -> PartitionRows.names(sql, stored, selection, most));
    }

    /** The first so many, in order of name. */
    public List<HivePartition> list(HiveName table, Selection selection, int most) {
        return read(table, (sql, stored) -> cache.read(sql, stored, selection, most));
    }

    public Optional<HivePartition> find(HiveName table, List<String> values) {
        return read(table, (sql, stored) -> cache.read(sql, stored, named(stored, values), ALL)).stream()
                .findAny();
    }

    /** Gives those that were added, as stored. Their directories are made too. */
    public List<HivePartition> add(HiveName table, List<HivePartition> partitions, boolean ifNotExists) {
        try {
            return store.write(work -> writer(work, table).add(partitions, ifNotExists));
        } catch (HiveException refusal) {
            throw refusal.kind() == Kind.NO_SUCH_OBJECT ? refusal.as(Kind.INVALID_OBJECT) : refusal;
        }
    }

    /** Replaces those with the same values. To measure is to count their files again. */
    public void alter(HiveName table, List<HivePartition> partitions, boolean measure) {
        change(work -> writer(work, table).alter(partitions, measure));
    }

    /** Gives one new values. In a managed table, its directory moves with them. */
    public void rename(HiveName table, List<String> values, HivePartition partition) {
        change(work -> writer(work, table).rename(values, partition));
    }

    /** Gives those that were dropped. Only a managed table's files are ever deleted. */
    public List<HivePartition> drop(HiveName table, Selection selection, boolean deleteData, boolean ifExists) {
        List<HivePartition> dropped = store.write(work -> writer(work, table).drop(selection, deleteData, ifExists));
        Removal.finish(store);
        return dropped;
    }

    /** The same for the one with these values. */
    public void drop(HiveName table, List<String> values, boolean deleteData) {
        drop(table, store.read(sql -> named(tables.require(sql, table), values)), deleteData, false);
    }

    private <T> List<T> read(HiveName table, BiFunction<Sql, StoredTable, List<T>> reader) {
        return store.read(sql -> tables.find(sql, table)
                        .map(stored -> reader.apply(sql, stored))
                        .or(() -> TableRows.header(sql, table).map(own -> List.of())))
                .orElseThrow(() -> HiveException.missing(table));
    }

    private void change(Consumer<Work> change) {
        store.alter(work -> {
            change.accept(work);
            return work.version();
        });
    }

    private PartitionWriter writer(Work work, HiveName table) {
        return new PartitionWriter(work, tables.require(work.sql(), table));
    }

    private static Selection named(StoredTable table, List<String> values) {
        return new Selection.Named(List.of(PartitionNames.of(table.keys(), values)));
    }
}
