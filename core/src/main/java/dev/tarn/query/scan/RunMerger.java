package dev.tarn.query.scan;

import dev.tarn.catalog.DataFile;
import dev.tarn.engine.EngineConnection;
import dev.tarn.query.usage.Shortcut;
import dev.tarn.query.usage.ShortcutUse;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** SQL that merges the runs of partitions. Where one run has most rows, only the keys that others hold are merged. */
final class RunMerger {
    private static final long LEAST_BULK_ROWS = 100_000;
    private static final int LEAST_BULK_RATIO = 4;

    private final List<Column> keys;
    private final MergeRule rule;
    private final FileReader reader;
    private final ShortcutUse use;

    RunMerger(TableDefinition table, FileReader reader, EngineConnection engine, ShortcutUse use) {
        this.use = use;
        this.keys = table.keyColumns();
        this.rule = new MergeRule(table, engine);
        this.reader = reader;
    }

    String merge(List<DataFile> files, List<Column> columns) {
        Map<Long, Long> largestRuns = largestRuns(files);
        // A rollup's keys may leave out the partition columns.
        List<Column> wanted = largestRuns.size() > 1 ? ColumnSql.with(columns, Address.PARTITION) : columns;
        List<Column> inputs = rule.inputs(wanted);
        Predicate<DataFile> inBulk = file -> Objects.equals(largestRuns.get(file.partitionId()), file.run());
        List<DataFile> bulk = files.stream().filter(inBulk).toList();
        List<DataFile> others = files.stream().filter(inBulk.negate()).toList();
        if (!use.forced() && rows(bulk) < Math.max(LEAST_BULK_ROWS, LEAST_BULK_RATIO * rows(others))) {
            return select(columns, rule.merge(reader.stored(files, inputs), inputs, wanted));
        }
        use.note(Shortcut.PARTIAL_MERGE);
        String shared = matching(bulk, "SEMI", others, inputs) + " UNION ALL " + reader.stored(others, inputs);
        return select(columns, matching(bulk, "ANTI", others, ColumnSql.with(columns, keys))) + " UNION ALL "
                + select(columns, rule.merge(shared, inputs, wanted));
    }

    private String matching(List<DataFile> bulk, String join, List<DataFile> others, List<Column> columns) {
        return "SELECT bulk.* FROM (%s) AS bulk %s JOIN (%s) AS others ON %s"
                .formatted(
                        reader.stored(bulk, columns),
                        join,
                        reader.stored(others, keys),
                        ColumnSql.sameKey(keys, "bulk", "others"));
    }

    /** By partition. */
    private static Map<Long, Long> largestRuns(List<DataFile> files) {
        Map<Long, Map<Long, Long>> rows = files.stream()
                .collect(Collectors.groupingBy(
                        DataFile::partitionId,
                        Collectors.groupingBy(DataFile::run, Collectors.summingLong(DataFile::rows))));
        Map<Long, Long> largest = new HashMap<>();
        rows.forEach((partition, runs) -> largest.put(
                partition,
                Collections.max(runs.entrySet(), Map.Entry.comparingByValue()).getKey()));
        return largest;
    }

    private static long rows(List<DataFile> files) {
        return files.stream().mapToLong(DataFile::rows).sum();
    }

    private static String select(List<Column> columns, String rows) {
        return "SELECT " + ColumnSql.select(columns, Column::physicalName) + " FROM (" + rows + ")";
    }
}
