package dev.tarn.check;

import com.google.common.collect.Lists;
import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.catalog.StaleSnapshotException;
import dev.tarn.catalog.Table;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import dev.tarn.schema.PartitionDefinition;
import dev.tarn.schema.PartitionRouter;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Rows;
import dev.tarn.types.TarnException;
import dev.tarn.write.RollupRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One partition in all its indexes: each file's rows, and then what must hold between files. */
final class PartitionCheck {
    private final Catalog catalog;
    private final EngineConnection engine;
    private final FileReader reader;
    private final String name;
    private final List<Table> indexes;
    private final Table table;
    private final int place;
    private final Set<String> lost;
    private final List<Finding> findings = new ArrayList<>();

    /**
     * @param indexes the table, and then its rollups
     * @param place the partition's position in each of them
     * @param lost the paths of files that cannot be read
     */
    PartitionCheck(
            Catalog catalog, EngineConnection engine, String name, List<Table> indexes, int place, Set<String> lost) {
        this.catalog = catalog;
        this.engine = engine;
        this.reader = new FileReader(catalog.storage(), engine);
        this.name = name;
        this.indexes = indexes;
        this.table = indexes.get(0);
        this.place = place;
        this.lost = lost;
    }

    List<Finding> run() {
        findings.clear();
        boolean whole = true;
        for (Table index : indexes) {
            for (DataFile file : filesOf(index)) {
                whole &= (file.isInline() || !lost.contains(file.stored().path())) && checkFile(index, file);
            }
        }
        if (whole) {
            indexes.forEach(this::checkKeys);
            indexes.stream().skip(1).forEach(this::checkRollup);
            checkDefaultPartition();
        }
        return findings;
    }

    /** False if the file's rows cannot be read as the catalog describes them. */
    private boolean checkFile(Table index, DataFile file) {
        String which = file.isInline()
                ? "the rows of file " + file.id() + " in the catalog"
                : file.stored().path();
        try {
            new FileCheck(index, partition(), file, reader, engine, catalog.fileFilters())
                    .run()
                    .forEach((problem, detail) -> add(problem, index, which + ": " + detail));
            return true;
        } catch (StaleSnapshotException changed) {
            throw changed;
        } catch (RuntimeException failure) {
            ErrorCode code = failure instanceof TarnException known ? known.code() : ErrorCode.INTERNAL;
            if (code.kind() == ErrorCode.Kind.RESOURCES && code != ErrorCode.DAMAGED) {
                throw failure;
            }
            add(
                    code == ErrorCode.DAMAGED && !file.isInline() ? Problem.LOST_FILE : Problem.CATALOG,
                    index,
                    which + " cannot be read: "
                            + (failure instanceof TarnException known ? known.reason() : failure.toString()));
            return false;
        }
    }

    /** A table that merges on read holds a key once in each run. */
    private void checkKeys(Table index) {
        TableDefinition definition = index.definition();
        if (!definition.model().merges() || filesOf(index).isEmpty()) {
            return;
        }
        List<Column> keys = definition.keyColumns();
        List<Column> group = definition.model().mergesOnRead() ? ColumnSql.with(keys, Address.ORDER) : keys;
        String twice = "SELECT %s FROM (%s) GROUP BY %s HAVING count(*) > 1 LIMIT 1"
                .formatted(ColumnSql.names(keys), reader.stored(filesOf(index), group), ColumnSql.names(group));
        try (Rows rows = engine.query(twice, Lists.transform(keys, Column::field))) {
            if (rows.next()) {
                add(Problem.DUPLICATE_KEY, index, "for one, the key " + FileCheck.shown(rows, keys.size()));
            }
        }
    }

    private void checkRollup(Table rollup) {
        if (filesOf(table).isEmpty() && filesOf(rollup).isEmpty()) {
            return;
        }
        List<Column> columns = rollup.definition().columns();
        RowDigest stored = RowDigest.of(reader.visible(rollup.definition(), filesOf(rollup), columns), columns, engine);
        RowDigest derived = RowDigest.of(
                RollupRows.of(table, rollup, read -> reader.visible(table.definition(), filesOf(table), read), engine),
                columns,
                engine);
        if (!stored.equals(derived)) {
            add(
                    Problem.ROLLUP,
                    rollup,
                    stored.rows() == derived.rows()
                            ? "its values are not those that the table gives"
                            : "it has " + stored.rows() + " rows, and the table gives " + derived.rows());
        }
    }

    /** Rows merge only within a partition, so here the default one may hold none that another takes. */
    private void checkDefaultPartition() {
        TableDefinition definition = table.definition();
        PartitionDefinition own = partition().definition();
        if (!own.isDefault() || own.isTemporary() || !definition.model().merges()) {
            return;
        }
        List<Partition> all = table.regularPartitions();
        PartitionRouter router = new PartitionRouter(Lists.transform(all, Partition::definition));
        List<Column> columns = definition.partitionColumns();
        try (Rows rows = engine.query(
                "SELECT DISTINCT * FROM (" + reader.visible(definition, filesOf(table), columns) + ")",
                Lists.transform(columns, Column::field))) {
            while (rows.next()) {
                Partition taker = all.get(router.route(FileCheck.values(rows)));
                if (taker.id() != partition().id()) {
                    add(Problem.ROUTING, table, FileCheck.shown(rows, columns.size()) + " belongs in " + taker.name());
                    return;
                }
            }
        }
    }

    private Partition partition() {
        return table.partitions().get(place);
    }

    private List<DataFile> filesOf(Table index) {
        return index.partitions().get(place).files();
    }

    private void add(Problem problem, Table index, String detail) {
        String rollup = index.rollupName().map(own -> ", rollup " + own).orElse("");
        String partition = table.definition().partitioning().isPartitioned()
                ? ", partition " + partition().name()
                : "";
        findings.add(new Finding(problem, name + rollup + partition + ": " + detail));
    }
}
