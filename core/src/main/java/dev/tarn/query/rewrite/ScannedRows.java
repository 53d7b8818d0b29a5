package dev.tarn.query.rewrite;

import com.google.common.collect.Range;
import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.query.plan.Plan;
import dev.tarn.query.plan.Scalar;
import dev.tarn.query.scan.FileReader;
import dev.tarn.schema.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A scan with the files that it reads, and the filters above it. */
record ScannedRows(Plan.Scan scan, List<DataFile> files, List<Scalar> filters) {
    long rows() {
        return files.stream().mapToLong(DataFile::rows).sum();
    }

    /** Whether the scan gives each row that is not deleted, as it is stored. */
    boolean isAsStored() {
        return files.stream().noneMatch(DataFile::mayHoldTombstones)
                && FileReader.unmergedPartitions(scan.table().definition(), files)
                        .isEmpty();
    }

    /** The least and greatest value of a column of integers in each file, if all are known and none is NULL. */
    Optional<List<Range<Long>>> ranges(Column column) {
        List<Range<Long>> ranges = new ArrayList<>();
        for (DataFile file : files) {
            ColumnBounds bounds = file.bounds(column).orElse(null);
            if (bounds == null
                    || bounds.nulls() > 0
                    || !(bounds.least() instanceof Long least && bounds.greatest() instanceof Long greatest)) {
                return Optional.empty();
            }
            ranges.add(Range.closed(least, greatest));
        }
        return column.type().isInteger() && !ranges.isEmpty() ? Optional.of(ranges) : Optional.empty();
    }

    static Range<Long> span(List<Range<Long>> ranges) {
        return ranges.stream().reduce(Range::span).orElseThrow();
    }

    /** As a double, since it may not fit a long. */
    static double width(Range<Long> range) {
        return (double) range.upperEndpoint() - range.lowerEndpoint() + 1;
    }
}
