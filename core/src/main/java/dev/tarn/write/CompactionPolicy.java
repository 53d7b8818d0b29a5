package dev.tarn.write;

import com.google.common.collect.Lists;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Partition;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Which files of a partition are worth writing again. Runs are joined with others of about their size, so a row is
 * rewritten a few times in its life however small its write was.
 */
public enum CompactionPolicy implements Compaction.Choice {
    /** While writes keep coming: wait until there is much to gain. */
    BUSY(8 * CompactionPolicy.FILE_WEIGHT, 0, 0.3),
    /** After they have stopped: leave no more than one small run. */
    RESTING(2, FileLayout.ROWS_PER_FILE / 2, 0.1),
    /** For OPTIMIZE TABLE. */
    THOROUGH(1, Long.MAX_VALUE, 0);

    /** A Parquet file costs a query about as much as this many small writes in the catalog. */
    private static final int FILE_WEIGHT = 16;

    private static final int SIZE_RATIO = 3;
    private static final long LARGE_RUN_ROWS = 2 * FileLayout.ROWS_PER_FILE;
    private static final long MOST_ROWS_PER_STEP = 4 * LARGE_RUN_ROWS;
    private static final int MOST_RUNS_PER_STEP = 2_000;

    private final int leastWeight;
    private final long smallRows;

    private final double mostDeletedShare;

    private record Run(List<DataFile> files) {
        long rows() {
            return files.stream().mapToLong(DataFile::rows).sum();
        }

        boolean isInline() {
            return files.get(0).isInline();
        }

        long weight() {
            return isInline() ? 1 + rows() * FILE_WEIGHT / (4 * InlineFiles.MOST_ROWS) : FILE_WEIGHT;
        }
    }

    CompactionPolicy(int leastWeight, long smallRows, double mostDeletedShare) {
        this.leastWeight = leastWeight;
        this.smallRows = smallRows;

        this.mostDeletedShare = mostDeletedShare;
    }

    @Override
    public List<DataFile> choose(TableModel model, Partition partition) {
        List<Run> runs = new ArrayList<>(partition.files().stream()
                .collect(Collectors.groupingBy(DataFile::run, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Run::new)
                .toList());
        List<Run> joined = model.mergesOnRead() ? join(Lists.reverse(runs), Long.MAX_VALUE) : joinSmall(runs);
        boolean gains =
                joined.size() > 1 || (this == THOROUGH && joined.stream().anyMatch(Run::isInline));
        if (gains && joined.stream().mapToLong(Run::weight).sum() >= leastWeight) {
            return joined.stream().flatMap(run -> run.files().stream()).toList();
        }
        return runs.stream()
                .map(run -> worn(run, model))
                .filter(files -> !files.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private List<Run> joinSmall(List<Run> runs) {
        List<Run> small = runs.stream()
                .filter(run -> run.rows() < LARGE_RUN_ROWS)
                .sorted(Comparator.comparingLong(Run::rows))
                .toList();
        return join(small, MOST_ROWS_PER_STEP);
    }

    /** The first runs, up to one that is much larger than those before it together. */
    private List<Run> join(List<Run> runs, long mostRows) {
        List<Run> joined = new ArrayList<>();
        long rows = 0;
        for (Run run : runs) {
            boolean suits = joined.isEmpty()
                    || run.rows() <= Math.max(SIZE_RATIO * rows, Math.max(smallRows, InlineFiles.MOST_ROWS));
            if (!suits || rows + run.rows() > mostRows || joined.size() == MOST_RUNS_PER_STEP) {
                break;
            }
            joined.add(run);
            rows += run.rows();
        }
        return joined;
    }

    /** Files with many deleted rows, and on request those whose columns are out of date. */
    private List<DataFile> worn(Run run, TableModel model) {
        List<Column> columns = model.storedColumns();
        return run.files().stream()
                .filter(file -> !file.isInline())
                .filter(file -> file.deleted().count()
                                > mostDeletedShare * file.statistics().rows()
                        || (this == THOROUGH
                                && (file.columns().size() != columns.size()
                                        || !columns.stream().allMatch(file::holds))))
                .limit(MOST_ROWS_PER_STEP / FileLayout.ROWS_PER_FILE)
                .toList();
    }
}
