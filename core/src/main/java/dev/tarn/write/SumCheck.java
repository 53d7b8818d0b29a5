package dev.tarn.write;

import dev.tarn.catalog.ColumnBounds;
import dev.tarn.catalog.DataFile;
import dev.tarn.catalog.Table;
import dev.tarn.query.scan.Address;
import dev.tarn.query.scan.ColumnSql;
import dev.tarn.query.scan.MergeRule;
import dev.tarn.schema.Aggregation;
import dev.tarn.schema.Column;
import dev.tarn.schema.TableDefinition;
import dev.tarn.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Refuses a write after which a stored SUM would not fit its column, since every later read would fail. */
final class SumCheck {
    private SumCheck() {}

    static void check(Table index, List<DataFile> added, RunWriter writer) {
        TableDefinition table = index.definition();
        List<Column> sums = table.columns().stream()
                .filter(column -> column.aggregation() == Aggregation.SUM
                        && !column.type().isFloating())
                .toList();
        List<DataFile> files = new ArrayList<>(sums.isEmpty() ? List.of() : Overlap.with(added, index));
        if (files.isEmpty()) {
            return;
        }
        files.addAll(added);
        List<Column> doubtful =
                sums.stream().filter(column -> !surelyFits(column, files)).toList();
        if (doubtful.isEmpty()) {
            return;
        }
        MergeRule rule = new MergeRule(table, writer.engine());
        List<Column> wanted = ColumnSql.with(doubtful, Address.PARTITION);
        List<Column> inputs = rule.inputs(wanted);
        String touched = "SELECT old.* FROM (%s) AS old SEMI JOIN (%s) AS new ON %s"
                .formatted(
                        writer.reader().stored(files, inputs),
                        writer.reader().stored(added, table.keyColumns()),
                        ColumnSql.sameKey(table.keyColumns(), "old", "new"));
        writer.engine()
                .execute("SELECT %s FROM (%s)"
                        .formatted(
                                ColumnSql.select(doubtful, column -> "count(DISTINCT " + column.physicalName() + ")"),
                                rule.merge(touched, inputs, wanted)));
    }

    /** A key occurs once in a run, so its sum lies within the sums of the runs' bounds. */
    private static boolean surelyFits(Column column, List<DataFile> files) {
        Map<Long, BigDecimal> largestByRun = new HashMap<>();
        for (DataFile file : files) {
            ColumnBounds bounds = file.bounds(column).orElse(null);
            if (bounds != null && bounds.least() != null && bounds.greatest() != null) {
                largestByRun.merge(file.run(), size(bounds.least()).max(size(bounds.greatest())), BigDecimal::max);
            } else if (bounds == null || bounds.nulls() < file.statistics().rows()) {
                return false;
            }
        }
        DataType type = column.type();
        BigDecimal limit = type.isInteger()
                ? new BigDecimal(BigInteger.ONE.shiftLeft(type.bits() - 1))
                : BigDecimal.TEN.pow(type.precision() - type.scale());
        return largestByRun.values().stream()
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .compareTo(limit)
                < 0;
    }

    private static BigDecimal size(Object number) {
        return new BigDecimal(number.toString()).abs();
    }
}
