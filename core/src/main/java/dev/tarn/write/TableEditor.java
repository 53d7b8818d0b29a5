package dev.tarn.write;

import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.NewRun;
import dev.tarn.catalog.Table;
import dev.tarn.catalog.TableEdit;
import dev.tarn.engine.EngineSql;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.schema.TableModel;
import dev.tarn.schema.TableProperty;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Applies writes to a table's newest state by the rules of its model, and makes its rollups follow. */
final class TableEditor {
    private final TableEdit edit;
    private final RunWriter writer;

    TableEditor(TableEdit edit, RunWriter writer) {
        this.edit = edit;
        this.writer = writer;
    }

    /** Adds whole rows, which are newer than all others. */
    void add(NewRun run) {
        add(run, Map.of());
    }

    /** @param rollupRuns by index, those that were made from the whole run. The other rollups get theirs here. */
    void add(NewRun run, Map<Long, NewRun> rollupRuns) {
        List<DataFile> added = edit.add(run);
        DefaultPartition.check(edit.base(), added, writer);
        if (!edit.base().definition().model().merges() && edit.base().rollups().isEmpty()) {
            return;
        }
        Table table = edit.table();
        List<DataFile> lost = List.of();
        if (table.definition().model().mergesOnWrite()) {
            List<DataFile> losers = new KeyMatcher(table, writer).losers(added);
            RowMarks.delete(losers, edit);
            lost = losers.stream().filter(among(added)).toList();
            added = filesIn(edit.table(), partitionsOf(added)).stream()
                    .filter(among(added))
                    .toList();
        }
        SumCheck.check(table, added, writer);
        for (Table rollup : added.isEmpty() ? List.<Table>of() : table.rollups()) {
            if (table.definition().model().mergesOnWrite()) {
                RowMarks.delete(new KeyMatcher(rollup, writer).sameKeys(added), edit);
            }
            NewRun given = rollupRuns.get(rollup.indexId());
            List<DataFile> copies = edit.add(given != null ? given : derive(rollup, added));
            if (given != null && !lost.isEmpty()) {
                Table newest = edit.table().index(rollup.indexId()).orElseThrow();
                RowMarks.delete(new KeyMatcher(newest, writer).sameKeys(lost, among(copies)), edit);
            }
            SumCheck.check(rollup, copies, writer);
        }
    }

    void addPartial(NewRun run, Coverage coverage, ZonedDateTime now) {
        if (!run.files().isEmpty()) {
            TableEdit trial = edit.copy();
            List<DataFile> given = trial.add(run);
            Table table = trial.table();
            add(new PartialUpdate(table, given, coverage, writer.defaults(table, now)).complete(writer));
        }
    }

    /** Deletes the rows that a scan of the table showed at these addresses, and gives their number. */
    long delete(RowMarks marks) {
        Table table = edit.table();
        TableModel model = table.definition().model();
        List<DataFile> marked = marks.within(filesOf(table));
        if (marked.isEmpty()) {
            return 0;
        }
        if (model.mergesOnWrite()
                && model.sequence().isPresent()
                && !TableProperty.LIGHT_DELETE.valueIn(table.definition().properties())) {
            add(tombstones(table, marked));
        } else {
            RowMarks.delete(marked, edit);
            if (model.mergesOnRead()) {
                RowMarks.delete(new KeyMatcher(edit.table(), writer).sameKeys(marked), edit);
            }
            table.rollups().forEach(rollup -> follow(rollup, marked));
        }
        return marked.stream().mapToLong(DataFile::rows).sum();
    }

    /** Writes a rollup's files for these partitions afresh from the table's. */
    private void rebuild(Table rollup, Set<Long> partitionIds) {
        filesIn(rollup, partitionIds).forEach(edit::retire);
        List<DataFile> sources = filesIn(edit.table(), partitionIds);
        if (!sources.isEmpty()) {
            edit.add(derive(rollup, sources));
        }
    }

    private void follow(Table rollup, List<DataFile> deleted) {
        if (rollup.definition().model().isUnique()) {
            RowMarks.delete(new KeyMatcher(rollup, writer).sameKeys(deleted), edit);
        } else {
            rebuild(rollup, partitionsOf(deleted));
        }
    }

    private NewRun derive(Table rollup, List<DataFile> sources) {
        TableDefinition table = edit.base().definition();
        String rows = RollupRows.of(
                edit.base(), rollup, columns -> writer.reader().merged(table, sources, columns), writer.engine());
        return writer.derive(rollup, rows, sources);
    }

    /** They keep the rows' sequence values, so that an older row which arrives late stays dead. */
    private NewRun tombstones(Table table, List<DataFile> rows) {
        List<Column> columns = RunWriter.placedColumns(table);
        String values = ColumnSql.select(
                columns,
                column -> column.equals(TableModel.DELETE_SIGN)
                        ? EngineSql.literal(1L, column.type())
                        : column.physicalName());
        return writer.derive(
                table, "SELECT " + values + " FROM (" + writer.reader().stored(rows, columns) + ")", rows);
    }

    private static Predicate<DataFile> among(List<DataFile> files) {
        Set<Long> ids = files.stream().map(DataFile::id).collect(Collectors.toSet());
        return file -> ids.contains(file.id());
    }

    private static Set<Long> partitionsOf(List<DataFile> files) {
        return files.stream().map(DataFile::partitionId).collect(Collectors.toSet());
    }

    private static List<DataFile> filesIn(Table index, Set<Long> partitionIds) {
        return filesOf(index.withPartitions(index.partitions().stream()
                .filter(partition -> partitionIds.contains(partition.id()))
                .toList()));
    }

    static List<DataFile> filesOf(Table index) {
        return index.partitions().stream()
                .flatMap(partition -> partition.files().stream())
                .toList();
    }
}
